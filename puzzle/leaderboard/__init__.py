"""The leaderboard. `client` needs only httpx, and `storage` and `web` need the `server` extra."""
