"""A contest's standings.

A player's entry for a level is their best solution, by the contest's count, among those that arrived before
it closed. The standings add the entries up: most levels first, then the lower count, then the lower other
count, and then whoever got there first.
"""

from functools import cache
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Executable,
    Integer,
    Select,
    Text,
    bindparam,
    delete,
    func,
    insert,
    select,
    update,
)

from puzzle.engine.solutions.score import Metric
from puzzle.leaderboard.storage.accounts import Player, not_banned
from puzzle.leaderboard.storage.batch import Batch
from puzzle.leaderboard.storage.rankings import rank_in
from puzzle.leaderboard.storage.schema import (
    contest_standings,
    contests,
    levels,
    pack_levels,
    packs,
    players,
    solutions,
)
from puzzle.protocol.shapes import Contest, ContestEntry, ContestStanding, ContestStandings

_PACK = bindparam("contest", type_=Text)
_PLAYER = bindparam("player", type_=Integer)
_row = contest_standings.c
_COUNTS = _row.major, _row.minor, _row.reached_at, _row.reached_with
_REVISE = update(contests).where(contests.c.pack == _PACK).values(revision=contests.c.revision + 1)
_CLEAR = delete(contest_standings).where(_row.pack == _PACK)
_CLEAR_PLAYER = _CLEAR.where(_row.player_id == _PLAYER)
_HAS_STANDING = select(_row.pack).where(_row.pack == _PACK, _row.player_id == _PLAYER).exists()
_COUNT_NEW_PLAYER = (
    update(packs).where(packs.c.name == _PACK, ~_HAS_STANDING).values(solvers=packs.c.solvers + 1)
)
_MAKE_WAY = Batch(_REVISE, _COUNT_NEW_PLAYER, _CLEAR_PLAYER)


def update_player(connection: Connection, pack: str, metric: Metric, player_id: int) -> None:
    """Works out the standing of a player who has just entered a solution."""
    values = {"contest": pack, "player": player_id}
    _MAKE_WAY.run(connection, values)
    connection.execute(_add_totals(metric, is_for_one=True), values)


def rebuild(connection: Connection, pack: str, metric: Metric, player_id: int | None = None) -> None:
    """Works out the standings afresh, of one player or of all."""
    values = {"contest": pack, "player": player_id}
    connection.execute(_REVISE, {"contest": pack})
    connection.execute(_CLEAR if player_id is None else _CLEAR_PLAYER, values)
    connection.execute(_add_totals(metric, is_for_one=player_id is not None), values)
    solvers = select(func.count()).where(_row.pack == pack).scalar_subquery()
    connection.execute(update(packs).where(packs.c.name == pack).values(solvers=solvers))


def standings(connection: Connection, contest: Contest, limit: int, offset: int) -> ContestStandings:
    page = (
        select(_row.solved, *_COUNTS)
        .where(_row.pack == contest.name)
        .order_by(_row.solved.desc(), *_COUNTS)
        .limit(limit)
        .offset(offset)
        .subquery()
    )
    solved, *counts = page.c
    rows = connection.execute(
        select(players.c.name, solved, page.c.major, page.c.minor)
        .select_from(page.join(solutions, solutions.c.id == page.c.reached_with).join(players))
        .order_by(solved.desc(), *counts)
    )
    entries = [
        ContestStanding(rank, name, count, *contest.by.key(major, minor))
        for rank, (name, count, major, minor) in enumerate(rows, offset + 1)
    ]
    return ContestStandings(contest.players, entries)


def standing_of(connection: Connection, contest: Contest, player: Player) -> ContestStanding | None:
    if found := rank_in(connection, contest_standings, contest.name, player.id):
        rank, own = found
        return ContestStanding(rank, player.name, own.solved, *contest.by.key(own.major, own.minor))
    return None


def entries_of(connection: Connection, contest: Contest, player_id: int) -> list[ContestEntry]:
    """Returns the solutions that count for a player, in the order of the levels."""
    entries = _entries(contest.by, solutions.c.player_id == _PLAYER).subquery()
    query = select(*entries.c["level_id", "id", "moves", "pushes"]).order_by(entries.c.number)
    rows = connection.execute(query, {"contest": contest.name, "player": player_id})
    return [ContestEntry(*row) for row in rows]


@cache
def _add_totals(metric: Metric, *, is_for_one: bool) -> Executable:
    entry = _entries(metric, *([solutions.c.player_id == _PLAYER] if is_for_one else [])).subquery().c
    totals = select(
        entry.player_id,
        _PACK,
        func.count(),
        *map(func.sum, _in_order(metric, entry)),
        func.max(entry.submitted_at),
        func.max(entry.id),
    )
    return insert(contest_standings).from_select(list(_row), totals.group_by(entry.player_id))


def _entries(metric: Metric, *conditions: ColumnElement[bool]) -> Select[Any]:
    each = solutions.c
    place = func.row_number().over(
        partition_by=(each.player_id, each.level_id),
        order_by=(*_in_order(metric, each), each.submitted_at, each.id),
    )
    closes = select(contests.c.closes).where(contests.c.pack == _PACK).scalar_subquery()
    in_time = (
        select(*each["id", "player_id", "level_id", "moves", "pushes", "submitted_at"], pack_levels.c.number)
        .add_columns(place.label("place"))
        .select_from(pack_levels.join(levels).join(solutions))
        .where(pack_levels.c.pack == _PACK, ~levels.c.is_removed, each.submitted_at < closes, *conditions)
        .where(not_banned(each.player_id))
        .subquery()
    )
    return select(in_time).where(in_time.c.place == 1)


def _in_order(metric: Metric, columns: Any) -> tuple[Any, Any]:
    return metric.key(columns.moves, columns.pushes)
