"""What each screen shows, and what a click on it asks for."""
