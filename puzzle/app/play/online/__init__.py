"""Leaderboards, from the game."""
