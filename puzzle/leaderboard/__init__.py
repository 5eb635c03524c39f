"""What a server stores and ranks, for the API and the site alike. It needs the `server` extra."""
