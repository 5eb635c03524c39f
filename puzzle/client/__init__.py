"""Talking to a server, for the game and the commands. Every request blocks until it is answered."""
