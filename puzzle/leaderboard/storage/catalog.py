"""Packs and levels. The database keeps all that it was given, and a server shows the packs that it names."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, RowMapping, and_, bindparam, delete, func, insert, select, update

from puzzle.engine.solutions.score import Metric
from puzzle.formats.pack import Pack
from puzzle.leaderboard.errors import RefusedError, not_found
from puzzle.leaderboard.storage import rebuild
from puzzle.leaderboard.storage.schema import bests, levels, pack_levels, packs, players
from puzzle.leaderboard.verifier import Verified

COMMUNITY = "community"
"""The pack that published levels join."""

_LISTED = pack_levels.join(levels, and_(levels.c.id == pack_levels.c.level_id, ~levels.c.is_removed))
_LEVEL = (
    select(pack_levels.c.pack, pack_levels.c.number, pack_levels.c.title, levels.c.board, players.c.name)
    .select_from(_LISTED.outerjoin(players))
    .where(pack_levels.c.level_id == bindparam("level_id"))
    .order_by(pack_levels.c.pack, pack_levels.c.number)
)


class ListedLevel(NamedTuple):
    """A level as a served pack lists it."""

    id: str
    pack: str
    number: int
    title: str
    board: str
    publisher: str | None


def store_pack(connection: Connection, name: str, pack: Pack) -> None:
    """Stores a pack's list of levels. Those that left it keep their solutions, in case they return."""
    described = {"title": pack.title, "author": pack.author}
    if not connection.execute(update(packs).where(packs.c.name == name).values(described)).rowcount:
        connection.execute(insert(packs).values(name=name, **described))
    wanted = [(name, entry.number, entry.level.id, entry.title) for entry in pack.entries if entry.level]
    stored = connection.execute(
        select(pack_levels).where(pack_levels.c.pack == name).order_by(pack_levels.c.number)
    )
    if name == COMMUNITY or wanted == list(map(tuple, stored)):
        return
    known = set(connection.scalars(select(levels.c.id)))
    boards = {entry.level.id: str(entry.level) for entry in pack.entries if entry.level}
    if new := [
        {"id": level_id, "board": board} for level_id, board in boards.items() if level_id not in known
    ]:
        connection.execute(insert(levels), new)
    connection.execute(delete(pack_levels).where(pack_levels.c.pack == name))
    if wanted:
        connection.execute(
            insert(pack_levels), [dict(zip(pack_levels.c.keys(), row, strict=True)) for row in wanted]
        )
    rebuild.rebuild_standings(connection, name)


def publish(
    connection: Connection, served_packs: Collection[str], proof: Verified, title: str, publisher_id: int
) -> None:
    """Adds a level to the community pack. One that is served already stays, under its first title."""
    is_removed = connection.scalar(select(levels.c.is_removed).where(levels.c.id == proof.level_id))
    if is_removed:
        raise RefusedError(403, "removed", "the operator has removed this level")
    if find_level(connection, served_packs, proof.level_id):
        return
    if is_removed is None:
        connection.execute(
            insert(levels).values(id=proof.level_id, board=proof.board, publisher_id=publisher_id)
        )
    last = connection.scalar(select(func.max(pack_levels.c.number)).where(pack_levels.c.pack == COMMUNITY))
    listing = {"pack": COMMUNITY, "number": (last or 0) + 1, "level_id": proof.level_id, "title": title}
    connection.execute(insert(pack_levels).values(listing))
    if is_removed is not None:  # known from a pack that is no longer served, so it may have solutions
        rebuild.rebuild_standings(connection, COMMUNITY)


def find_level(connection: Connection, served_packs: Collection[str], level_id: str) -> ListedLevel | None:
    if not re.fullmatch("[0-9a-f]{16}", level_id):
        return None
    rows = connection.execute(_LEVEL, {"level_id": level_id}).all()
    return next((ListedLevel(level_id, *row) for row in rows if row.pack in served_packs), None)


def level(connection: Connection, served_packs: Collection[str], level_id: str) -> ListedLevel:
    if found := find_level(connection, served_packs, level_id):
        return found
    raise not_found("level")


def pack(connection: Connection, served_packs: Collection[str], name: str) -> RowMapping:
    if name not in served_packs:
        raise not_found("pack")
    size = select(func.count()).select_from(_LISTED).where(pack_levels.c.pack == name).scalar_subquery()
    return (
        connection.execute(select(packs, size.label("levels")).where(packs.c.name == name)).mappings().one()
    )


def levels_of(connection: Connection, name: str, limit: int, offset: int = 0) -> Sequence[RowMapping]:
    fewest_moves = (
        select(func.min(bests.c.major)).where(
            bests.c.level_id == levels.c.id, bests.c.metric == Metric.MOVES.value
        )
    ).scalar_subquery()
    query = (
        select(
            pack_levels.c.number,
            pack_levels.c.title,
            levels.c.id,
            levels.c.solvers,
            fewest_moves.label("fewest_moves"),
        )
        .select_from(_LISTED)
        .where(pack_levels.c.pack == name)
        .order_by(pack_levels.c.number)
    )
    return connection.execute(query.limit(limit).offset(offset)).mappings().all()


def packs_with_levels(connection: Connection, served_packs: Collection[str]) -> list[RowMapping]:
    return [found for name in served_packs if (found := pack(connection, served_packs, name))["levels"]]
