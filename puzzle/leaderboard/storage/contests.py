"""Reading contests, and what they hide.

A contest is a pack with two times. Nothing happens at either: each query compares them with the clock, so
every process agrees, also after a restart or a restore. A board is in at most one contest.
"""

from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, Text, bindparam, case, func, select

from puzzle.engine.solutions.score import Metric
from puzzle.engine.wording import printable
from puzzle.leaderboard import clock
from puzzle.leaderboard.storage.schema import contests, pack_levels, packs
from puzzle.protocol.errors import not_found
from puzzle.protocol.shapes import Contest, Contests, ContestState

NOW = bindparam("now", type_=Text, callable_=clock.now)
"""The time at which a statement runs."""

_MOST_CURRENT = 4
_contest, _listing = contests.alias(), pack_levels.alias()


def _levels_of_contests(*conditions: ColumnElement[bool]) -> Select[Any]:
    return select(_listing.c.level_id).where(_listing.c.pack.in_(select(_contest.c.pack).where(*conditions)))


COMING_LEVELS = _levels_of_contests(_contest.c.opens > NOW)
"""The levels that no pack shows yet."""

SECRET_LEVELS = _levels_of_contests(_contest.c.closes > NOW)
"""The levels whose solutions are shown only to their own players, and which get no help."""

LEVELS_WITH_SECRET_PAR = _levels_of_contests(_contest.c.closes > NOW, _contest.c.day.is_(None))

IS_CONTEST = select(_contest.c.pack).where(_contest.c.pack == packs.c.name).exists()
"""Holds for the packs of contests."""

IS_DAILY = IS_CONTEST.where(_contest.c.day.is_not(None))

HAS_OPENED = IS_CONTEST.where(_contest.c.opens <= NOW) & ~packs.c.is_removed
"""Holds for the packs of the contests that are open or closed, unless they are cancelled."""

STATE = case(
    (contests.c.opens > NOW, ContestState.COMING.value),
    (contests.c.closes > NOW, ContestState.OPEN.value),
    else_=ContestState.CLOSED.value,
)
CONTESTS = select(
    packs.c.name,
    packs.c.title,
    contests.c.opens,
    contests.c.closes,
    contests.c.metric,
    contests.c.season,
    STATE,
    packs.c.description,
    packs.c.solvers,
    contests.c.day,
).join_from(contests, packs)
"""Every contest, cancelled or not, as `read` takes it."""

_SHOWN = CONTESTS.where(~packs.c.is_removed, contests.c.day.is_(None) | (contests.c.opens <= NOW))
_NAMED = _SHOWN.where(packs.c.name == bindparam("name"))
_OF_LEVEL = _SHOWN.where(
    packs.c.name.in_(select(pack_levels.c.pack).where(pack_levels.c.level_id == bindparam("level")))
)
_IS_SECRET = SECRET_LEVELS.where(_listing.c.level_id == bindparam("level"))


def read(connection: Connection, query: Select[*tuple[Any, ...]], **values: str) -> list[Contest]:
    rows = connection.execute(query, values)
    return [
        Contest(name, title, opens, closes, Metric(metric), season, ContestState(state), *rest)
        for name, title, opens, closes, metric, season, state, *rest in rows
    ]


def find(connection: Connection, name: str) -> Contest | None:
    return next(iter(read(connection, _NAMED, name=printable(name))), None)


def contest(connection: Connection, name: str) -> Contest:
    if found := find(connection, name):
        return found
    raise not_found("contest")


def of_level(connection: Connection, level_id: str) -> Contest | None:
    return next(iter(read(connection, _OF_LEVEL, level=level_id)), None)


def is_secret(connection: Connection, level_id: str) -> bool:
    return connection.scalar(_IS_SECRET, {"level": level_id}) is not None


def listed(connection: Connection, limit: int, offset: int, season: str | None = None) -> Contests:
    """Returns a page of the operator's contests, the last to open first, with no daily level."""
    query = _SHOWN.where(contests.c.day.is_(None))
    if season is not None:
        query = query.where(contests.c.season == printable(season))
    total = connection.execute(query.with_only_columns(func.count())).scalar_one()
    page = query.order_by(contests.c.opens.desc(), packs.c.name).limit(limit).offset(offset)
    return Contests(total, read(connection, page))


def current(connection: Connection) -> list[Contest]:
    """Returns the open contests that close soonest, the next to open and the last to have closed."""
    own, opens, closes = _SHOWN.where(contests.c.day.is_(None)), contests.c.opens, contests.c.closes
    queries = (
        own.where(opens <= NOW, closes > NOW).order_by(closes).limit(_MOST_CURRENT),
        own.where(opens > NOW).order_by(opens).limit(1),
        own.where(closes <= NOW).order_by(closes.desc()).limit(1),
    )
    return [contest for query in queries for contest in read(connection, query)]
