"""What a level really asks of a player."""
