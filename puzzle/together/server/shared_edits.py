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
from puzzle.editor.delta import Delta, Numbered, Proposal, Stamp, level_of
from puzzle.editor.document import PackDraft, new_key
from puzzle.engine.errors import PuzzleError
from puzzle.leaderboard.storage.schema import shared_edits, shared_snapshots
from puzzle.leaderboard.storage.schema import shared_packs as heads
from puzzle.protocol.errors import RefusedError
from puzzle.together import limits
from puzzle.together.messages import PastEdit, Snapshot
from puzzle.together.ordering import growth, lost_edits, put_in_order, require_shareable
from puzzle.together.server import shared_packs
from puzzle.together.server.shared_packs import Head

ROW_BYTES = 400
"""What storing an edit costs besides its message."""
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
    stamp: Stamp = Stamp()

    def after(self, edit: Numbered, message: bytes, document: PackDraft) -> "State":
        cost = _COST_OF_A_CHANGE * max(len(edit.delta), 1) + _COST_OF_A_BYTE * len(message)
        size = self.size + growth(self.document, document, edit.delta)
        return State(edit.number, document, size, self.replay_cost + cost, edit.stamp)


class Offer(NamedTuple):
    """A proposal, or the pack as an author holds it after the server lost edits, with their key and name."""

    author: str
    name: str
    proposal: Proposal | Snapshot


def snapshot(connection: Connection, head: Head) -> Snapshot:
    state, _ = catch_up(connection, head, None)
    summaries = connection.scalars(
        select(shared_edits.c.summary).where(_OF_PACK, _AFTER).order_by(shared_edits.c.number),
        {"pack": head.id, "after": head.number - _RECENT_EDITS},
    )
    recent = [msgspec.json.decode(each, type=PastEdit) for each in summaries if each]
    return Snapshot(state.number, state.document, recent, state.stamp)


def catch_up(connection: Connection, head: Head, state: State | None) -> tuple[State, Messages]:
    """Returns the pack as it stands, going on from `state` if that is recent, and the edits replayed."""
    if state and state.stamp.key and number_of(connection, head.id, state.stamp.key) != state.number:
        raise gone_back()
    if not state or state.number < head.snapshot_number:
        stored = connection.execute(select(shared_snapshots).where(shared_snapshots.c.pack == head.id)).one()
        last = connection.execute(
            _MESSAGES.limit(1), {"pack": head.id, "after": head.snapshot_number - 1}
        ).first()
        stamp = _EDITS.decode(last.message).stamp if last and head.snapshot_number else Stamp()
        document = msgspec.json.decode(stored.document, type=PackDraft)
        state = State(head.snapshot_number, document, stored.size, stamp=stamp)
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
        if isinstance(proposal, Snapshot):
            document, edit = _bring_back(connection, pack, state, name, proposal)
        elif number_of(connection, pack, proposal.key):
            continue
        else:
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


def last_problem(connection: Connection, pack: str, author: str, after: int) -> str:
    """Returns why an author's last edit after this number was refused, if it was."""
    theirs = _MESSAGES.where(shared_edits.c.author == author)
    rows = connection.execute(theirs, {"pack": pack, "after": after}).all()
    return _EDITS.decode(rows[-1].message).problem if rows else ""


def gone_back() -> RefusedError:
    return RefusedError(503, "unavailable", "the server's database has gone back to an earlier time")


def _bring_back(
    connection: Connection, pack: str, state: State, name: str, held: Snapshot
) -> tuple[PackDraft, Numbered]:
    """Does what `put_in_order` does, for the edits that an author holds and the log lacks."""
    now, problem = time.time(), ""
    as_of = min(held.stamp.time, now)
    try:
        delta = lost_edits(state.document, held.document, _newer(connection, pack, state.number, as_of))
        require_shareable(document := applied(state.document, delta))
    except PuzzleError as error:
        document, delta, problem = state.document, (), str(error)
    label = "Bring back lost edits"
    return document, Numbered(state.number + 1, new_key(), name, label, delta, problem, now, as_of)


def _newer(connection: Connection, pack: str, last: int, as_of: float) -> Iterator[Delta]:
    """Yields what was edited after this time. Older work that someone has brought back does not count."""
    spare_bytes = limits.UNSEEN_BYTES_AFTER_A_LOSS
    for number in range(last, 0, -1):
        message = connection.execute(_MESSAGES.limit(1), {"pack": pack, "after": number - 1}).one().message
        if (edit := _EDITS.decode(message)).time <= as_of:
            return
        if (spare_bytes := spare_bytes - len(message) - ROW_BYTES) < 0:
            raise PuzzleError("others have changed too much since")
        if edit.as_of is None or edit.as_of >= as_of:
            yield edit.delta


def _unseen(connection: Connection, pack: str, author: str, seen: int) -> Iterator[Delta]:
    values, is_anothers = {"pack": pack, "after": seen}, shared_edits.c.author != author
    total = select(func.sum(func.length(shared_edits.c.message))).where(_OF_PACK, _AFTER, is_anothers)
    if (connection.scalar(total, values) or 0) > limits.UNSEEN_BYTES:
        raise PuzzleError("others changed too much while it was on its way")
    for _, message in connection.execute(_MESSAGES.where(is_anothers), values).all():
        yield _EDITS.decode(message).delta
