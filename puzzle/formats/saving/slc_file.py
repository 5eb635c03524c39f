"""An SLC pack cut into its header's fields and its levels, and put together again.

ElementTree would write the whole file in its own way, so it is given only the elements that were edited.
"""

from collections.abc import Iterator, Sequence
from xml.etree import ElementTree
from xml.parsers import expat

from puzzle.engine.wording import printable
from puzzle.formats import slc
from puzzle.formats.pack import Entry, Pack
from puzzle.formats.saving.board_style import spelt_like
from puzzle.formats.saving.stored_level import StoredLevel, is_untouched


class SlcFile:
    """The text of an SLC file, and the pack that it was read as. Comments go with the element below them."""

    def __init__(self, text: str, newline: str, pack: Pack) -> None:
        self.pack, self._newline = pack, newline
        self._greater_than = "&gt;" if "&gt;" in text else ">"  # XML allows both
        *pieces, (_, self._footer, _) = _pieces(text)
        self._header = [piece for piece in pieces if piece[0] != "Level"]
        levels = zip(pack.entries, pieces[len(self._header) :], strict=False)
        self.levels = [StoredLevel(entry, lead, own) for entry, (_, lead, own) in levels]

    def text_for(self, pack: Pack, levels: Sequence[StoredLevel | None]) -> str:
        return "".join([*self._header_for(pack), *map(self._level, pack.entries, levels), self._footer])

    def _header_for(self, pack: Pack) -> Iterator[str]:
        names = [name for name, _, _ in self._header]
        old, new = ({"Title": each.title, **slc.fields_in(each.notes, names)} for each in (self.pack, pack))
        missing = [name for name in new if new[name] and name not in names] if new != old else []
        for name, lead, text in self._header:
            if name == "LevelCollection":
                for each in missing:
                    yield lead + self._field(f"<{each}/>", new[each])
                    lead = lead.rpartition(">")[2]
                if changes := _changes(*map(slc.collection_attributes, (self.pack, pack))):
                    (element := _parsed(f"{text}</{name}>")).attrib.update(changes)
                    text = self._text(element).removesuffix(f"</{name}>")
            yield lead + (text if new.get(name) == old.get(name) else self._field(text, new[name]))

    def _field(self, text: str, value: str) -> str:
        old = (element := _parsed(text)).text or ""
        spelling = {line.strip(): line for line in old.strip().split("\n")}
        value = "\n".join(spelling.get(line, line) for line in value.split("\n"))
        element.text = old.replace(old.strip(), value, 1)
        return self._text(element)

    def _level(self, entry: Entry, level: StoredLevel | None) -> str:
        if level and is_untouched(entry, level.entry):
            return level.lead + level.text
        space = self.levels[-1].lead.rpartition(">")[2]
        element = _parsed(level.text if level else f"<Level>{space}  <L/>{space}</Level>")
        if not entry.author:
            element.attrib.pop("Copyright", None)
        old = slc.level_attributes(level.entry) if level else {}
        element.attrib.update(_changes(old, slc.level_attributes(entry)))
        if not level or entry.board != level.entry.board:
            _change_rows(element, level.entry.board if level else [], entry.board)
        return (level.lead if level else space) + self._text(element)

    def _text(self, element: ElementTree.Element) -> str:
        text = ElementTree.tostring(element, "unicode", short_empty_elements=False)
        return text.replace("\n", self._newline).replace("&gt;", self._greater_than)


def _parsed(text: str) -> ElementTree.Element:
    builder = ElementTree.TreeBuilder(insert_comments=True, insert_pis=True)
    return ElementTree.fromstring(text, ElementTree.XMLParser(target=builder))


def _changes(old: dict[str, str], new: dict[str, str]) -> dict[str, str]:
    return {key: value for key, value in new.items() if value != old.get(key)}


def _change_rows(level: ElementTree.Element, old: list[str], new: list[str]) -> None:
    rows = level.findall("L") or [ElementTree.SubElement(level, "L")]
    # Blank rows above and below are no part of the board, so they stay as they are.
    filled = [index for index, row in enumerate(rows) if (row.text or "").strip()] or [0]
    rows = rows[filled[0] : filled[-1] + 1]
    lines = spelt_like([row.text or "" for row in rows], old, new) if old else new
    # The last row stays the last, since its tail indents what follows.
    for _ in lines[len(rows) :]:
        rows.insert(-1, ElementTree.Element("L"))
        rows[-2].tail = level.text if (level.text or "").isspace() else None
        level.insert(list(level).index(rows[-1]), rows[-2])
    while len(rows) > max(1, len(lines)):
        level.remove(rows.pop(-2))
    for row, line in zip(rows, lines or [""], strict=True):
        row.text = printable(line)


def _pieces(text: str) -> Iterator[tuple[str, str, str]]:
    """Yields the name, lead and text of each field, the collection's opening tag, each level and the end.

    `read_slc` has accepted the text, so it declares no entities.
    """
    data, parser = text.encode(), expat.ParserCreate("utf-8")
    skipped = data.index(b"<")
    marks: list[tuple[int, str]] = []  # where each tag, text or comment starts, and any tag's name
    parser.StartElementHandler = lambda name, _: marks.append((skipped + parser.CurrentByteIndex, name))
    parser.EndElementHandler = lambda name: marks.append((skipped + parser.CurrentByteIndex, f"/{name}"))
    parser.DefaultHandler = lambda _: marks.append((skipped + parser.CurrentByteIndex, ""))
    parser.Parse(data[skipped:], True)

    names, end = [name for _, name in marks], 0
    wanted = {"Title", "Description", "Email", "Url", "LevelCollection", "Level"}
    for index, (start, name) in enumerate(marks):
        if name in wanted and start >= end:
            last = index if name == "LevelCollection" else names.index(f"/{name}", index)
            lead, end = data[end:start], marks[last + 1][0]
            yield name, lead.decode(), data[start:end].decode()
            wanted = {name} if name == "Level" else wanted
    yield "", data[end:].decode(), ""
