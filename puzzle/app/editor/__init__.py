"""The editor. Start at `screen.py` and `actions.py`."""
