"""Searching for solutions, better solutions and new levels. Start reading at `solve.py`."""
