"""Adding, changing and cancelling contests. Each needs a transaction that writes alone."""

import re
from dataclasses import replace
from typing import Any

from sqlalchemy import Connection, Row, delete, insert, select, update

from puzzle.engine.errors import UserError
from puzzle.engine.level import Level
from puzzle.engine.solutions.score import Metric
from puzzle.engine.wording import printable
from puzzle.formats.pack import Pack
from puzzle.leaderboard import clock
from puzzle.leaderboard.storage import listings
from puzzle.leaderboard.storage.accounts import BANNED
from puzzle.leaderboard.storage.catalog import COMMUNITY
from puzzle.leaderboard.storage.contests import CONTESTS, read
from puzzle.leaderboard.storage.schema import contests, levels, pack_levels, packs, proofs, solutions
from puzzle.library.packs import CAMPAIGN
from puzzle.protocol import names
from puzzle.protocol.errors import not_found
from puzzle.protocol.links import DAILY_PREFIX
from puzzle.protocol.shapes import Contest, ContestState
from puzzle.verifying.spoilers import without_moves

_LONGEST_NAME = 40


def add(
    connection: Connection,
    name: str,
    pack: Pack,
    *,
    opens: str,
    closes: str,
    by: Metric = Metric.MOVES,
    season: str | None = None,
    day: str | None = None,
) -> Contest:
    """Stores a contest. Its boards cannot be changed later, so each must be playable and new."""
    _require_free_name(connection, name, is_daily=bool(day))
    _require_times(opens, closes)
    _require_new_boards(connection, pack)
    listings.store_own_pack(connection, name, replace(pack, title=pack.title or name))
    row = {"opens": opens, "closes": closes, "metric": by.value, "season": _season(season), "day": day}
    connection.execute(insert(contests).values(pack=name, revision=0, **row))
    return _stored(connection, name)


def change(
    connection: Connection,
    name: str,
    *,
    title: str | None = None,
    description: str | None = None,
    opens: str | None = None,
    closes: str | None = None,
    by: Metric | None = None,
    season: str | None = None,
) -> Contest:
    """Changes what is given of a contest that has not closed. An empty `season` means none."""
    old = _stored(connection, name)
    if old.state is ContestState.CLOSED:
        raise UserError(f"{name} closed at {old.closes}, so it can no longer be changed")
    if old.state is ContestState.OPEN and (opens not in (None, old.opens) or by not in (None, old.by)):
        raise UserError(
            f"{name} opened at {old.opens}, so that time and its scoring can no longer be changed"
        )
    terms = {"opens": opens or old.opens, "closes": closes or old.closes}
    _require_times(**terms)
    scoring = {"metric": (by or old.by).value, "season": old.season if season is None else _season(season)}
    connection.execute(update(contests).where(contests.c.pack == name).values(**terms, **scoring))

    texts = {}
    if title is not None:
        texts["title"] = names.clean(title, "title", names.LONGEST_TITLE)
    if description is not None:
        texts["description"] = names.clean_description(description)
    if texts:
        rows = connection.scalars(select(levels.c.board).join(pack_levels).where(pack_levels.c.pack == name))
        boards = [Level.from_text(board) for board in rows]
        shown = {field: without_moves(text, boards) for field, text in texts.items()}
        connection.execute(update(packs).where(packs.c.name == name).values(shown))
    return _stored(connection, name)


def cancel(connection: Connection, name: str) -> bool:
    """Deletes a contest that nobody has seen, or else hides it. Returns whether it can be brought back."""
    has_opened = _stored(connection, name).state is not ContestState.COMING
    if has_opened:
        connection.execute(update(packs).where(packs.c.name == name).values(is_removed=True))
    else:
        for column in (contests.c.pack, pack_levels.c.pack, packs.c.name):
            connection.execute(delete(column.table).where(column == name))
    return has_opened


def bring_back(connection: Connection, name: str) -> None:
    _stored(connection, name)
    connection.execute(update(packs).where(packs.c.name == name).values(is_removed=False))


def every(connection: Connection) -> list[tuple[Contest, bool]]:
    """Returns the operator's contests in the order that they open, each with whether it is cancelled."""
    cancelled = set(connection.scalars(select(packs.c.name).join(contests).where(packs.c.is_removed)))
    query = CONTESTS.where(contests.c.day.is_(None)).order_by(contests.c.opens, packs.c.name)
    return [(each, each.name in cancelled) for each in read(connection, query)]


def has_contest(connection: Connection, name: str) -> bool:
    return connection.scalar(select(contests.c.pack).where(contests.c.pack == name)) is not None


def _stored(connection: Connection, name: str) -> Contest:
    if found := read(connection, CONTESTS.where(packs.c.name == printable(name))):
        return found[0]
    raise not_found("contest")


def _season(name: str | None) -> str | None:
    if name:
        _require_plain(name, "season")
    return name or None


def _require_plain(name: str, what: str) -> None:
    if not re.fullmatch(rf"[^\W_][\w-]{{0,{_LONGEST_NAME - 1}}}", name):
        raise UserError(
            f"a {what}'s name is part of its address, so give it up to {_LONGEST_NAME} letters, digits and "
            f"hyphens, such as {names.slug(name) or 'spring'}"
        )


def _require_free_name(connection: Connection, name: str, *, is_daily: bool) -> None:
    _require_plain(name, "contest")
    if name.startswith(DAILY_PREFIX) and not is_daily:
        raise UserError(f"names that start with {DAILY_PREFIX} are kept for the daily levels")
    if name in (COMMUNITY, *CAMPAIGN) or connection.scalar(select(packs.c.name).where(packs.c.name == name)):
        raise UserError(f"there is already a contest or a pack named {name}")


def _require_times(opens: str, closes: str) -> None:
    if closes <= opens:
        raise UserError(f"it would close at {closes}, which is not after it opens at {opens}")
    if closes <= (now := clock.now()):
        raise UserError(f"it would close at {closes}, and it is already {now}")


def _require_new_boards(connection: Connection, pack: Pack) -> None:
    numbers: dict[str, int] = {}
    for entry in pack.entries:
        if not entry.level:
            raise UserError(f"level {entry.number} cannot be played: {'; '.join(entry.problems)}")
        if (first := numbers.setdefault(entry.level.id, entry.number)) != entry.number:
            raise UserError(f"level {entry.number} has the same board as level {first}")
        if cause := _why_known(connection, entry.level.id):
            raise UserError(f"level {entry.number} cannot go into a contest: {cause}")


def _why_known(connection: Connection, level_id: str) -> str | None:
    holders = select(pack_levels.c.pack, pack_levels.c.since).where(pack_levels.c.level_id == level_id)
    if other := connection.scalar(holders.join(contests, contests.c.pack == pack_levels.c.pack)):
        return f"its board is in the contest {other}"
    level: Row[Any] | None = connection.execute(select(levels).where(levels.c.id == level_id)).first()
    if level and level.is_removed:
        return "the operator has removed it"
    is_published = connection.scalar(holders.where(pack_levels.c.since.is_not(None)))
    is_proved = connection.scalar(select(proofs.c.moves).where(proofs.c.level_id == level_id))
    of_banned = select(solutions.c.id).where(
        solutions.c.player_id.in_(BANNED), solutions.c.level_id == level_id
    )
    if level and (
        level.solvers
        or connection.scalar(of_banned)
        or level.owner_id
        or level.since
        or is_published
        or is_proved
    ):
        return "its board already has solutions on this server"
    return None
