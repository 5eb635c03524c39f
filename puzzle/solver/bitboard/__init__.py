"""The board as bits, and what boxes can do on it."""
