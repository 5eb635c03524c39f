"""Making new levels. Start reading at `generate.py`."""
