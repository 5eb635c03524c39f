"""The level that is being played or watched. Start at `open_level.py`."""
