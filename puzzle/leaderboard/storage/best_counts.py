"""How many players' best on a level has each count. Histograms and ranks read these, and not every player."""

from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Integer,
    Select,
    Text,
    bindparam,
    delete,
    func,
    insert,
    literal,
    or_,
    select,
    tuple_,
    union_all,
    update,
)

from puzzle.engine.solutions.score import Metric
from puzzle.leaderboard.storage.schema import best_counts, bests

_row = best_counts.c
_LEVEL = bindparam("level", type_=Text)
_MAJORS = {metric: bindparam(f"{metric}_major", type_=Integer) for metric in Metric}
_HAS_COUNT = {
    metric: (_row.level_id == _LEVEL) & (_row.metric == metric.value) & (_row.major == major)
    for metric, major in _MAJORS.items()
}
_HAS_EITHER = or_(*_HAS_COUNT.values())
_MISSING = (
    select(_LEVEL, literal(metric.value), major, literal(1)).where(
        ~select(_row.major).where(_HAS_COUNT[metric]).exists()
    )
    for metric, major in _MAJORS.items()
)

ADD_PLAYER = (
    update(best_counts).where(_HAS_EITHER).values(players=_row.players + 1),
    insert(best_counts).from_select(list(_row), union_all(*_MISSING)),
)
"""Statements for a `Batch`, which take `level`, `moves_major` and `pushes_major`."""

REMOVE_PLAYER = (
    delete(best_counts).where(_HAS_EITHER, _row.players == 1),
    update(best_counts).where(_HAS_EITHER, _row.players > 1).values(players=_row.players - 1),
)

_rival = bests.alias().c
_WITH_FEWER = select(func.coalesce(func.sum(_row.players), 0)).where(
    _row.level_id == bests.c.level_id, _row.metric == bests.c.metric, _row.major < bests.c.major
)
_AS_FEW_AND_NOT_BEHIND = select(func.count()).where(
    _rival.level_id == bests.c.level_id,
    _rival.metric == bests.c.metric,
    _rival.major == bests.c.major,
    tuple_(_rival.minor, _rival.solution_id) <= tuple_(bests.c.minor, bests.c.solution_id),
)
RANK: ColumnElement[int] = _WITH_FEWER.scalar_subquery() + _AS_FEW_AND_NOT_BEHIND.scalar_subquery()
"""The rank of a row of `bests`."""


def players_by_moves(connection: Connection, level_id: str) -> list[tuple[int, int]]:
    """Returns each number of moves that is someone's best, and for how many players, fewest moves first."""
    query = select(_row.major, _row.players).where(
        _row.level_id == level_id, _row.metric == Metric.MOVES.value
    )
    return [(moves, count) for moves, count in connection.execute(query.order_by(_row.major)).all()]


def rebuild(connection: Connection, level_ids: Select[Any]) -> None:
    connection.execute(delete(best_counts).where(_row.level_id.in_(level_ids)))
    key = bests.c["level_id", "metric", "major"]
    counted = select(*key, func.count()).where(bests.c.level_id.in_(level_ids)).group_by(*key)
    connection.execute(insert(best_counts).from_select(list(_row), counted))
