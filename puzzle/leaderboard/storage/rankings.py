"""Reading rankings, standings and solutions.

A page is cut from an index alone and joined to its players afterwards, so the rows before it cost little.
"""

from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, RowMapping, Select, func, select, tuple_

from puzzle.engine.solutions.score import Metric
from puzzle.leaderboard.storage.accounts import Player
from puzzle.leaderboard.storage.catalog import COMMUNITY, IS_PUBLIC
from puzzle.leaderboard.storage.contests import HAS_OPENED, SECRET_LEVELS
from puzzle.leaderboard.storage.schema import bests, levels, pack_levels, packs, players, solutions, standings
from puzzle.protocol.errors import not_found
from puzzle.protocol.shapes import Ranked, Solution, Standing

_ORDER = bests.c.major, bests.c.minor, bests.c.solution_id
_LARGEST_ID = 2**31 - 1


def ranking(
    connection: Connection, level_id: str, metric: Metric, limit: int, offset: int
) -> tuple[int, list[Ranked]]:
    """How many players are ranked, and one page of them."""
    total = connection.execute(select(levels.c.solvers).where(levels.c.id == level_id)).scalar_one()
    in_ranking = bests.c.level_id == level_id, bests.c.metric == metric.value
    query = _ranked_rows(select(*_ORDER).where(*in_ranking).order_by(*_ORDER).limit(limit).offset(offset))
    return total, [
        _ranked(rank, metric, row) for rank, row in enumerate(connection.execute(query), offset + 1)
    ]


def place_of(connection: Connection, level_id: str, metric: Metric, player_id: int) -> Ranked | None:
    in_ranking = bests.c.level_id == level_id, bests.c.metric == metric.value
    own = select(*_ORDER).where(*in_ranking, bests.c.player_id == player_id)
    row = connection.execute(_ranked_rows(own)).first()
    if row is None:
        return None
    ahead = select(func.count()).where(*in_ranking, tuple_(*_ORDER) < (row.major, row.minor, row.solution_id))
    return _ranked(connection.execute(ahead).scalar_one() + 1, metric, row)


def pack_standings(connection: Connection, pack: str, limit: int, offset: int) -> tuple[int, list[Standing]]:
    total = connection.execute(select(packs.c.solvers).where(packs.c.name == pack)).scalar_one()
    page = (
        select(standings.c.solved, standings.c.moves, standings.c.reached_with)
        .where(standings.c.pack == pack)
        .order_by(standings.c.solved.desc(), standings.c.moves, standings.c.reached_with)
        .limit(limit)
        .offset(offset)
        .subquery()
    )
    rows = connection.execute(
        select(players.c.name, page.c.solved, page.c.moves)
        .select_from(page.join(solutions, solutions.c.id == page.c.reached_with).join(players))
        .order_by(page.c.solved.desc(), page.c.moves, page.c.reached_with)
    )
    return total, [Standing(rank, *row) for rank, row in enumerate(rows, offset + 1)]


def players_by_moves(connection: Connection, level_id: str) -> list[tuple[int, int]]:
    """Returns each number of moves that is someone's best, and for how many players, fewest moves first."""
    query = (
        select(bests.c.major, func.count())
        .where(bests.c.level_id == level_id, bests.c.metric == Metric.MOVES.value)
        .group_by(bests.c.major)
        .order_by(bests.c.major)
    )
    return [(moves, count) for moves, count in connection.execute(query)]


def standing_of(connection: Connection, pack: str, player: Player) -> Standing | None:
    order = -standings.c.solved, standings.c.moves, standings.c.reached_with
    in_pack = standings.c.pack == pack
    own = connection.execute(select(*order).where(in_pack, standings.c.player_id == player.id)).first()
    if own is None:
        return None
    ahead = connection.execute(select(func.count()).where(in_pack, tuple_(*order) < tuple(own))).scalar_one()
    return Standing(ahead + 1, player.name, -own[0], own[1])


def solved_among(connection: Connection, player_id: int, level_ids: Collection[str]) -> set[str]:
    query = select(bests.c.level_id).where(bests.c.player_id == player_id, bests.c.level_id.in_(level_ids))
    return set(connection.scalars(query))


def solution(connection: Connection, solution_id: int) -> Solution:
    facts = solutions.c["moves", "pushes", "submitted_at", "solution"]
    query = select(solutions.c.level_id, players.c.name, *facts).join_from(solutions, players)
    meant = query.where(solutions.c.id == solution_id)
    if 0 < solution_id <= _LARGEST_ID and (row := connection.execute(meant).first()):
        return Solution(solution_id, *row)
    raise not_found("solution")


def solved_by(
    connection: Connection, served_packs: Collection[str], player_id: int, limit: int, offset: int
) -> Sequence[RowMapping]:
    """A player's best by moves on each level, with its rank, in the packs' order.

    Where `community` is served, a level of a published pack comes under that pack instead.
    """
    is_shown: ColumnElement[bool] = pack_levels.c.pack.in_(served_packs) | HAS_OPENED
    if COMMUNITY in served_packs:
        is_shown = IS_PUBLIC | (is_shown & ((pack_levels.c.pack != COMMUNITY) | levels.c.since.is_not(None)))
    rival = bests.alias().c
    rank = select(func.count()).where(
        rival.level_id == bests.c.level_id,
        rival.metric == bests.c.metric,
        tuple_(rival.major, rival.minor, rival.solution_id) <= tuple_(*_ORDER),
    )
    query = (
        select(*pack_levels.c["pack", "level_id", "title"], packs.c.title.label("pack_title"), *_ORDER)
        .add_columns(rank.scalar_subquery().label("rank"), levels.c.id.in_(SECRET_LEVELS).label("is_secret"))
        .select_from(bests.join(pack_levels, pack_levels.c.level_id == bests.c.level_id))
        .join(packs)
        .join(levels, levels.c.id == bests.c.level_id)
        .where(bests.c.player_id == player_id, bests.c.metric == Metric.MOVES.value)
        .where(is_shown, ~levels.c.is_removed)
        .order_by(pack_levels.c.pack, pack_levels.c.number)
    )
    return connection.execute(query.limit(limit).offset(offset)).mappings().all()


def _ranked_rows(chosen: Select[Any, Any, Any]) -> Select[Any, Any, Any, Any, Any]:
    page = chosen.subquery()
    return (
        select(players.c.name, page.c.major, page.c.minor, page.c.solution_id, solutions.c.submitted_at)
        .select_from(page.join(solutions, solutions.c.id == page.c.solution_id).join(players))
        .order_by(*page.c)
    )


def _ranked(rank: int, metric: Metric, row: Row[Any, Any, Any, Any, Any]) -> Ranked:
    return Ranked(rank, row.name, *metric.key(row.major, row.minor), row.solution_id, row.submitted_at)
