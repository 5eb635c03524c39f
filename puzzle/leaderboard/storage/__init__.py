"""The leaderboard's database. The same statements run on SQLite and on PostgreSQL."""
