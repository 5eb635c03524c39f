"""Sending to a leaderboard."""
