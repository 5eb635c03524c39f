"""Saving a changed pack so that only what was changed differs from the file that it came from.

The **original** is that file, cut into a header and a **passage** for each level. An update copies the
passages of untouched levels, edits the others, and reads the result back. In a text file a line's meaning
depends on its neighbours, so a part that is misread is written again with more **caution**, until all of it
reads rightly.
"""

import codecs
import gzip
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from io import BytesIO
from itertools import count
from pathlib import Path

from puzzle.engine.errors import PuzzleError
from puzzle.engine.limits import MAX_FILE_BYTES
from puzzle.engine.wording import counted, printable
from puzzle.formats import reading, writing
from puzzle.formats.files import (
    GZIP_MAGIC,
    check_size,
    decode,
    errors_naming_file,
    lines_in,
    read_bytes,
    text_and_encoding,
)
from puzzle.formats.misreading import misreadings
from puzzle.formats.pack import Pack
from puzzle.formats.passage import HEADER, Caution, Passage, follows, is_untouched
from puzzle.formats.slc_source import SlcSource
from puzzle.formats.text.source import TextSource

_BOM = "\ufeff"
_UTF_16 = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
_DECLARED_ENCODING = re.compile(r"\s*<\?xml[^>]*?encoding\s*=\s*[\"']([\w.-]+)")
_MOST_READINGS = 8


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
    """A pack's file as it was read. `passages` has one for each level, but a zip or a folder has none."""

    def __init__(self, path: Path, encoding: str | None = None) -> None:
        self.path, self._encoding = path, encoding
        self._source: TextSource | SlcSource | None = None
        with errors_naming_file(path):
            if path.is_dir():
                self.stored = reading.pack_contents(path)
            else:
                with path.open("rb") as stream:
                    self.stored = stream.read(MAX_FILE_BYTES + 1)
            self._data = read_bytes(BytesIO(self.stored))
            pack = self._read()
        self.pack = replace(pack, title=pack.title or printable(reading.bare_name(path)))
        self.passages: Sequence[Passage | None] = (
            self._source.passages if self._source else [None] * len(pack.entries)
        )

    @property
    def is_slc(self) -> bool:
        return isinstance(self._source, SlcSource)

    def update(self, pack: Pack, passages: Sequence[Passage | None], path: Path) -> Update:
        """Returns what to write to `path` for a pack, given the passage that each of its levels came from.

        The file's own path keeps its format. Another's ending names one, and a new format starts afresh.
        """
        is_in_place = _is_same(path, self.path)
        if not self._source or not (is_in_place or writing.names_slc(path) == self.is_slc):
            return replace(
                new_file(pack, path), rewrites=["The file is written anew."] if is_in_place else []
            )
        remarks = writing.without_a_place_in_slc(pack) if self.is_slc else []
        entries = [
            entry
            if self.is_slc or is_untouched(entry, passage)
            else writing.in_lurd(entry, remarks, but=passage.entry.recordings if passage else ())
            for entry, passage in zip(pack.entries, passages, strict=True)
        ]
        # The file's name only stands in for a title.
        title = self._source.pack.title if pack.title == self.pack.title else pack.title
        update = self._edited(self._source, replace(pack, title=title, entries=entries), passages)
        if update:
            update.remarks = remarks
            with errors_naming_file(path):
                check_size(len(update.data), lines_in(update.data))
        else:
            update = new_file(pack, Path("pack.slc" if self.is_slc else "pack.sok"))
            update.rewrites = ["The file's layout cannot hold this change, so all of it is written anew."]
        was_gzip = self.stored.startswith(GZIP_MAGIC)
        if was_gzip if is_in_place else writing.names_gzip(path):
            is_same = was_gzip and update.data == self._data
            update.data = self.stored if is_same else gzip.compress(update.data, mtime=0)
        return update

    def _read(self) -> Pack:
        if reading.is_zip(self._data):
            return reading.parse_pack(self._data, self._encoding)
        text, codec = text_and_encoding(self._data, self._encoding)
        pack = reading.parse_pack(self._data, self._encoding) if reading.is_slc(text) else None
        if pack and not self._encoding and (declared := _DECLARED_ENCODING.match(text)):
            codec = declared[1]
        # These codecs would write a byte-order mark of their own choice.
        codec = codecs.lookup(codec).name
        codec = {"utf-16": _UTF_16.get(self._data[:2], "utf-16-le"), "utf-8-sig": "utf-8"}.get(codec, codec)
        self._codec, self._text = codec, self._data.decode(codec, "replace")
        self._bom = _BOM if self._text.startswith(_BOM) else ""
        text = self._text.removeprefix(_BOM)
        self._source = SlcSource(text, pack) if pack else TextSource(text)
        if not self._source.passages:
            reading.parse_pack(self._data, self._encoding)  # raises the error that says why
        if not pack:
            reading.refuse_other_games(self._source.pack)
        return self._source.pack

    def _edited(
        self, source: TextSource | SlcSource, pack: Pack, passages: Sequence[Passage | None]
    ) -> Update | None:
        """Returns the least cautious text that reads back as the pack, if there is one."""
        touched = _touched(source.pack, pack, passages)
        cautions: dict[int, Caution] = {}
        utmost = dict.fromkeys(range(HEADER, len(passages)), Caution.REWRITTEN)
        text = source.text_for(pack, passages, cautions)
        if self._bom + text == self._text and not touched:
            return Update(self._data, self._encoding)
        for reading_count in count(1):
            update = self._encoded(text)
            try:
                read = reading.parse_pack(update.data, update.encoding)
                misread = set(misreadings(pack, read, is_slc=self.is_slc))
            except PuzzleError:
                misread = touched or {HEADER}
            if not misread:
                break
            tried = text
            while text == tried:
                if cautions == utmost:
                    return None
                if reading_count >= _MOST_READINGS or not _raise_cautions(cautions, misread, touched):
                    cautions = utmost
                text = source.text_for(pack, passages, cautions)
        rewritten = [index for index, each in cautions.items() if each is Caution.REWRITTEN]
        update.rewrites += _say_rewritten([each for each in rewritten if each == HEADER or passages[each]])
        return update

    def _encoded(self, text: str) -> Update:
        text = self._bom + text
        with suppress(UnicodeError, PuzzleError):
            data = text.encode(self._codec, "xmlcharrefreplace" if self.is_slc else "strict")
            if self.is_slc or decode(data, self._encoding).removeprefix(_BOM) == text.removeprefix(_BOM):
                is_exact = self._text.encode(self._codec, "replace") == self._data
                rewrites = [] if is_exact else ["Some characters are now encoded in another way."]
                return Update(data, self._encoding, rewrites=rewrites)
        name = self._codec.removeprefix("sloppy-")
        return Update(
            text.encode(errors="replace"),
            rewrites=[f"The text does not fit {name}, so the file is now UTF-8."],
        )


