"""What an edit is made of, as it is undone, stored and sent.

A delta is a tuple of changes. Each names its level by key, and its cells by coordinates that do not move when
the canvas grows or turns, so it means the same whatever others have done meanwhile. Decoding refuses a
malformed one.
"""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta, Struct, convert

from puzzle.editor.document import Attachment, LevelDraft, MultilineText, PackDraft, properties_of
from puzzle.engine.limits import MAX_SIDE
from puzzle.engine.move import Cell
from puzzle.engine.symbols import PLAYERS
from puzzle.engine.wording import printable

_FARTHEST = 5_000

Key = Annotated[str, Meta(pattern=r"^[0-9a-f]{16}\Z")]
Coordinate = Annotated[int, Meta(ge=-_FARTHEST, le=_FARTHEST)]
Index = Annotated[int, Meta(ge=0, le=1_000_000)]
TurnNumber = Annotated[int, Meta(ge=0, le=7)]
Run = tuple[Coordinate, Coordinate, Annotated[str, Meta(min_length=1, max_length=MAX_SIDE)]]
"""A cell's x and y, and the symbols from there to the right."""
Edge = Literal["left", "top", "right", "bottom"]
EDGES: tuple[Edge, ...] = ("left", "top", "right", "bottom")


class _Change(Struct, tag=True, array_like=True, frozen=True, forbid_unknown_fields=True):
    """One part of a delta. As JSON it is a list: its tag, by default its class's name, and its fields."""


class SetProperty(_Change, frozen=True):
    """Sets a property of a level, or with no level of the pack."""

    level: Key | None
    name: str
    value: str | None


class Paint(_Change, frozen=True):
    """Sets cells, and moves edges of the canvas. The canvas always holds all that is drawn."""

    level: Key
    runs: tuple[Run, ...]
    edges: dict[Edge, Coordinate]


class Turn(_Change, frozen=True):
    """Rotates or mirrors a level, by giving its new `turn`."""

    level: Key
    turn: TurnNumber


class Attach(_Change, frozen=True):
    """Adds a solution or a saved game to a level."""

    level: Key
    index: Index
    attachment: Attachment


class Detach(_Change, frozen=True):
    """Takes an attachment from a level. `index` only tells equal ones apart."""

    level: Key
    index: Index
    attachment: Attachment


class Add(_Change, frozen=True):
    """Puts a new level after another, or with no other at the start."""

    draft: LevelDraft
    after: Key | None

    @property
    def level(self) -> str:
        return self.draft.key


class Reorder(_Change, frozen=True, tag="Move"):
    """Puts a level after another. Recovery files and servers hold its tag."""

    level: Key
    after: Key | None


class Remove(_Change, frozen=True):
    """Hides a level."""

    level: Key


class Restore(_Change, frozen=True):
    """Shows a removed level again, after another."""

    level: Key
    after: Key | None


Change = SetProperty | Paint | Turn | Attach | Detach | Add | Reorder | Remove | Restore
Delta = tuple[Change, ...]


class Proposal(Struct, frozen=True, tag=True, forbid_unknown_fields=True):
    """An edit, an undo or a redo that waits for its place in the order. Its key makes a repeat harmless.

    An undo or a redo has `seen`, the number of the last edit that its author knew of. It must leave alone
    what others have changed since.
    """

    key: Key
    label: Annotated[str, Meta(max_length=200)]
    delta: Delta
    seen: Annotated[int, Meta(ge=0, le=2**31 - 1)] | None = None


class Numbered(Struct, frozen=True, tag=True):
    """A proposal in its place in the order. If it could not be applied, it has a `problem` and no changes.

    `time` is the server's. An edit that brings back what the server had lost has `as_of`, the time of that.
    """

    number: int
    key: Key
    name: str
    label: str
    delta: Delta
    problem: str = ""
    time: float = 0
    as_of: float | None = None

    @property
    def stamp(self) -> "Stamp":
        return Stamp(self.key, self.time)


class Stamp(Struct, frozen=True):
    """An edit's key and time. After a backup is restored, its number alone may be another edit's."""

    key: Key | None = None
    time: float = 0


def level_of(delta: Delta) -> str | None:
    """Returns the key of the first level that a delta changes, if it changes any."""
    return next((change.level for change in delta if change.level), None)


def is_near(cell: Cell) -> bool:
    """Whether a cell's coordinates are small enough to be sent."""
    return max(map(abs, cell)) <= _FARTHEST


def places_player(runs: Iterable[Run]) -> bool:
    return any(player in symbols for _, _, symbols in runs for player in PLAYERS)


def cells_of(runs: Iterable[Run]) -> dict[Cell, str]:
    return {(x, y): symbol for left, y, symbols in runs for x, symbol in enumerate(symbols, left)}


def check_delta(delta: Delta) -> None:
    """Raises `ValueError` for what is of the right types, but could come from no editor."""
    for change in delta:
        match change:
            case SetProperty(level, name, value):
                _check_property(LevelDraft if level else PackDraft, name, value)
            case Paint(_, runs):
                _check_line("".join(symbols for _, _, symbols in runs))
            case Attach(_, _, attachment):
                _check_attachment(attachment)
            case Add(draft):
                _check_level(draft)


def check_document(document: PackDraft) -> None:
    """Raises `ValueError` for a document that no editor could have made."""
    drafts = [*document.levels, *(each.draft for each in document.removed.values())]
    if not document.levels or len({*document.indexes, *document.removed}) != len(drafts):
        raise ValueError("a pack needs at least one level, and a key of its own for each")
    if any(key != each.draft.key for key, each in document.removed.items()):
        raise ValueError("a removed level is under another's key")
    for which in properties_of(PackDraft):
        _check_property(PackDraft, which.name, getattr(document, which.name))
    for number, draft in enumerate(drafts, 1):
        try:
            _check_level(draft)
        except ValueError as error:
            raise ValueError(f"level {number}: {error}") from None


def _check_level(draft: LevelDraft) -> None:
    convert(draft.key, Key)
    convert(draft.turn, TurnNumber)
    convert((draft.left, draft.top), tuple[Coordinate, Coordinate])
    is_rectangle = len(set(map(len, draft.rows))) == 1
    if not (is_rectangle and 0 < draft.width <= MAX_SIDE and draft.height <= MAX_SIDE):
        raise ValueError(f"a board is a rectangle of 1 to {MAX_SIDE} cells each way")
    _check_line("".join(draft.rows))
    for which in properties_of(LevelDraft):
        _check_property(LevelDraft, which.name, getattr(draft, which.name))
    for attachment in draft.attachments:
        _check_attachment(attachment)


def _check_attachment(attachment: Attachment) -> None:
    _check_line(attachment.title + (attachment.text + attachment.notes).replace("\n", ""))


def _check_property(kind: type, name: str, value: str | None) -> None:
    which = next((each for each in properties_of(kind) if each.name == name), None)
    if not which or (value is None and not which.can_inherit):
        raise ValueError("that is no property, or no value for it")
    _check_line((value or "").replace("\n", "") if which.type is MultilineText else value or "")


def _check_line(text: str) -> None:
    if printable(text) != text.replace("\t", " "):
        raise ValueError("a text holds a control code")
