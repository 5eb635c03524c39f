"""The file that a document came from, and whether something else has written it since."""

import hashlib
import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from puzzle.editor.conversion import document_of, edited_entry, entry_of, header_of, pack_of
from puzzle.editor.document import LevelDraft, PackDraft
from puzzle.editor.merging import merge, with_keys_of
from puzzle.engine.errors import PuzzleError
from puzzle.formats.files import back_up, write_atomically
from puzzle.formats.saving.misreading import level_parts
from puzzle.formats.saving.original import Original, Update, new_file
from puzzle.formats.saving.stored_level import StoredLevel
from puzzle.formats.writing import in_lurd


class _AsRead(NamedTuple):
    """A level as the file has it, and the draft that it gave."""

    stored: StoredLevel
    draft: LevelDraft


class PackFile:
    """A document's file.

    `digest` is of its contents as last read or written, and empty if never. `saved` is the document as it
    was then, so its keys say which level of the file is which.

    Every save starts from the file as it was last read, so undoing an edit brings back its very bytes.
    """

    def __init__(
        self, path: Path, digest: str = "", encoding: str | None = None, saved: PackDraft | None = None
    ) -> None:
        self.saved = saved
        self.path = path.absolute()
        self.digest = digest
        self.encoding = encoding
        self.fault = ""
        """What was wrong with the file when it was opened, such as a merge conflict."""
        self._seen: tuple[object, str] = None, ""
        self._original: Original | None = None
        self._as_read: dict[str, _AsRead] = {}
        self._rewrites: list[str] = []

    def read(self) -> PackDraft:
        original = Original(self.path, self.encoding)
        self.saved, self.fault = document_of(original.pack), _fault_in(original)
        self._start_from(original, self.saved.levels)
        self.digest = _digest(original.stored)
        return self.saved

    def merge(self, mine: PackDraft) -> tuple[PackDraft, list[str]]:
        """Reads the file again. Returns `mine` with the file's changes, and a sentence for each clash."""
        base = self.saved or PackDraft(levels=())
        original = Original(self.path, self.encoding)
        if fault := _fault_in(original):
            raise PuzzleError(fault)
        found = document_of(original.pack)
        known = base if self.saved else mine
        levels = with_keys_of(known.levels, found.levels)
        theirs = tuple(_as_known(level, known.find(level.key), original.is_slc) for level in levels)
        document, self.saved, remarks = merge(base, mine, replace(found, levels=theirs))
        keyed = (replace(level, key=each.key) for level, each in zip(levels, self.saved.levels, strict=True))
        self._start_from(original, tuple(keyed))
        self.digest = _digest(original.stored)
        return document, remarks

    def saved_as(self, path: Path) -> "PackFile":
        """Returns the file to write for Save As. Nothing is written yet."""
        if path.absolute() == self.path:
            return self
        if self.saved:
            self._find_original(self.saved)
        other = PackFile(path)
        other._original, other._as_read = self._original, self._as_read
        return other

    def write(self, document: PackDraft, update: Update | None = None) -> tuple[list[str], Path | None]:
        """Saves atomically. Returns sentences on what could not be kept as it was, and any backup made.

        The file is backed up if something else wrote it, or if more of it must change than was edited.
        """
        update = update or self.update_for(document)
        rewrites = [each for each in update.rewrites if each not in self._rewrites]
        digest, backup = _digest(update.data), None
        if self.digest_on_disk() not in ("", digest) and (rewrites or self.has_changed):
            backup = back_up(self.path)
        write_atomically(self.path, update.data, overwrite=True)
        self.digest, self.encoding, self.saved = digest, update.encoding, document
        self._rewrites = update.rewrites
        return update.remarks + rewrites, backup

    def update_for(self, document: PackDraft) -> Update:
        """Works out what to write, which is the slow part of saving."""
        self._find_original(document)
        if not self._original:
            return new_file(pack_of(document), self.path)
        pack = header_of(document)
        # A level that was cut and pasted has a new key, and is known by its board.
        left = {old.draft.rows: old for key, old in self._as_read.items() if key not in document.indexes}
        found = [self._as_read.get(draft.key) or left.pop(draft.rows, None) for draft in document.levels]
        pack.entries = [
            edited_entry(old.stored.entry, old.draft, draft, number) if old else entry_of(draft, number)
            for number, (draft, old) in enumerate(zip(document.levels, found, strict=True), 1)
        ]
        return self._original.update(pack, [old.stored if old else None for old in found], self.path)

    def _find_original(self, document: PackDraft) -> None:
        """Reads the file if this object never has, as after a crash, and works out which level is which."""
        if self._original or not self.digest_on_disk():
            return
        with suppress(PuzzleError):  # what is no pack is replaced
            original = Original(self.path, self.encoding)
            found = document_of(original.pack).levels
            is_ours = _digest(original.stored) == self.digest
            if is_ours and self.saved and len(self.saved.levels) == len(found):
                keys = (level.key for level in self.saved.levels)
                self._start_from(original, tuple(replace(level, key=next(keys)) for level in found))
            elif is_ours or {level.rows for level in found} & {level.rows for level in document.levels}:
                self._start_from(original, with_keys_of(document.levels, found))

    def _start_from(self, original: Original, levels: tuple[LevelDraft, ...]) -> None:
        """Levels that have left the file are remembered, since an undo may bring them back."""
        self._original, self._rewrites = original, []
        pairs = zip(original.levels, levels, strict=True)
        # A new table, since a copy of this object may share the old one.
        self._as_read = self._as_read | {
            draft.key: _AsRead(stored, draft) for stored, draft in pairs if stored
        }

    @property
    def has_changed(self) -> bool:
        """Whether something else has written the file. One that is gone has nothing to lose, so has not."""
        return self.digest_on_disk() not in ("", self.digest)

    def digest_on_disk(self) -> str:
        try:
            status = os.stat(self.path)
            if (
                state := (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
            ) != self._seen[0]:
                with self.path.open("rb") as stream:
                    self._seen = state, hashlib.file_digest(stream, "sha256").hexdigest()
        except OSError:
            return ""
        return self._seen[1]


def _as_known(found: LevelDraft, known: LevelDraft | None, is_slc: bool) -> LevelDraft:
    """Returns a level of the file with what the file has no place for, such as the size of its canvas."""
    if known is None or found == known:
        return found
    if is_slc:
        found = replace(found, tip=known.tip, notes=known.notes, attachments=known.attachments)
    # SLC gives every level a title, so there a number may stand for none.
    stand_in = found.title if is_slc and found.title.isdecimal() else ""
    one, other = (level_parts(in_lurd(entry_of(each, 1), []), is_slc, stand_in) for each in (found, known))
    return known if one == other else found


def _fault_in(original: Original) -> str:
    return next((str(warning) for warning in original.pack.warnings if warning.is_fault), "")


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
