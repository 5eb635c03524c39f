"""The editor's unsaved work, kept in case of a crash.

Each recovery file is a small SQLite file. Its editor holds it locked, so one that can be opened has been
abandoned. It holds the document as it was opened or last saved, and each delta since, so that an edit costs
the same in any pack. Version 1 held only a document. The folder `drafts` and
the tables' names are stored names.
"""

import hashlib
import os
import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct, field, json

from puzzle import folders
from puzzle.editor.applying import applied
from puzzle.editor.comparing import between
from puzzle.editor.delta import Delta
from puzzle.editor.document import PackDraft
from puzzle.editor.ledger import Ledger, Visit, Waiting
from puzzle.editor.pack_file import PackFile
from puzzle.editor.undo import EditHistory
from puzzle.engine.errors import PuzzleError, StorageError
from puzzle.engine.wording import printable

_VERSION = 2
_TABLES = "draft (id PRIMARY KEY, version, json)", "deltas (json)", "unsaved (id PRIMARY KEY, json)"


class Membership(Struct):
    """An author's place in a shared pack. `author` tells their edits from others'."""

    server: str
    secret: str
    author: str
    name: str


class Unsaved(Visit):
    """What lies on top of the confirmed deltas. `typed` is the text in a field that has not been left."""

    typed: Delta = ()
    membership: Membership | None = None
    waiting: list[Waiting] = field(default_factory=list)


class _Start(Struct):
    """The document before the deltas, its file's path and digest, and the delta to what that file holds."""

    document: PackDraft
    file: tuple[str, str] | None
    encoding: str | None = None
    to_saved: Delta | None = None
    exact_path: bytes = b""
    """A path need not be text."""


class Recovered(NamedTuple):
    """An editor's work as it was when the editor stopped."""

    history: EditHistory
    file: PackFile | None
    membership: Membership | None


class RecoveryFile:
    """One editor's work, locked from its first use until it is released."""

    def __init__(self, path: Path | None = None) -> None:
        self._path = path or folders.recovery() / f"{os.urandom(6).hex()}.sqlite3"
        self._connection: sqlite3.Connection | None = None
        self._started_with: object = None
        self._unsaved = b""

    def keep(self, ledger: Ledger, file: PackFile | None, unsaved: Unsaved | None) -> None:
        """Stores what has changed since the last call. With no `unsaved` there is nothing to recover yet."""
        subject, state = (ledger.origin, file and (file.path, file.digest)), json.encode(unsaved)
        deltas, ledger.unstored = ledger.unstored, []
        if subject == self._started_with and state == self._unsaved and not deltas:
            return
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with self._connect() as connection:
                if subject == self._started_with:
                    connection.executemany(
                        "INSERT INTO deltas VALUES (?)", ([json.encode(each)] for each in deltas)
                    )
                else:
                    _start(connection, ledger.confirmed, file)
                connection.execute("REPLACE INTO unsaved VALUES (1, ?)", [state])
        except (OSError, sqlite3.Error) as error:
            self.release()  # the next try starts afresh, and takes the lock if this one could not
            raise StorageError(f"cannot write {self._path}: {error}") from error
        self._started_with, self._unsaved = subject, state

    def read(self) -> Recovered | None:
        """Returns the work, or None if the file has none, is in use or damaged, or is of a newer version."""
        with suppress(sqlite3.Error, ValueError, TypeError, RecursionError, PuzzleError):
            connection = self._connect()
            version, start = connection.execute("SELECT version, json FROM draft").fetchone()
            if version == 1:
                return _recovered(json.decode(start, type=_Start), [], Unsaved())
            if version == _VERSION:
                (state,) = connection.execute("SELECT json FROM unsaved").fetchone()
                if unsaved := json.decode(state, type=Unsaved | None):
                    rows = connection.execute("SELECT json FROM deltas ORDER BY rowid")
                    deltas = [json.decode(row, type=Delta) for (row,) in rows]
                    return _recovered(json.decode(start, type=_Start), deltas, unsaved)
                self.discard()
        self.release()
        return None

    def release(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = self._started_with = None

    def discard(self) -> None:
        self.release()
        with suppress(OSError):
            self._path.unlink()

    def _connect(self) -> sqlite3.Connection:
        if not self._connection:
            self._connection = sqlite3.connect(self._path, timeout=0)
            with suppress(OSError):  # some disks have no permissions
                self._path.chmod(0o600)  # it may hold a shared pack's link
            self._connection.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
        return self._connection


def abandoned_work() -> Iterator[tuple[RecoveryFile, Recovered]]:
    """Yields each abandoned file that holds work, unlocked, with that work."""
    for file in map(RecoveryFile, sorted(folders.recovery().glob("*.sqlite3"))):
        work = file.read()
        file.release()
        if work:
            yield file, work


def abandon(document: PackDraft) -> bool:
    """Leaves a draft for the editor to offer, tied to no file. Returns whether it was not on offer yet."""
    path = folders.recovery() / f"{hashlib.sha256(json.encode(document)).hexdigest()[:12]}.sqlite3"
    if path.exists() or any(work.history.document == document for _, work in abandoned_work()):
        return False
    (file := RecoveryFile(path)).keep(Ledger(document), None, Unsaved())
    file.release()
    return True


def _start(connection: sqlite3.Connection, document: PackDraft, file: PackFile | None) -> None:
    start = _Start(document, None)
    if file:
        start = _Start(document, (printable(str(file.path)), file.digest), file.encoding)
        start.exact_path = os.fsencode(file.path)
        start.to_saved = between(document, file.saved) if file.saved else None
    for table in _TABLES:
        connection.execute(f"CREATE TABLE IF NOT EXISTS {table}")
    connection.execute("REPLACE INTO draft VALUES (1, ?, ?)", [_VERSION, json.encode(start)])
    connection.execute("DELETE FROM deltas")


def _recovered(start: _Start, deltas: list[Delta], unsaved: Unsaved) -> Recovered:
    if not start.document.levels:
        raise ValueError("the recovery file holds no level")
    history = EditHistory(reduce(applied, deltas, start.document), unsaved)
    history.set_saved(False)
    history.ledger.is_shared = True
    history.ledger.resume(unsaved.waiting)
    if unsaved.typed:
        history.ledger.make("Type", unsaved.typed)
    if not unsaved.membership:
        history.ledger.go_on_alone()
    file = None
    if start.file:
        saved = None if start.to_saved is None else applied(start.document, start.to_saved)
        file = PackFile(
            Path(os.fsdecode(start.exact_path) or start.file[0]), start.file[1], start.encoding, saved
        )
    return Recovered(history, file, unsaved.membership)
