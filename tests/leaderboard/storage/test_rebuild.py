import random

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import select

from puzzle.leaderboard.storage import rebuild, schema
from tests.boards import CORRIDOR, TWO_BOXES
from tests.leaderboard.harness import OPEN


@pytest.mark.slow
def test_the_derived_tables_equal_a_rebuild_and_the_migrations_equal_the_schema(site):
    choose = random.Random(4).choice
    lines = [
        (CORRIDOR, "RR"),
        (TWO_BOXES, "RRlldRR"),
        (TWO_BOXES, "dRRlluRR"),
        (OPEN, "4(du)udRR"),
        (OPEN, "RurrdLulldRR"),
    ]
    for _ in range(50):
        level, solution = choose(lines)
        site.submit(
            choose("abcde"), level, ("" if level is CORRIDOR else choose(["", "ud", "du"])) + solution
        )
    with site.database.writing(alone=True) as connection:
        tables = schema.bests, schema.best_counts, schema.standings, schema.levels, schema.packs
        before = [set(connection.execute(select(table))) for table in tables]
        rebuild.rebuild_bests(connection)
        rebuild.rebuild_standings(connection, "samples")
        assert [set(connection.execute(select(table))) for table in tables] == before
        differences = compare_metadata(MigrationContext.configure(connection), schema.metadata)
    # SQLite does not report an index's direction.
    assert [each for each in differences if "ix_standings_order" not in str(each)] == []
