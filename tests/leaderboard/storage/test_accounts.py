from sqlalchemy import select

from puzzle.leaderboard.storage import schema
from tests.leaderboard.harness import register


def test_a_token_is_stored_only_as_a_hash(site):
    token = register(site, "ann").json()["token"]
    with site.database.reading() as connection:
        stored = str(connection.execute(select(schema.players)).all())
    assert "ann" in stored
    assert token not in stored
