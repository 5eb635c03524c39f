"""What surrounds the two stacks: scopes, checkpoints and branches. Start reading at `history.py`."""
