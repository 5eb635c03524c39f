"""The ways to shorten a solution. `optimize.py` takes them in turn."""
