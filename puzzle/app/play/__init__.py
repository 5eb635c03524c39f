"""The game. Start at `screen.py` and `actions.py`."""
