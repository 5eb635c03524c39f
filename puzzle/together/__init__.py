"""Editing together. `messages` is all that an editor and a server say to each other."""
