"""What a key or a click means in the editor. Start reading at `editor.py`."""
