"""The player's file: their games, solutions, settings and names on servers."""
