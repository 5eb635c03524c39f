"""The daily levels. Each is a contest of one level, which is open for one day by UTC."""

from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta
from typing import Any

from sqlalchemy import Connection, Integer, Select, bindparam, func, select

from puzzle.engine.solutions.score import Metric
from puzzle.formats.pack import Pack, Recording
from puzzle.leaderboard import clock
from puzzle.leaderboard.features import Feature
from puzzle.leaderboard.storage import closed_features, scheduling
from puzzle.leaderboard.storage.contests import NOW
from puzzle.leaderboard.storage.schema import bests, contest_standings, contests, levels, pack_levels, packs
from puzzle.protocol.links import DAILY_PREFIX
from puzzle.protocol.shapes import Day, Days

_ONE_DAY = timedelta(1)
_PLAYER = bindparam("player", type_=Integer)
_OWN_BEST = select(bests.c.major).where(
    bests.c.player_id == _PLAYER, bests.c.level_id == levels.c.id, bests.c.metric == Metric.MOVES.value
)
_OWN_STANDING = select(contest_standings.c.pack).where(
    contest_standings.c.player_id == _PLAYER, contest_standings.c.pack == contests.c.pack
)
_DAYS = (
    select(
        contests.c.day,
        levels.c.id,
        contests.c.pack,
        pack_levels.c.title,
        pack_levels.c.par,
        contests.c.closes,
        packs.c.solvers,
        _OWN_BEST.scalar_subquery(),
        _OWN_STANDING.exists(),
    )
    .select_from(contests.join(packs).join(pack_levels).join(levels, levels.c.id == pack_levels.c.level_id))
    .where(contests.c.day.is_not(None), contests.c.opens <= NOW, ~packs.c.is_removed, ~levels.c.is_removed)
)
_LATEST_FIRST = _DAYS.order_by(contests.c.day.desc())
_SOLVED = (
    select(contests.c.day)
    .join(contest_standings, contest_standings.c.pack == contests.c.pack)
    .where(contest_standings.c.player_id == _PLAYER, contests.c.day.is_not(None))
)


def add(connection: Connection, day: date, board: Sequence[str], solution: str) -> None:
    """Stores a day's level, in a transaction that writes alone. Of the solution, only its length is kept."""
    title = f"{day:%a} {day.day} {day:%b %Y}"  # any longer is cut short on a phone
    pack = Pack(f"Daily level, {title}")
    entry = pack.add_board(list(board))
    entry.title, entry.is_untitled = title, False
    entry.recordings.append(Recording(solution))
    opens, closes = (clock.stamp(datetime.combine(each, time(), UTC)) for each in (day, day + _ONE_DAY))
    name = f"{DAILY_PREFIX}{day}"
    scheduling.add(connection, name, pack, opens=opens, closes=closes, day=str(day))


def first_missing(connection: Connection, first: date, last: date) -> date | None:
    """Returns the first of these days that needs a level. None does while the operator has them off."""
    if not closed_features.is_open(connection, Feature.DAILY):
        return None
    stored = set(
        connection.scalars(select(contests.c.day).where(contests.c.day.between(str(first), str(last))))
    )
    wanted = (first + timedelta(ahead) for ahead in range((last - first).days + 1))
    return next((day for day in wanted if str(day) not in stored), None)


def find(connection: Connection, day: date, player_id: int | None) -> Day | None:
    return _first(connection, _DAYS.where(contests.c.day == str(day)), player_id)


def of_level(connection: Connection, level_id: str) -> Day | None:
    return _first(connection, _DAYS.where(pack_levels.c.level_id == level_id))


def neighbours(connection: Connection, day: Day) -> tuple[Day | None, Day | None]:
    """Returns the days with a level before and after this one."""
    before = _LATEST_FIRST.where(contests.c.day < day.date)
    after = _DAYS.where(contests.c.day > day.date).order_by(contests.c.day)
    return _first(connection, before), _first(connection, after)


def listed(connection: Connection, player_id: int | None, limit: int, offset: int) -> Days:
    total = connection.execute(_DAYS.with_only_columns(func.count())).scalar_one()
    rows = connection.execute(_LATEST_FIRST.limit(limit).offset(offset), {"player": player_id})
    return Days(total, [Day(*row) for row in rows])


def solved_on_their_day(connection: Connection, player_id: int) -> set[str]:
    return set(connection.scalars(_SOLVED, {"player": player_id}))


def streak(solved: set[str], today: date) -> int:
    """Returns how many days in a row are solved, up to today, or to yesterday while today's is unsolved."""
    last = today if str(today) in solved else today - _ONE_DAY
    length = 0
    while str(last - timedelta(length)) in solved:
        length += 1
    return length


def _first(
    connection: Connection, query: Select[*tuple[Any, ...]], player_id: int | None = None
) -> Day | None:
    row = connection.execute(query.limit(1), {"player": player_id}).first()
    return Day(*row) if row else None
