"""What can lie over the game. While one is open, it gets every key."""
