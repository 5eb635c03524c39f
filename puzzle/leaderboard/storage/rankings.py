"""Reading rankings, standings and solutions.

A page is cut from an index alone and joined to its players afterwards, so the rows before it cost little.
"""

from collections.abc import Collection, Sequence
from functools import cache
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Executable,
    Row,
    RowMapping,
    Table,
    bindparam,
    func,
    select,
    tuple_,
)

from puzzle.engine.solutions.score import Metric
from puzzle.leaderboard.storage.accounts import Player
from puzzle.leaderboard.storage.best_counts import RANK
from puzzle.leaderboard.storage.catalog import COMMUNITY, IS_PUBLIC
from puzzle.leaderboard.storage.contests import HAS_OPENED, IS_DAILY, SECRET_LEVELS
from puzzle.leaderboard.storage.schema import bests, levels, pack_levels, packs, players, solutions, standings
from puzzle.protocol.errors import not_found
from puzzle.protocol.shapes import Ranked, Solution, Standing

_ORDER = bests.c.major, bests.c.minor, bests.c.solution_id
_LARGEST_ID = 2**31 - 1
_PLACE = (
    select(players.c.name, *_ORDER, solutions.c.submitted_at, RANK.label("rank"))
    .select_from(bests.join(solutions, solutions.c.id == bests.c.solution_id))
    .join(players, players.c.id == bests.c.player_id)
    .where(bests.c.level_id == bindparam("level"), bests.c.metric == bindparam("metric"))
    .where(bests.c.player_id == bindparam("player"))
)


def ranking(
    connection: Connection, level_id: str, metric: Metric, limit: int, offset: int
) -> tuple[int, list[Ranked]]:
    """How many players are ranked, and one page of them."""
    total = connection.execute(select(levels.c.solvers).where(levels.c.id == level_id)).scalar_one()
    in_ranking = bests.c.level_id == level_id, bests.c.metric == metric.value
    page = select(*_ORDER).where(*in_ranking).order_by(*_ORDER).limit(limit).offset(offset).subquery()
    query = (
        select(players.c.name, *page.c, solutions.c.submitted_at)
        .select_from(page.join(solutions, solutions.c.id == page.c.solution_id).join(players))
        .order_by(*page.c)
    )
    return total, [
        _ranked(rank, metric, row) for rank, row in enumerate(connection.execute(query), offset + 1)
    ]


def place_of(connection: Connection, level_id: str, metric: Metric, player_id: int) -> Ranked | None:
    row = connection.execute(_PLACE, {"level": level_id, "metric": metric.value, "player": player_id}).first()
    return _ranked(row.rank, metric, row) if row else None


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


def standing_of(connection: Connection, pack: str, player: Player) -> Standing | None:
    if found := rank_in(connection, standings, pack, player.id):
        rank, own = found
        return Standing(rank, player.name, own.solved, own.moves)
    return None


def rank_in(connection: Connection, table: Table, pack: str, player_id: int) -> tuple[int, Row[Any]] | None:
    """Returns a player's rank and row in either kind of standings, whose columns are in ranking order."""
    row = connection.execute(_ranked_standing(table), {"pack": pack, "player": player_id}).first()
    return (row.rank, row) if row else None


@cache
def _ranked_standing(table: Table) -> Executable:
    rival = table.alias()
    _, pack, solved, *counts = table.c
    _, rival_pack, rival_solved, *rival_counts = rival.c
    rivals = select(func.count()).where(rival_pack == pack)
    # Two counts, since each is one range of the index.
    with_more = rivals.where(rival_solved > solved).scalar_subquery()
    not_behind = rivals.where(
        rival_solved == solved, tuple_(*rival_counts) <= tuple_(*counts)
    ).scalar_subquery()
    query = select(table, (with_more + not_behind).label("rank"))
    return query.where(pack == bindparam("pack"), table.c.player_id == bindparam("player"))


def solved_among(connection: Connection, player_id: int, level_ids: Collection[str]) -> set[str]:
    query = select(bests.c.level_id).where(bests.c.player_id == player_id, bests.c.level_id.in_(level_ids))
    return set(connection.scalars(query))


def solution(connection: Connection, solution_id: int) -> Solution:
    facts = solutions.c["moves", "pushes", "submitted_at", "solution"]
    query = select(solutions.c.level_id, players.c.name, *facts).join_from(solutions, players)
    meant = query.where(solutions.c.id == solution_id, players.c.ban_reason.is_(None))
    if 0 < solution_id <= _LARGEST_ID and (row := connection.execute(meant).first()):
        return Solution(solution_id, *row)
    raise not_found("solution")


def solved_by(
    connection: Connection, served_packs: Collection[str], player_id: int, limit: int, offset: int
) -> Sequence[RowMapping]:
    """A player's best by moves on each level, with its rank, in the packs' order.

    Where `community` is served, a level of a published pack comes under that pack instead. The daily levels
    are left out, since each is a pack.
    """
    is_shown: ColumnElement[bool] = pack_levels.c.pack.in_(served_packs) | HAS_OPENED & ~IS_DAILY
    if COMMUNITY in served_packs:
        is_shown = IS_PUBLIC | (is_shown & ((pack_levels.c.pack != COMMUNITY) | levels.c.since.is_not(None)))
    is_theirs = (bests.c.player_id == player_id) & (bests.c.metric == Metric.MOVES.value)
    query = (
        select(*pack_levels.c["pack", "level_id", "title"], packs.c.title.label("pack_title"), *_ORDER)
        .add_columns(pack_levels.c.number, levels.c.id.in_(SECRET_LEVELS).label("is_secret"))
        .select_from(bests.join(pack_levels, pack_levels.c.level_id == bests.c.level_id))
        .join(packs)
        .join(levels, levels.c.id == bests.c.level_id)
        .where(is_theirs, is_shown, ~levels.c.is_removed)
        .order_by(pack_levels.c.pack, pack_levels.c.number)
    )
    page = query.limit(limit).offset(offset).subquery()  # first, so that only its rows are ranked
    ranked = select(page, RANK.label("rank")).join_from(
        page, bests, (bests.c.level_id == page.c.level_id) & is_theirs
    )
    return connection.execute(ranked.order_by(page.c.pack, page.c.number)).mappings().all()


def _ranked(rank: int, metric: Metric, row: Row[*tuple[Any, ...]]) -> Ranked:
    return Ranked(rank, row.name, *metric.key(row.major, row.minor), row.solution_id, row.submitted_at)
