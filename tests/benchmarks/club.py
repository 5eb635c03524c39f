"""A club's year as made-up rows, which are put in directly because submitting them would take an hour."""

from contextlib import closing
from datetime import UTC, datetime, timedelta

from sqlalchemy import insert, text, update

from puzzle import Level
from puzzle.formats.reading import parse_pack
from puzzle.leaderboard import clock
from puzzle.leaderboard.storage import accounts, listings, rebuild, scheduling, schema
from puzzle.leaderboard.storage.database import Database

WEEKS, DAYS = 52, 365
REGULAR, NEWCOMER = "regular", "newcomer"
"""Names and tokens. One has solved everything and the other least, and both take the most moves."""

_SOLVE = text(
    """
    INSERT INTO solutions (player_id, level_id, digest, moves, pushes, submitted_at, solution)
    SELECT id, :level, '',
        CASE WHEN name LIKE 'p%' THEN 50 + (id * CAST(:seed AS BIGINT) % 1000003) % 450 ELSE 500 END,
        CASE WHEN name LIKE 'p%' THEN (id * CAST(:seed AS BIGINT) % 999983) % 50 ELSE 50 END,
        :arrived, '4,2,1,0'
    FROM players WHERE id <= :players
    """
)
# What `rebuild` would find, in one pass: each contest has one level, and each player one solution to it.
_ENTER = """
    INSERT INTO contest_standings
    SELECT player_id, contests.pack, 1, moves, pushes, submitted_at, id
    FROM solutions JOIN pack_levels USING (level_id) JOIN contests ON contests.pack = pack_levels.pack
"""
_COUNT_ENTRANTS = """
    UPDATE packs SET solvers = (SELECT count(*) FROM contest_standings WHERE pack = packs.name)
    WHERE name IN (SELECT pack FROM contests)
"""


def room(number):
    width, height = number % 20, number // 20
    empty = f"#{width + 6}-#|"
    return Level.from_text(f"{width + 8}#|{empty}#--@$.{width + 1}-#|{empty * (height + 1)}{width + 8}#")


LEVELS = [room(number) for number in range(20)]
WEEKLY = [room(20 + number) for number in range(WEEKS)]
DAILY = [room(100 + number) for number in range(DAYS)]


def as_pack(levels):
    return parse_pack("\n\n".join(map(str, levels)).encode())


def add_contest(connection, name, levels, opens, length, **terms):
    scheduling.add(connection, name, as_pack(levels), opens="2000", closes="9999", **terms)
    times = {"opens": clock.stamp(opens), "closes": clock.stamp(opens + length)}
    connection.execute(update(schema.contests).where(schema.contests.c.pack == name).values(times))


def fill(url, solutions):
    """Stores the pack `bench`, a season of weekly contests and a level a day. The last of each are open.

    There is a player for every 20 solutions. All have solved the pack's first 8 levels and the open contests.
    """
    everyone, today = solutions // 20, datetime.now(UTC).replace(hour=0, minute=0, second=0)
    with closing(Database(url)) as database:
        database.migrate()
        with database.writing(alone=True) as connection:
            names = [REGULAR, *(f"p{number}" for number in range(everyone - 2)), NEWCOMER]
            people = [
                {"name": name, "name_key": name, "token_hash": accounts.hash_of(name)} for name in names
            ]
            connection.execute(insert(schema.players), people)

            def solve(level, players, when):
                values = {"level": level.id, "seed": int(level.id[:7], 16), "arrived": clock.stamp(when)}
                return connection.execute(_SOLVE, {**values, "players": players}).rowcount

            listings.store_own_pack(connection, "bench", as_pack(LEVELS))
            stored = sum(solve(level, everyone, today) for level in LEVELS[:8])
            for ago, level in enumerate(reversed(WEEKLY)):
                opens = today - timedelta(weeks=ago)
                add_contest(connection, f"week-{WEEKS - ago}", [level], opens, timedelta(7), season="year")
                stored += solve(level, everyone // 10 if ago else everyone, opens)
            for ago, level in enumerate(reversed(DAILY)):
                opens = today - timedelta(days=ago)
                day = opens.date().isoformat()
                add_contest(connection, f"daily-{day}", [level], opens, timedelta(1), day=day)
                stored += solve(level, everyone // 100 if ago else everyone, opens)
            for left in range(12, 0, -1):
                stored += solve(LEVELS[-left], (solutions - stored) // left, today)
            assert stored == solutions

            connection.exec_driver_sql("ANALYZE")
            rebuild.rebuild_bests(connection)
            rebuild.rebuild_standings(connection, "bench")
            connection.exec_driver_sql(_ENTER)
            connection.exec_driver_sql(_COUNT_ENTRANTS)
        with database.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
            # PostgreSQL does this by itself as rows arrive. SQLite never has statistics unless it is asked.
            connection.exec_driver_sql("DELETE FROM sqlite_stat1" if database.is_sqlite else "VACUUM ANALYZE")
