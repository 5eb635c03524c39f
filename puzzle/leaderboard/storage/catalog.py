"""Reading packs and levels.

The database keeps all that it was given. A server shows the packs that it names, `community` among them, the
published packs that are not withdrawn, removed or banned, and the contests that have opened. A level is shown
while such a pack lists it, unless it is removed or is in a contest that is still to come.
"""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Executable,
    Integer,
    MappingResult,
    RowMapping,
    Select,
    Text,
    and_,
    bindparam,
    case,
    func,
    literal,
    or_,
    select,
    true,
)

from puzzle.engine.solutions.score import Metric
from puzzle.engine.symbols import TILES
from puzzle.engine.wording import printable
from puzzle.leaderboard.storage import contests
from puzzle.leaderboard.storage.contests import COMING_LEVELS, HAS_OPENED, IS_CONTEST, LEVELS_WITH_SECRET_PAR
from puzzle.leaderboard.storage.schema import bests, levels, pack_levels, packs, players
from puzzle.protocol import names
from puzzle.protocol.errors import MovedError, RefusedError, not_found
from puzzle.protocol.shapes import LevelDetail, LevelSummary, LoneLevel, PackSummary, Published

COMMUNITY = "community"
"""The pack that lists every published level."""

IS_HIDDEN = packs.c.is_withdrawn | packs.c.is_removed | packs.c.is_banned
"""Holds for the packs that have no pages, and so no standings until they return."""

IS_PUBLIC = and_(packs.c.key.is_not(None), ~IS_HIDDEN)
"""Holds for the published packs that visitors see."""

AUTHOR = func.coalesce(func.nullif(pack_levels.c.author, ""), packs.c.author)
"""A listed level's own author, or else its pack's."""

_MOST_SEARCHED_WORDS = 8
_IS_SHOWN = ~levels.c.is_removed & levels.c.id.not_in(COMING_LEVELS)
_LISTED = pack_levels.join(levels, (levels.c.id == pack_levels.c.level_id) & _IS_SHOWN)
_PAR = case((levels.c.id.not_in(LEVELS_WITH_SECRET_PAR), pack_levels.c.par)).label("par")
_OF_PACK = select(pack_levels.c.number).select_from(_LISTED).where(pack_levels.c.pack == packs.c.name)
_PACKS = select(
    packs.c.name,
    packs.c.title,
    packs.c.author,
    packs.c.description,
    packs.c.solvers,
    players.c.name.label("publisher"),
    _OF_PACK.with_only_columns(func.count()).scalar_subquery().label("levels"),
).outerjoin_from(packs, players)

_LEVEL_ID = bindparam("level_id", type_=Text)
_in_community = pack_levels.alias()
_FIRST_PUBLISHER = (
    select(_in_community.c.publisher_id)
    .where(_in_community.c.level_id == _LEVEL_ID, _in_community.c.pack == COMMUNITY)
    .scalar_subquery()
)
_earlier, _removed = pack_levels.alias(), levels.alias()
_EARLIER = select(func.count()).where(
    _earlier.c.pack == pack_levels.c.pack, _earlier.c.number <= pack_levels.c.number
)
_EARLIER_REMOVED = _EARLIER.where(
    _earlier.c.level_id.in_(
        select(_removed.c.id).where(_removed.c.is_removed == true()).union_all(COMING_LEVELS)
    )
)
_PLACE = _EARLIER.scalar_subquery() - _EARLIER_REMOVED.scalar_subquery()
_LISTINGS = (
    select(
        levels.c.id,
        pack_levels.c.pack,
        _PLACE.label("number"),
        pack_levels.c.title,
        levels.c.board,
        players.c.name.label("publisher"),
        AUTHOR.label("author"),
        pack_levels.c.tip,
        _PAR,
    )
    .select_from(
        _LISTED.join(packs, packs.c.name == pack_levels.c.pack).outerjoin(
            players, players.c.id == pack_levels.c.publisher_id
        )
    )
    .where(pack_levels.c.level_id == _LEVEL_ID)
)


