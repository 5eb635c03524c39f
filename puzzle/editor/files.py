"""The file that a document came from, and whether something else has written it since."""

import hashlib
import os
from pathlib import Path

from puzzle.editor.conversion import document_of, pack_of
from puzzle.editor.document import Document
from puzzle.formats.reading import read_pack
from puzzle.formats.writing import write_pack


class PackFile:
    def __init__(self, path: Path, digest: str = "") -> None:
        """`digest` is of the contents as last read or written here. With none, any file is a change."""
        self.path, self.digest = path.absolute(), digest
        self._seen: tuple[object, str] = None, ""

    def read(self) -> Document:
        digest, document = self._digest_on_disk(), document_of(read_pack(self.path))
        self.digest = digest
        return document

    def write(self, document: Document) -> list[str]:
        """Whole or not at all. Returns sentences on whatever the format could not keep."""
        remarks = write_pack(pack_of(document), self.path, overwrite=True)
        self.digest = self._digest_on_disk()
        return remarks

    @property
    def has_changed(self) -> bool:
        """A file that is gone has nothing to lose, and so does not count."""
        return self._digest_on_disk() not in ("", self.digest)

    def _digest_on_disk(self) -> str:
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
