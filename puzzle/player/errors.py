"""What can go wrong with the player's data."""

from puzzle.engine.errors import StorageError


class RepairedError(StorageError):
    """The player's file was damaged, and what could be read of it is in a new one. Trying again will work."""
