"""The file that a document came from, and whether something else has written it since."""

import hashlib
import os
from dataclasses import replace
from pathlib import Path

from puzzle.editor.conversion import document_of, pack_of
from puzzle.editor.document import PackDraft
from puzzle.editor.merging import merge, with_keys_of
from puzzle.formats.files import write_atomically
from puzzle.formats.reading import read_pack
from puzzle.formats.writing import back_up, pack_bytes


class PackFile:
    """A document's file.

    `digest` is of its contents as last read or written, and empty if never. `saved` is the document as it
    was then, so its keys say which level of the file is which.
    """

    def __init__(
        self, path: Path, digest: str = "", encoding: str | None = None, saved: PackDraft | None = None
    ) -> None:
        self.saved = saved
        self.path = path.absolute()
        self.digest = digest
        self.encoding = encoding
        self._seen: tuple[object, str] = None, ""
        self._written = ""

    def read(self) -> PackDraft:
        digest = self.digest_on_disk()
        document = document_of(read_pack(self.path, self.encoding))
        self.digest, self.saved = digest, document
        return document

    def merge(self, mine: PackDraft) -> tuple[PackDraft, list[str]]:
        """Reads the file again. Returns `mine` with the file's changes, and a sentence for each clash."""
        base = self.saved or PackDraft(levels=())
        found = self.read()
        theirs = replace(found, levels=with_keys_of(base.levels or mine.levels, found.levels))
        document, self.saved, remarks = merge(base, mine, theirs)
        return document, remarks

    def saved_as(self, path: Path) -> "PackFile":
        """Returns the file to write for Save As. Nothing is written yet."""
        return self if path.absolute() == self.path else PackFile(path)

    def write(self, document: PackDraft) -> tuple[list[str], Path | None]:
        """Saves atomically. Returns sentences on what the format could not keep, and any backup made."""
        data, remarks = pack_bytes(pack_of(document), self.path)
        backup = None if self.digest_on_disk() in ("", self._written) else back_up(self.path)
        write_atomically(self.path, data, overwrite=True)
        self.encoding = None  # it is UTF-8 now
        self.digest = self._written = self.digest_on_disk()
        self.saved = document
        return remarks, backup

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
