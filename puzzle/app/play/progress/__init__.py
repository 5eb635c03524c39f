"""Keeping the player's games and wins."""
