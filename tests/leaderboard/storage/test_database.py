import json
import sqlite3
from contextlib import closing
from pathlib import Path

from alembic import command
from sqlalchemy import MetaData, func, insert, select

from puzzle import read_pack
from puzzle.leaderboard.features import Feature
from puzzle.leaderboard.storage import closed_features
from puzzle.leaderboard.storage.database import Database
from tests.released.test_leaderboard import without_additions

RELEASED = Path(__file__).parents[2] / "released/0.1.0"
STORED = json.loads((RELEASED / "leaderboard.json").read_bytes())


def build_as_released(url, monkeypatch):
    """Makes the first revision's tables, and fills them with the released database's rows."""
    upgrade = command.upgrade
    with closing(Database(url)) as database, monkeypatch.context() as patch:
        patch.setattr(command, "upgrade", lambda config, _: upgrade(config, "0001"))
        database.migrate()
        released = sqlite3.connect(f"{(RELEASED / 'leaderboard.sqlite3').as_uri()}?immutable=1", uri=True)
        released.row_factory = sqlite3.Row
        with closing(released), database.writing() as connection:
            first = MetaData()
            first.reflect(connection, only=lambda name, _: name != "alembic_version")
            for table in first.sorted_tables:
                rows = [dict(row) for row in released.execute(f"SELECT * FROM {table.name}")]
                connection.execute(insert(table), rows)
                if table.name in ("players", "solutions") and not database.is_sqlite:
                    sequence = func.pg_get_serial_sequence(table.name, "id")
                    connection.execute(select(func.setval(sequence, func.max(table.c.id))))


def test_the_released_database_migrates_whole_and_then_takes_packs(start, database_url, monkeypatch):
    build_as_released(database_url, monkeypatch)
    site = start({"leaderboard": read_pack(RELEASED / "leaderboard.sok")})
    answers = {path: site.http.get(path).json() for path in STORED["answers"]}
    assert without_additions(answers, STORED["answers"]) == STORED["answers"]

    path = f"/levels/{site.get('/packs/community').json()['levels'][0]['id']}"
    level = site.get(path).json()
    proof = site.get(f"{path}/ranking", player=level["publisher"]).json()["player_entry"]
    assert level["par"] == proof["moves"]
    with site.database.writing(alone=True) as connection:
        closed_features.set_open(connection, Feature.PUBLISHING, True)
    copy = {
        "board": level["board"],
        "solution": site.get(f"/solutions/{proof['solution_id']}").json()["solution"],
    }
    assert site.publish_pack("eve", copy).status_code == 201
    assert site.get(path).json() == level
    site.withdraw("eve")
    assert site.get(path).json() == level
