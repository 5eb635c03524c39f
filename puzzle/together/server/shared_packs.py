"""A shared pack's life: its secrets, its start, and its end by its sharer or by lying idle."""

import time
from collections.abc import Collection
from enum import StrEnum
from typing import NamedTuple

import msgspec
from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from puzzle.editor.document import PackDraft, new_key
from puzzle.leaderboard.features import Feature
from puzzle.leaderboard.storage import closed_features
from puzzle.leaderboard.storage.accounts import hash_of, new_token
from puzzle.leaderboard.storage.database import Database
from puzzle.leaderboard.storage.schema import shared_edits, shared_packs, shared_snapshots
from puzzle.protocol.errors import RefusedError
from puzzle.together import limits
from puzzle.together.messages import Opened
from puzzle.together.ordering import size_of

_DAY = 24 * 3600
_IDLE_SECONDS = limits.IDLE_DAYS * _DAY
_EDITS_DELETED_AT_ONCE = 2_000


class Ending(StrEnum):
    """Why a pack is no longer shared."""

    ENDED = "ended"
    EXPIRED = "expired"


_CAUSES = {
    Ending.ENDED: "the sharer has ended the sharing",
    Ending.EXPIRED: f"the shared pack was deleted, since nobody opened it for {limits.IDLE_DAYS} days",
}


class Head(NamedTuple):
    """How far a shared pack has got."""

    id: str
    number: int
    snapshot_number: int
    history_bytes: int
    used_at: int
    ending: str | None


_HEADS = select(*(shared_packs.c[name] for name in Head._fields))
_BY_ID = _HEADS.where(shared_packs.c.id == bindparam("value"))
_BY_ID_LOCKED = _BY_ID.with_for_update()
_BY_SECRET = _HEADS.where(shared_packs.c.secret_hash == bindparam("value"))


def create(connection: Connection, document: PackDraft) -> Opened:
    opened, pack = Opened(new_token(), new_token()), new_key()
    connection.execute(
        insert(shared_packs).values(
            id=pack,
            secret_hash=hash_of(opened.secret),
            sharers_hash=hash_of(opened.sharers_secret),
            number=0,
            snapshot_number=0,
            history_bytes=0,
            used_at=int(time.time()),
        )
    )
    snapshot = {"pack": pack, "size": size_of(document), "document": msgspec.json.encode(document)}
    connection.execute(insert(shared_snapshots), snapshot)
    return opened


def by_secret(connection: Connection, secret: str) -> Head:
    """Returns the pack that a link leads to. Raises `RefusedError` if it cannot be used."""
    closed_features.require_open(connection, Feature.SHARING)
    row = connection.execute(_BY_SECRET, {"value": hash_of(secret)}).first()
    return _usable(Head(*row) if row else None)


def by_id(connection: Connection, pack: str, *, locked: bool = False) -> Head:
    """Does what `by_secret` does. A `locked` pack has no other writer until the transaction ends."""
    closed_features.require_open(connection, Feature.SHARING)
    row = connection.execute(_BY_ID_LOCKED if locked else _BY_ID, {"value": pack}).first()
    return _usable(Head(*row) if row else None)


def usable_among(connection: Connection, packs: Collection[str]) -> dict[str, Head]:
    if not closed_features.is_open(connection, Feature.SHARING):
        return {}
    rows = connection.execute(_HEADS.where(shared_packs.c.id.in_(packs), shared_packs.c.ending.is_(None)))
    return {row.id: Head(*row) for row in rows}


def mark_used(connection: Connection, pack: str) -> None:
    connection.execute(update(shared_packs).where(shared_packs.c.id == pack).values(used_at=int(time.time())))


def end(database: Database, sharers_secret: str) -> str:
    """Ends a pack's sharing, and returns its id. Doing it again changes nothing."""
    with database.reading() as connection:
        is_theirs = shared_packs.c.sharers_hash == hash_of(sharers_secret)
        pack: str | None = connection.scalar(select(shared_packs.c.id).where(is_theirs))
    if not pack:
        raise RefusedError(401, "unauthorized", "this server has no pack that was shared with that secret")
    with database.writing() as connection:
        connection.execute(
            update(shared_packs)
            .where(is_theirs, shared_packs.c.ending.is_(None))
            .values(ending=Ending.ENDED.value, used_at=int(time.time()))
        )
    return pack


def sweep(database: Database) -> None:
    """Ends idle packs, deletes the contents of all that have ended, and in time forgets their links."""
    now = int(time.time())
    is_idle, has_ended = shared_packs.c.used_at < now - _IDLE_SECONDS, shared_packs.c.ending.is_not(None)
    has_contents = shared_packs.c.id.in_(select(shared_snapshots.c.pack))
    with database.writing(alone=True) as connection:
        # Time in which nobody shares counts as a day, or a holiday or an old backup would end every pack.
        last_used = connection.scalar(select(func.max(shared_packs.c.used_at)).where(~has_ended)) or now
        if (pause := now - _DAY - last_used) > 0:
            connection.execute(
                update(shared_packs).where(~has_ended).values(used_at=shared_packs.c.used_at + pause)
            )
        connection.execute(delete(shared_packs).where(is_idle, has_ended, ~has_contents))
        expired = {"ending": Ending.EXPIRED.value, "used_at": now}
        connection.execute(update(shared_packs).where(is_idle, ~has_ended).values(expired))
        packs = connection.scalars(select(shared_packs.c.id).where(has_ended, has_contents)).all()
    for pack in packs:
        delete_contents(database, pack)


def delete_contents(database: Database, pack: str) -> None:
    """Deletes an ended pack a little at a time, so that other writers get their turns."""
    is_its = shared_edits.c.pack == pack
    while True:
        with database.writing() as connection:
            first = connection.scalar(select(func.min(shared_edits.c.number)).where(is_its))
            if first is None:  # the snapshot goes last, since `sweep` finds unfinished work by it
                connection.execute(delete(shared_snapshots).where(shared_snapshots.c.pack == pack))
                return
            is_early = shared_edits.c.number < first + _EDITS_DELETED_AT_ONCE
            connection.execute(delete(shared_edits).where(is_its, is_early))


def _usable(head: Head | None) -> Head:
    if not head:
        cause = "this server has no shared pack with that link: it is incomplete, or it ended long ago"
        raise RefusedError(401, "unauthorized", cause)
    if head.ending:
        raise RefusedError(410, head.ending, _CAUSES[Ending(head.ending)])
    return head
