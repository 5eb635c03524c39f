"""Finding paths, for the player and for one box."""
