"""What a publisher hears of their levels. A start adds one to a level's count, and nothing else is stored."""

from sqlalchemy import Connection, func, select, update

from puzzle.engine.limits import MAX_PUBLISHED_LEVELS
from puzzle.engine.solutions.score import Metric
from puzzle.leaderboard.storage import catalog
from puzzle.leaderboard.storage.schema import bests, levels
from puzzle.protocol.shapes import LevelDetail, LevelFeedback, LevelSummary


def count_start(connection: Connection, level_id: str) -> None:
    connection.execute(update(levels).where(levels.c.id == level_id).values(starts=levels.c.starts + 1))


def start_key(connection: Connection, level_id: str) -> str:
    """Returns what a browser remembers its start by. It outlasts edits, as the count does."""
    original = select(func.coalesce(levels.c.original_id, levels.c.id)).where(levels.c.id == level_id)
    return str(connection.scalar(original))


def of_pack(connection: Connection, name: str) -> list[LevelFeedback]:
    return _with_starts(connection, catalog.levels_of(connection, name, MAX_PUBLISHED_LEVELS))


def of_level(connection: Connection, level: LevelDetail) -> LevelFeedback:
    ranked = bests.c.level_id == level.id, bests.c.metric == Metric.MOVES.value
    solvers, fewest = connection.execute(select(func.count(), func.min(bests.c.major)).where(*ranked)).one()
    summary = LevelSummary(level.number, level.title, level.id, solvers, fewest, level.par)
    return _with_starts(connection, [summary])[0]


def _with_starts(connection: Connection, listed: list[LevelSummary]) -> list[LevelFeedback]:
    query = select(levels.c.id, levels.c.starts).where(levels.c.id.in_([each.id for each in listed]))
    starts = {row.id: row.starts for row in connection.execute(query)}
    return [
        LevelFeedback(
            **vars(each),
            started=max(starts[each.id], each.solvers),  # only browsers report a start
            is_par_beaten=bool(each.par and each.fewest_moves and each.fewest_moves < each.par),
        )
        for each in listed
    ]
