"""Judging the solutions that come with a pack."""
