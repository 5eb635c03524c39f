"""Sending to a leaderboard, and fetching from one."""
