"""Working the derived tables out afresh, after something other than a submission has changed."""

from collections.abc import Callable, Collection
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Select,
    Table,
    Text,
    bindparam,
    delete,
    func,
    insert,
    literal,
    select,
    true,
    union,
    update,
)

from puzzle.engine.solutions.score import Metric
from puzzle.leaderboard.storage import best_counts, contest_standings, schema
from puzzle.leaderboard.storage.accounts import not_banned
from puzzle.leaderboard.storage.catalog import IS_HIDDEN
from puzzle.leaderboard.storage.schema import (
    bests,
    contests,
    levels,
    pack_levels,
    packs,
    solutions,
    standings,
)

_Who = int | Select[Any] | None
"""One player's id, a query for several, or everyone."""


def rebuild_player(connection: Connection, player_id: int) -> None:
    rebuild_bests(connection, player_id)
    theirs = (
        select(each.c.pack).where(_of(each, player_id)) for each in (standings, schema.contest_standings)
    )
    solved = select(solutions.c.level_id).where(_of(solutions, player_id))
    holders = select(pack_levels.c.pack).where(pack_levels.c.level_id.in_(solved))
    for pack in connection.scalars(union(*theirs, holders)).all():
        rebuild_standings(connection, pack, player_id)


def rebuild_bests(connection: Connection, player_id: int | None = None) -> None:
    """Works out the best solutions afresh, of one player or of all."""
    had_solved = union(*(select(each.c.level_id).where(_of(each, player_id)) for each in (bests, solutions)))
    # Written into the statement, since SQLite before 3.32 takes only 999 values.
    ids = bindparam("ids", connection.scalars(had_solved).all(), Text, expanding=True, literal_execute=True)
    affected = true() if player_id is None else levels.c.id.in_(ids)
    _rebuild_bests(connection, lambda table: _of(table, player_id), affected)


def rebuild_levels(connection: Connection, level_ids: Collection[str]) -> None:
    """Works out everyone's best solutions to these levels afresh."""
    _rebuild_bests(connection, lambda table: table.c.level_id.in_(level_ids), levels.c.id.in_(level_ids))


def _rebuild_bests(
    connection: Connection, is_meant: Callable[[Table], ColumnElement[bool]], affected: ColumnElement[bool]
) -> None:
    connection.execute(delete(bests).where(is_meant(bests)))
    for metric in Metric:
        major = solutions.c[metric.value]
        minor = solutions.c.pushes if metric is Metric.MOVES else solutions.c.moves
        owner = solutions.c.player_id, solutions.c.level_id
        place = func.row_number().over(partition_by=owner, order_by=(major, minor, solutions.c.id))
        ranked = (
            select(
                *owner,
                literal(metric.value).label("metric"),
                major,
                minor,
                solutions.c.id,
                place.label("place"),
            )
            .where(is_meant(solutions), not_banned(solutions.c.player_id))
            .subquery()
        )
        firsts = select(*list(ranked.c)[:-1]).where(ranked.c.place == 1)
        connection.execute(insert(bests).from_select(list(bests.c), firsts))
    solvers = select(func.count()).where(
        bests.c.level_id == levels.c.id, bests.c.metric == Metric.MOVES.value
    )
    connection.execute(update(levels).where(affected).values(solvers=solvers.scalar_subquery()))
    best_counts.rebuild(connection, select(levels.c.id).where(affected))


def rebuild_solvers_standings(connection: Connection, pack: str, level_ids: Collection[str]) -> None:
    """Works out the standings of those who solved these levels, which have joined or left the pack."""
    solved = bests.alias()
    rebuild_standings(connection, pack, select(solved.c.player_id).where(solved.c.level_id.in_(level_ids)))


def rebuild_standings(connection: Connection, pack: str, who: _Who = None) -> None:
    if metric := connection.scalar(select(contests.c.metric).where(contests.c.pack == pack)):
        contest_standings.rebuild(connection, pack, Metric(metric), who if isinstance(who, int) else None)
        return
    connection.execute(delete(standings).where(standings.c.pack == pack, _of(standings, who)))
    counted_levels = (
        select(pack_levels.c.level_id)
        .join(levels)
        .join(packs, packs.c.name == pack_levels.c.pack)
        .where(pack_levels.c.pack == pack, ~levels.c.is_removed, ~IS_HIDDEN)
    )
    # Standings count moves alone, so a later solution with fewer pushes does not make a total newer.
    first_so_short = select(func.min(solutions.c.id)).where(
        solutions.c.player_id == bests.c.player_id,
        solutions.c.level_id == bests.c.level_id,
        solutions.c.moves == bests.c.major,
    )
    totals = (
        select(
            bests.c.player_id,
            literal(pack),
            func.count(),
            func.sum(bests.c.major),
            func.max(first_so_short.scalar_subquery()),
        )
        .where(bests.c.metric == Metric.MOVES.value, bests.c.level_id.in_(counted_levels), _of(bests, who))
        .group_by(bests.c.player_id)
    )
    connection.execute(insert(standings).from_select(list(standings.c), totals))
    solvers = select(func.count()).where(standings.c.pack == pack).scalar_subquery()
    connection.execute(update(packs).where(packs.c.name == pack).values(solvers=solvers))


def _of(table: Table, who: _Who) -> ColumnElement[bool]:
    if who is None:
        return true()
    return table.c.player_id == who if isinstance(who, int) else table.c.player_id.in_(who)
