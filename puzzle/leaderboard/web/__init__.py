"""The leaderboard over HTTP: the API and the pages."""