def find_level(
    connection: Connection, served_packs: Collection[str], level_id: str, pack: str | None = None
) -> LevelDetail | None:
    """Returns a level as `pack` lists it, or else a contest, a served or published pack, or `community`."""
    if not re.fullmatch("[0-9a-f]{16}", level_id):
        return None
    values = {"level_id": level_id, "wanted": printable(pack or "")}
    row = connection.execute(_best_listing(tuple(served_packs)), values).mappings().first()
    return LevelDetail(**{**row, "board": tuple(row["board"].split("\n"))}) if row else None


@lru_cache(maxsize=16)
def _best_listing(served_packs: tuple[str, ...]) -> Executable:
    """Returns `find_level`'s statement, which costs more to build than to run."""
    name = pack_levels.c.pack
    preferences = [
        name == bindparam("wanted"),
        IS_CONTEST,
        *(name == served for served in served_packs if served != COMMUNITY),
        # Only its first publisher's packs speak for a level, so a copy cannot change how it is shown.
        IS_PUBLIC & packs.c.publisher_id.is_not_distinct_from(_FIRST_PUBLISHER),
        name == COMMUNITY,
    ]
    place = case(*((holds, index) for index, holds in enumerate(preferences)), else_=len(preferences))
    is_served = name.in_([literal(each) for each in served_packs])  # plain values are expanded at every run
    shown = _LISTINGS.where(is_served | IS_PUBLIC | HAS_OPENED)
    return shown.order_by(place, pack_levels.c.since, pack_levels.c.number).limit(1)


def level(
    connection: Connection, served_packs: Collection[str], level_id: str, pack: str | None = None
) -> LevelDetail:
    if found := find_level(connection, served_packs, level_id, pack):
        return found
    if edited := find_successor(connection, served_packs, level_id):
        raise MovedError(level_id, edited.id)
    raise not_found("level")


def find_successor(
    connection: Connection, served_packs: Collection[str], level_id: str
) -> LevelDetail | None:
    """Returns the latest level that this one has been edited into, if that is shown."""
    query = select(levels.c.successor_id).where(levels.c.id == printable(level_id), ~levels.c.is_removed)
    successor_id = connection.scalar(query)
    return find_level(connection, served_packs, successor_id) if successor_id else None


def find_current(connection: Connection, served_packs: Collection[str], level_id: str) -> LevelDetail | None:
    """Returns the level that an id leads to."""
    return find_level(connection, served_packs, level_id) or find_successor(
        connection, served_packs, level_id
    )


def earlier_board(connection: Connection, served_packs: Collection[str], level_id: str) -> str:
    """Returns the board that a shown level had under this id."""
    if not find_current(connection, served_packs, level_id):
        raise not_found("level")
    return str(connection.scalar(select(levels.c.board).where(levels.c.id == level_id)))


def neighbours(connection: Connection, pack: str, number: int) -> tuple[str | None, str | None]:
    """Returns the ids of the levels before and after this one in a pack."""
    ids = select(levels.c.id).select_from(_LISTED).where(pack_levels.c.pack == pack)
    one = ids.order_by(pack_levels.c.number).limit(1)
    return connection.scalar(one.offset(number - 2)) if number > 1 else None, connection.scalar(
        one.offset(number)
    )


def pack(connection: Connection, served_packs: Collection[str], name: str) -> PackSummary:
    query = _PACKS if name in served_packs else _PACKS.where(IS_PUBLIC | HAS_OPENED)
    if found := connection.execute(query.where(packs.c.name == printable(name))).mappings().first():
        return PackSummary(**found)
    if coming := contests.find(connection, name):
        raise RefusedError(404, "not_found", f"the levels of this contest are secret until {coming.opens}")
    raise not_found("pack")


def packs_with_levels(connection: Connection, served_packs: Collection[str]) -> list[PackSummary]:
    return [found for name in served_packs if (found := pack(connection, served_packs, name)).levels]


def published(connection: Connection, search: str, limit: int, offset: int) -> Published:
    """Returns a page of the published packs, and of the lone levels, that hold every word of `search`."""
    shown = _PACKS.where(IS_PUBLIC, _OF_PACK.exists()).order_by(packs.c.since.desc())
    total, pack_rows = _found(connection, shown, packs.c.search_text, search, limit, offset)
    alone = (
        select(levels.c.id, levels.c.title, players.c.name.label("publisher"))
        .outerjoin_from(levels, players)
        .where(levels.c.since.is_not(None), _IS_SHOWN, players.c.ban_reason.is_(None))
        .order_by(levels.c.since.desc(), levels.c.id)
    )
    text = levels.c.search_text + " " + func.coalesce(players.c.name_key, "")
    total_levels, level_rows = _found(connection, alone, text, search, limit, offset)
    found_packs = [PackSummary(**row) for row in pack_rows]
    return Published(total, found_packs, total_levels, [LoneLevel(**row) for row in level_rows])


