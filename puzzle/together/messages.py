"""What an editor and a server say to each other about a shared pack, as JSON."""

from typing import Annotated

from msgspec import Meta, Struct

from puzzle.editor.delta import Coordinate, Key, Numbered, Proposal, Stamp
from puzzle.editor.document import PackDraft

Name = Annotated[str, Meta(min_length=1, max_length=200)]
Number = Annotated[int, Meta(ge=0, le=2**31 - 1)]

POINTER_SECONDS = 5
"""An editor repeats its `Pointer` this often, so that an author who is silent for far longer has gone."""


class Opened(Struct):
    """The answer to sharing a pack. `secret` lets anyone edit it, and `sharers_secret` ends the sharing."""

    secret: str
    sharers_secret: str


class PastEdit(Struct):
    """Who made an edit, and to which level."""

    name: str
    label: str
    level: Key | None


class Snapshot(Struct, tag=True):
    """A shared pack after edit `number`, and the last few edits up to that, oldest first."""

    number: Number
    document: PackDraft
    recent: list[PastEdit]
    stamp: Stamp = Stamp()


class Hello(Struct, tag=True, forbid_unknown_fields=True):
    """An editor's first message. `author` is a key that it made up, and it has all edits up to `seen`.

    `seen_key` is the key of that edit, if known. After a backup is restored, another may have its number.
    """

    author: Key
    name: Name
    seen: Number
    seen_key: Key | None = None


class Pointer(Struct, tag=True, frozen=True, forbid_unknown_fields=True):
    """Where an author is. The server fills in `author` and `name`, and passes it on without storing it."""

    level: Key | None
    cell: tuple[Coordinate, Coordinate] | None
    author: str = ""
    name: str = ""


class Lost(Struct, tag=True):
    """The server lacks edits that the editor has, which sends its `Snapshot` and gets the merged one."""


class CaughtUp(Struct, tag=True):
    """Follows the edits that the editor had missed. It may now send proposals."""


class Left(Struct, tag=True):
    """An author's connection has closed."""

    author: str


class Goodbye(Struct, tag=True):
    """Why the server is closing the connection. If that `is_final`, connecting again would not help."""

    cause: str
    is_final: bool


FromEditor = Hello | Proposal | Pointer | Snapshot
FromServer = Numbered | Pointer | Lost | Snapshot | CaughtUp | Left | Goodbye
