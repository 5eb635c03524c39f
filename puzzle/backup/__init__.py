"""All of the player's data in one file, and merging that file into a data folder."""
