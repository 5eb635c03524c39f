"""A shared pack's log of edits, and the snapshot that saves replaying most of it.

The snapshot is rewritten once replaying the edits after it costs about as much as reading it. So opening a
pack takes a time that follows its size, not its history, and an edit's share of the rewriting is constant.
"""

import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import msgspec
from sqlalchemy import Connection, bindparam, func, insert, select, update

from puzzle.editor.applying import applied
from puzzle.editor.delta import Delta, Numbered, Proposal, level_of
from puzzle.editor.document import PackDraft
from puzzle.engine.errors import PuzzleError
from puzzle.leaderboard.errors import RefusedError
from puzzle.leaderboard.sharing import limits
from puzzle.leaderboard.sharing.messages import PastEdit, Snapshot
from puzzle.leaderboard.sharing.ordering import growth, put_in_order
from puzzle.leaderboard.storage import shared_packs
from puzzle.leaderboard.storage.schema import shared_edits, shared_snapshots
from puzzle.leaderboard.storage.schema import shared_packs as heads
from puzzle.leaderboard.storage.shared_packs import Head

_RECENT_EDITS = 100
_PAGE_EDITS, _PAGE_BYTES = 500, 1 << 20
# Costs, in bytes of snapshot that could be read in the same time.
_COST_OF_A_CHANGE, _COST_OF_A_BYTE, _LEAST_COST_SAVED = 2_000, 10, 100_000

_EDITS = msgspec.json.Decoder(Numbered)
_OF_PACK = shared_edits.c.pack == bindparam("pack")
_AFTER = shared_edits.c.number > bindparam("after")
_MESSAGES = (
    select(shared_edits.c.number, shared_edits.c.message)
    .where(_OF_PACK, _AFTER)
    .order_by(shared_edits.c.number)
)
_NUMBER_OF = select(shared_edits.c.number).where(_OF_PACK, shared_edits.c.key == bindparam("key"))
_ADD_EDIT = insert(shared_edits)
_MOVE_HEAD = update(heads).where(heads.c.id == bindparam("pack"))

Messages = dict[int, bytes]
"""Edits as they are sent, by number."""


class State(NamedTuple):
    """A pack after edit `number`. `replay_cost` is that of the edits since its snapshot."""

    number: int
    document: PackDraft
    size: int
    replay_cost: int = 0

    def after(self, edit: Numbered, message: bytes, document: PackDraft) -> "State":
        cost = _COST_OF_A_CHANGE * max(len(edit.delta), 1) + _COST_OF_A_BYTE * len(message)
        size = self.size + growth(self.document, document, edit.delta)
        return State(edit.number, document, size, self.replay_cost + cost)


class Offer(NamedTuple):
    """A proposal, with its author's key and name."""

    author: str
    name: str
    proposal: Proposal


def snapshot(connection: Connection, head: Head) -> Snapshot:
    state, _ = catch_up(connection, head, None)
    summaries = connection.scalars(
        select(shared_edits.c.summary).where(_OF_PACK, _AFTER).order_by(shared_edits.c.number),
        {"pack": head.id, "after": head.number - _RECENT_EDITS},
    )
    recent = [msgspec.json.decode(each, type=PastEdit) for each in summaries if each]
    return Snapshot(state.number, state.document, recent)


def catch_up(connection: Connection, head: Head, state: State | None) -> tuple[State, Messages]:
    """Returns the pack as it stands, going on from `state` if that is recent, and the edits replayed."""
    if state and state.number > head.number:
        raise gone_back()
    if not state or state.number < head.snapshot_number:
        stored = connection.execute(select(shared_snapshots).where(shared_snapshots.c.pack == head.id)).one()
        state = State(head.snapshot_number, msgspec.json.decode(stored.document, type=PackDraft), stored.size)
    messages: Messages = {}
    if state.number < head.number:
        for number, message in connection.execute(_MESSAGES, {"pack": head.id, "after": state.number}):
            edit, messages[number] = _EDITS.decode(message), message
            state = state.after(edit, message, applied(state.document, edit.delta))
    return state, messages


def append(
    connection: Connection, pack: str, state: State | None, offers: Sequence[Offer]
) -> tuple[State, Messages]:
    """Numbers and stores each offer that is new. Returns what `catch_up` does, with those included."""
    head = shared_packs.by_id(connection, pack, locked=True)
    if head.history_bytes >= limits.HISTORY_BYTES:
        cause = f"this shared pack's history has reached its limit of {limits.HISTORY_BYTES >> 20} MiB"
        raise RefusedError(413, "limit", f"{cause}: save a copy, and share that")
    state, messages = catch_up(connection, head, state)
    history_bytes, snapshot_number = head.history_bytes, head.snapshot_number
    for author, name, proposal in offers:
        if number_of(connection, pack, proposal.key):
            continue
        unseen = _unseen(connection, pack, author, min(proposal.seen or 0, state.number))
        document, edit = put_in_order(
            state.document, state.number + 1, name, proposal, unseen, limits.PACK_BYTES - state.size
        )
        message = messages[edit.number] = msgspec.json.encode(edit)
        summary = PastEdit(name, edit.label, level_of(edit.delta))
        row = {"pack": pack, "number": edit.number, "key": edit.key, "author": author, "message": message}
        row |= {
            "bytes_before": history_bytes,
            "summary": msgspec.json.encode(summary) if edit.delta else None,
        }
        connection.execute(_ADD_EDIT, row)
        state, history_bytes = state.after(edit, message, document), history_bytes + len(message)
    if state.replay_cost >= max(state.size, _LEAST_COST_SAVED):
        values = {"size": state.size, "document": msgspec.json.encode(state.document)}
        connection.execute(update(shared_snapshots).where(shared_snapshots.c.pack == pack).values(values))
        state, snapshot_number = state._replace(replay_cost=0), state.number
    moved = {"number": state.number, "snapshot_number": snapshot_number, "history_bytes": history_bytes}
    connection.execute(_MOVE_HEAD, {"pack": pack, "used_at": int(time.time()), **moved})
    return state, messages


def page(connection: Connection, pack: str, after: int) -> Messages:
    """Returns the next few edits after a number, of a bounded size."""
    shared_packs.by_id(connection, pack)
    values = {"pack": pack, "after": after}
    first = select(shared_edits.c.bytes_before).where(_OF_PACK, shared_edits.c.number == after + 1)
    is_in_page = (
        shared_edits.c.number <= after + _PAGE_EDITS,
        shared_edits.c.bytes_before < (connection.scalar(first, values) or 0) + _PAGE_BYTES,
    )
    return {row.number: row.message for row in connection.execute(_MESSAGES.where(*is_in_page), values)}


def number_of(connection: Connection, pack: str, key: str) -> int | None:
    number: int | None = connection.scalar(_NUMBER_OF, {"pack": pack, "key": key})
    return number


def gone_back() -> RefusedError:
    return RefusedError(503, "unavailable", "the server's database has gone back to an earlier time")


def _unseen(connection: Connection, pack: str, author: str, seen: int) -> Iterator[Delta]:
    values, is_anothers = {"pack": pack, "after": seen}, shared_edits.c.author != author
    total = select(func.sum(func.length(shared_edits.c.message))).where(_OF_PACK, _AFTER, is_anothers)
    if (connection.scalar(total, values) or 0) > limits.UNSEEN_BYTES:
        raise PuzzleError("others changed too much while it was on its way")
    for _, message in connection.execute(_MESSAGES.where(is_anothers), values).all():
        yield _EDITS.decode(message).delta
