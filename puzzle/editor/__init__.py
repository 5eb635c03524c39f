"""A pack as an immutable document, its edits and their history. Start reading at `undo.py`."""