def _found(
    connection: Connection,
    shown: Select[*tuple[Any, ...]],
    text: ColumnElement[str],
    search: str,
    limit: int,
    offset: int,
) -> tuple[int, Sequence[RowMapping]]:
    words = names.name_key(search[: names.LONGEST_TITLE]).split()[:_MOST_SEARCHED_WORDS]
    found = shown.where(*(text.contains(word, autoescape=True) for word in words))
    total = connection.execute(found.with_only_columns(func.count()).order_by(None)).scalar_one()
    return total, connection.execute(found.limit(limit).offset(offset)).mappings().all()


def kept_packs(connection: Connection) -> list[str]:
    """Returns the names of the packs that any server has been given, served now or not."""
    given = select(packs.c.name).where(packs.c.key.is_(None), packs.c.name != COMMUNITY, ~IS_CONTEST)
    return list(connection.scalars(given.order_by(packs.c.name)))


def levels_of(connection: Connection, name: str, limit: int, offset: int = 0) -> list[LevelSummary]:
    fewest_moves = (
        select(func.min(bests.c.major)).where(
            bests.c.level_id == levels.c.id, bests.c.metric == Metric.MOVES.value
        )
    ).scalar_subquery()
    query = (
        select(
            pack_levels.c.title,
            _PAR,
            levels.c.id,
            levels.c.solvers,
            fewest_moves.label("fewest_moves"),
        )
        .select_from(_LISTED)
        .where(pack_levels.c.pack == name)
        .order_by(pack_levels.c.number)
    )
    rows = connection.execute(query.limit(limit).offset(offset)).mappings()
    return [LevelSummary(number, **row) for number, row in enumerate(rows, offset + 1)]


def pars_and_bests(
    connection: Connection, name: str, player_id: int | None, limit: int
) -> list[tuple[str, int | None, int | None]]:
    """Returns each level of a pack as its id, its par and the fewest moves that a player has ranked."""
    query = (
        select(levels.c.id, _PAR, bests.c.major)
        .select_from(_LISTED.outerjoin(bests, _is_best_of(player_id)))
        .where(pack_levels.c.pack == name)
        .order_by(pack_levels.c.number)
    )
    return [(level_id, par, moves) for level_id, par, moves in connection.execute(query.limit(limit))]


def bests_among(connection: Connection, level_ids: list[str], player_id: int | None) -> dict[str, int | None]:
    """Returns those of the levels that are shown, each with the fewest moves that a player has ranked."""
    query = select(levels.c.id, bests.c.major).outerjoin_from(levels, bests, _is_best_of(player_id))
    return dict(connection.execute(query.where(levels.c.id.in_(level_ids), _IS_SHOWN)).all())


def _is_best_of(player_id: int | None) -> ColumnElement[bool]:
    player = bindparam("player", player_id, Integer)  # for `IS NULL`, SQLite would read every best
    return and_(
        bests.c.player_id == player, bests.c.level_id == levels.c.id, bests.c.metric == Metric.MOVES.value
    )


def count_with_tiles(connection: Connection, name: str) -> int:
    """Returns how many of a pack's levels have spikes, switches or drawbridges."""
    has_tile = or_(*(levels.c.board.contains(tile, autoescape=True) for tile in TILES))
    query = select(func.count()).select_from(_LISTED).where(pack_levels.c.pack == name, has_tile)
    return connection.execute(query).scalar_one()


def boards_of(connection: Connection, name: str, offset: int) -> MappingResult:
    """Returns a pack's boards with all that it says of them. They are fetched as they are read."""
    query = (
        select(*pack_levels.c["title", "author", "tip"], _PAR, levels.c.id, levels.c.board)
        .select_from(_LISTED)
        .where(pack_levels.c.pack == name)
        .order_by(pack_levels.c.number)
    )
    return connection.execute(query.offset(offset).execution_options(yield_per=200)).mappings()
