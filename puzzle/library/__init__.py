"""The packs that the game lists: the bundled ones, and those that the player has added."""
