"""A pack's file as it was read, and the bytes that save a changed pack in its place."""

import codecs
import gzip
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from io import BytesIO
from pathlib import Path
from xml.etree.ElementTree import ParseError

from puzzle.engine.errors import PuzzleError
from puzzle.engine.limits import MAX_FILE_BYTES
from puzzle.engine.wording import printable
from puzzle.formats import files, reading, writing
from puzzle.formats.pack import Pack
from puzzle.formats.saving.misreading import misreading
from puzzle.formats.saving.slc_file import SlcFile
from puzzle.formats.saving.stored_level import StoredLevel, is_untouched
from puzzle.formats.saving.text_file import TextFile
from puzzle.formats.slc import read_slc

_File = TextFile | SlcFile
_BOM = "\ufeff"
_UTF_16 = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
_DECLARED_ENCODING = re.compile(r"\s*<\?xml[^>]*?encoding\s*=\s*[\"']([\w.-]+)")


@dataclass
class Update:
    """The bytes to write, and the codec that must be named to read them.

    `remarks` are sentences on what the format cannot hold, and `rewrites` on what had to change unasked.
    """

    data: bytes
    encoding: str | None = None
    remarks: list[str] = field(default_factory=list)
    rewrites: list[str] = field(default_factory=list)


class Original:
    """A pack's file as it was read. `levels` has each as it is stored, or None for a zip or a folder."""

    def __init__(self, path: Path, encoding: str | None = None) -> None:
        self.path, self._encoding = path, encoding
        with files.errors_naming_file(path):
            if path.is_dir():
                self.stored = reading.pack_contents(path)
            else:
                with path.open("rb") as stream:
                    self.stored = stream.read(MAX_FILE_BYTES + 1)
            self._data = files.read_bytes(BytesIO(self.stored))
            self._file = None if reading.is_zip(self._data) else self._read()
            # Where no level was found, this raises the error that says why.
            pack = self._file.pack if self._file else reading.parse_pack(self._data, encoding)
        self.is_slc = isinstance(self._file, SlcFile)
        self.pack = replace(pack, title=pack.title or printable(reading.bare_name(path)))
        self.levels = self._file.levels if self._file else [None] * len(pack.entries)

    def update(self, pack: Pack, levels: Sequence[StoredLevel | None], path: Path) -> Update:
        """Returns what to write to `path` for a pack, given the stored level that each entry came from.

        The file's own path keeps its format. Another's ending names one, and a new format starts afresh.
        """
        is_in_place = path == self.path or (path.exists() and self.path.exists() and path.samefile(self.path))
        if not self._file or not (is_in_place or writing.names_slc(path) == self.is_slc):
            rewrites = ["The file is written anew."] if is_in_place else []
            return replace(new_file(pack, path), rewrites=rewrites)
        pack = replace(pack, comments=self.pack.comments)
        # The file may have changed its format since a level was read.
        levels = [each if each and (each.source is None) == self.is_slc else None for each in levels]
        update = self._edited(self._file, pack, levels) or self._rewritten(pack)
        with files.errors_naming_file(path):
            files.check_size(len(update.data), files.lines_in(update.data))
        was_gzip = self.stored.startswith(files.GZIP_MAGIC)
        if was_gzip if is_in_place else writing.names_gzip(path):
            is_same = was_gzip and update.data == self._data
            update.data = self.stored if is_same else gzip.compress(update.data, mtime=0)
        return update

    def _read(self) -> _File | None:
        text, codec = files.text_and_encoding(self._data, self._encoding)
        slc = read_slc(text if self._encoding else self._data) if reading.is_slc(text) else None
        if slc and not self._encoding and (declared := _DECLARED_ENCODING.match(text)):
            codec = declared[1]
        # These codecs would write a byte-order mark of their own choice.
        codec = codecs.lookup(codec).name
        codec = {"utf-16": _UTF_16.get(self._data[:2], "utf-16-le"), "utf-8-sig": "utf-8"}.get(codec, codec)
        self._codec, text = codec, self._data.decode(codec, "replace")
        self._bom, self._text = _BOM if text.startswith(_BOM) else "", text.removeprefix(_BOM)
        self._newline = Counter(re.findall("\r\n?|\n", text) or "\n").most_common(1)[0][0]
        file = SlcFile(self._text, self._newline, slc) if slc else TextFile(self._text, self._newline)
        reading.refuse_other_games(file.pack)
        return file if 0 < len(file.levels) == len(file.pack.entries) else None

    def _edited(self, file: _File, pack: Pack, levels: Sequence[StoredLevel | None]) -> Update | None:
        """Returns the file with the pack's edits, if that reads back as the pack."""
        remarks = writing.without_a_place_in_slc(pack) if self.is_slc else []
        entries = [
            entry
            if self.is_slc or (old and is_untouched(entry, old.entry))
            else writing.in_lurd(entry, remarks, but=old.entry.recordings if old else ())
            for entry, old in zip(pack.entries, levels, strict=True)
        ]
        # The file's name only stands in for a title.
        title = file.pack.title if pack.title == self.pack.title else pack.title
        pack = replace(pack, title=title, entries=entries)
        with suppress(PuzzleError, ParseError):  # an element may need a name that is declared outside it
            text = file.text_for(pack, levels)
            is_same = text == self._text
            update = Update(self._data, self._encoding) if is_same else self._encoded(text)
            read = file.pack if is_same else reading.parse_pack(update.data, update.encoding)
            if not misreading(pack, read, is_slc=self.is_slc):
                return replace(update, remarks=remarks)
        return None

    def _rewritten(self, pack: Pack) -> Update:
        """Returns the pack as the ordinary writer gives it. Text keeps its encoding and line ends."""
        update = new_file(pack, Path("pack.slc" if self.is_slc else "pack.sok"))
        if not self.is_slc:
            text = update.data.decode().replace("\n", self._newline)
            update = replace(self._encoded(text), remarks=update.remarks)
        update.rewrites.append("The file's layout cannot hold this change, so all of it is written anew.")
        return update

    def _encoded(self, text: str) -> Update:
        with suppress(UnicodeError, PuzzleError):
            data = (self._bom + text).encode(self._codec, "xmlcharrefreplace" if self.is_slc else "strict")
            if self.is_slc or files.decode(data, self._encoding).removeprefix(_BOM) == text:
                is_exact = (self._bom + self._text).encode(self._codec, "replace") == self._data
                rewrites = [] if is_exact else ["Some characters are now encoded in another way."]
                return Update(data, self._encoding, rewrites=rewrites)
        rewrite = f"The text does not fit {self._codec.removeprefix('sloppy-')}, so the file is now UTF-8."
        return Update((self._bom + text).encode(errors="replace"), rewrites=[rewrite])


def new_file(pack: Pack, path: Path) -> Update:
    """Returns what to write for a pack that has no original. What would be misread is refused."""
    is_slc = writing.names_slc(path)
    data, remarks = writing.pack_bytes(pack, path)
    meant = pack if is_slc else replace(pack, entries=[writing.in_lurd(entry, []) for entry in pack.entries])
    with files.errors_naming_file(path):
        if part := misreading(meant, reading.parse_pack(files.read_bytes(BytesIO(data))), is_slc=is_slc):
            raise PuzzleError(f"nothing is written, since {part} would be misread: change that")
    return Update(data, remarks=remarks)
