"""Writing which levels a pack lists. Each function needs a transaction that writes alone."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, insert, literal, select, update

from puzzle.formats.pack import Pack
from puzzle.leaderboard.storage import rebuild
from puzzle.leaderboard.storage.accounts import not_banned
from puzzle.leaderboard.storage.catalog import AUTHOR, COMMUNITY, IS_PUBLIC
from puzzle.leaderboard.storage.schema import levels, pack_levels, packs
from puzzle.verifying.spoilers import without_moves

_IDS_AT_ONCE = 500  # SQLite before 3.32 takes only 999 values


class Listing(NamedTuple):
    """A row of `pack_levels`, without its pack."""

    number: int
    level_id: str
    title: str
    author: str
    tip: str
    par: int | None
    publisher_id: int | None = None
    since: int | None = None


_LISTINGS = select(*(pack_levels.c[name] for name in Listing._fields)).order_by(pack_levels.c.number)


def store_own_pack(connection: Connection, name: str, pack: Pack) -> None:
    """Stores what is shown of one of the operator's packs. A level's notes and solutions are left out."""
    playable = [entry.level for entry in pack.entries if entry.level]
    heading = {"title": pack.title, "author": pack.author, "description": pack.notes}
    described = {field: without_moves(text, playable) for field, text in heading.items()}
    described |= title_columns(connection, name, described["title"])
    if not connection.execute(update(packs).where(packs.c.name == name).values(described)).rowcount:
        connection.execute(insert(packs).values(name=name, **described))
    if name == COMMUNITY:
        return
    boards, wanted = {}, []
    for entry in pack.entries:
        if level := entry.level:
            boards[level.id] = str(level)
            par = entry.par.moves if entry.par else None
            title, author, tip = (
                without_moves(text, [level]) for text in (entry.title, entry.author, entry.tip)
            )
            wanted.append(Listing(entry.number, level.id, title, author, tip, par))
    add_boards(connection, boards)
    replace(connection, name, wanted)


def title_columns(connection: Connection, name: str, title: str) -> dict[str, Any]:
    """Returns what to store for a file's title. One that the operator has replaced stays replaced."""
    replacement = connection.scalar(select(packs.c.title).filter_by(name=name, replaced_title=title))
    return {"title": replacement or title, "replaced_title": title if replacement else None}


def add_boards(connection: Connection, boards: Mapping[str, str]) -> None:
    """Stores those of the boards, given by id, that are new."""
    ids = list(boards)
    for start in range(0, len(ids), _IDS_AT_ONCE):
        some = ids[start : start + _IDS_AT_ONCE]
        known = set(connection.scalars(select(levels.c.id).where(levels.c.id.in_(some))))
        if new := [{"id": each, "board": boards[each]} for each in some if each not in known]:
            connection.execute(insert(levels), new)


def of_pack(connection: Connection, pack: str) -> list[Listing]:
    return [Listing(*row) for row in connection.execute(_LISTINGS.where(pack_levels.c.pack == pack))]


def set_hidden(connection: Connection, pack: str, **marks: bool) -> None:
    """Sets a published pack's `is_withdrawn`, `is_removed` or `is_banned`, and all that follows from them."""
    connection.execute(update(packs).where(packs.c.name == pack).values(marks))
    rebuild.rebuild_standings(connection, pack)
    update_community(connection, [each.level_id for each in of_pack(connection, pack)])


def replace(connection: Connection, pack: str, wanted: Sequence[Listing]) -> None:
    """Sets a pack's list of levels. Those that left it keep their solutions, in case they return."""
    stored = of_pack(connection, pack)
    if stored == wanted:
        return
    connection.execute(delete(pack_levels).where(pack_levels.c.pack == pack))
    _insert(connection, pack, wanted)
    if {each.level_id for each in stored} != {each.level_id for each in wanted}:
        rebuild.rebuild_standings(connection, pack)


def update_community(connection: Connection, level_ids: Collection[str]) -> None:
    """Lists each of these levels in `community` as it was first published, or not at all if it is not now.

    A level that returns gets the place that it had.
    """
    theirs = (pack_levels.c.pack == COMMUNITY) & pack_levels.c.level_id.in_(level_ids)
    numbers = {row.level_id: row.number for row in connection.execute(_LISTINGS.where(theirs))}
    kept = select(levels.c.id, levels.c.community_number).where(levels.c.community_number.is_not(None))
    places = dict(connection.execute(kept.where(levels.c.id.in_(level_ids))).all()) | numbers
    last_listed = select(func.max(pack_levels.c.number)).where(pack_levels.c.pack == COMMUNITY)
    last_kept = select(func.max(levels.c.community_number))
    last = max(connection.scalar(each) or 0 for each in (last_listed, last_kept))
    wanted = []
    for first in _first_publications(connection, level_ids):
        if first.level_id not in places:
            last += 1
        wanted.append(first._replace(number=places.get(first.level_id, last), since=None))
    connection.execute(delete(pack_levels).where(theirs))
    _insert(connection, COMMUNITY, wanted)
    if went := numbers.keys() - {each.level_id for each in wanted}:
        keep = update(levels).where(levels.c.id == bindparam("went"))
        connection.execute(keep, [{"went": each, "community_number": numbers[each]} for each in went])
    if came_or_went := numbers.keys() ^ {each.level_id for each in wanted}:
        rebuild.rebuild_solvers_standings(connection, COMMUNITY, came_or_went)


def _first_publications(connection: Connection, level_ids: Collection[str]) -> list[Listing]:
    """Returns the oldest publication, alone or in a visible pack, of each level that has one."""
    alone = select(
        literal(0).label("number"),
        levels.c.id.label("level_id"),
        levels.c.title,
        literal("").label("author"),
        literal("").label("tip"),
        levels.c.par,
        levels.c.publisher_id,
        levels.c.since,
    ).where(levels.c.id.in_(level_ids), levels.c.since.is_not(None), not_banned(levels.c.publisher_id))
    in_packs = (
        select(*(AUTHOR if name == "author" else pack_levels.c[name] for name in Listing._fields))
        .join_from(pack_levels, packs, packs.c.name == pack_levels.c.pack)
        .where(pack_levels.c.level_id.in_(level_ids), IS_PUBLIC)
    )
    every = alone.union_all(in_packs).subquery()
    place = func.row_number().over(partition_by=every.c.level_id, order_by=(every.c.since, every.c.number))
    ranked = select(every, place.label("place")).subquery()
    firsts = select(*list(ranked.c)[:-1]).where(ranked.c.place == 1).order_by(ranked.c.since, ranked.c.number)
    return [Listing(*row) for row in connection.execute(firsts)]


def _insert(connection: Connection, pack: str, listings: Sequence[Listing]) -> None:
    if listings:
        connection.execute(insert(pack_levels), [{"pack": pack, **each._asdict()} for each in listings])
