"""The rules, the two stacks and the solution string. Start reading at `game.py`."""