def new_file(pack: Pack, path: Path) -> Update:
    """Returns what to write for a pack that has no original. What would be misread is refused."""
    is_slc = writing.names_slc(path)
    data, remarks = writing.pack_bytes(pack, path)
    meant = pack if is_slc else replace(pack, entries=[writing.in_lurd(entry, []) for entry in pack.entries])
    with errors_naming_file(path):
        for index, part in misreadings(
            meant, reading.parse_pack(read_bytes(BytesIO(data))), is_slc=is_slc
        ).items():
            owner = "the pack" if index == HEADER else f"level {index + 1}"
            raise PuzzleError(
                f"nothing is written, since the {part} of {owner} would be misread: change that"
            )
    return Update(data, remarks=remarks)


def _touched(old: Pack, new: Pack, passages: Sequence[Passage | None]) -> set[int]:
    """The indexes of what is edited, or stands under something else than it did."""
    touched = set() if (old.title, old.author, old.notes) == (new.title, new.author, new.notes) else {HEADER}
    for index, (entry, passage) in enumerate(zip(new.entries, passages, strict=True)):
        is_in_place = (
            follows(passage, passages[index - 1]) if index else passage and passage.entry.number == 1
        )
        if not (is_in_place and is_untouched(entry, passage)):
            touched.add(index)
    return touched


def _raise_cautions(cautions: dict[int, Caution], misread: set[int], touched: set[int]) -> bool:
    """Takes more care with the likeliest causes of a misreading. Returns false if no more can be taken."""
    beside = {index + step for index in misread for step in (-1, 0, 1)}
    for suspects in (touched & misread, touched & beside, misread):
        if suspects := {index for index in suspects if cautions.get(index) is not Caution.REWRITTEN}:
            cautions.update({index: Caution(cautions.get(index, Caution.NONE) + 1) for index in suspects})
            return True
    return False


def _say_rewritten(indexes: list[int]) -> list[str]:
    levels = [index + 1 for index in indexes if index != HEADER]
    parts = ["the header"] if HEADER in indexes else []
    parts += [f"level {levels[0]}" if len(levels) == 1 else counted(len(levels), "level")] if levels else []
    return [f"So as not to be misread, {' and '.join(parts)} had to be laid out anew."] if parts else []


def _is_same(path: Path, other: Path) -> bool:
    return path == other or (path.exists() and other.exists() and path.samefile(other))
