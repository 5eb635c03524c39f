"""SLC, the XML pack format. It has no place for solutions or for a level's notes."""

import io
from collections.abc import Container
from xml.etree import ElementTree
from xml.sax import SAXParseException
from xml.sax.handler import ContentHandler
from xml.sax.xmlreader import AttributesImpl

from defusedxml.expatreader import DefusedExpatParser
from ftfy.fixes import fix_c1_controls  # files that declare ISO-8859-1 are really Windows-1252

from puzzle.engine.errors import LevelError, PuzzleError
from puzzle.engine.wording import excerpt, printable
from puzzle.formats.pack import Entry, Pack


def read_slc(data: bytes | str) -> Pack:
    """Reads an SLC pack. Bytes are decoded as the XML declares, and text is taken as it is."""
    # Files name an external DTD. The parser ignores it, and never fetches it.
    parser = _Parser(forbid_dtd=True, forbid_external=False)
    reader = _Reader(parser)
    parser.setContentHandler(reader)
    try:
        parser.parse(io.BytesIO(data.lstrip()) if isinstance(data, bytes) else io.StringIO(data.lstrip()))
    except SAXParseException as error:
        place = f"line {error.getLineNumber()}, column {(error.getColumnNumber() or 0) + 1}"
        raise LevelError(f"the XML is broken at {place}: {error.getMessage()}") from None
    except PuzzleError:
        raise
    except (LookupError, ValueError) as error:
        raise LevelError(f"the XML's declared encoding cannot be read ({excerpt(str(error), 60)})") from None
    reader.pack.notes = "\n".join(reader.notes)
    return reader.pack


def write_slc(pack: Pack) -> bytes:
    root = ElementTree.Element("SokobanLevels")
    ElementTree.SubElement(root, "Title").text = pack.title
    for name, text in fields_in(pack.notes).items():
        if text or name == "Description":
            ElementTree.SubElement(root, name).text = text
    collection = ElementTree.SubElement(root, "LevelCollection", collection_attributes(pack))
    for entry in pack.entries:
        level = ElementTree.SubElement(collection, "Level", level_attributes(entry))
        for row in entry.board:
            ElementTree.SubElement(level, "L").text = printable(row)
    ElementTree.indent(root)
    document: bytes = ElementTree.tostring(root, "utf-8", xml_declaration=True)
    return document + b"\n"


def fields_in(notes: str, present: Container[str] = ()) -> dict[str, str]:
    """Splits a pack's notes into the elements that they are read from.

    `Email:` and `Url:` are taken from the last lines, or from any line if they are among those `present`.
    """
    lines = notes.split("\n")
    fields = {"Email": "", "Url": ""}
    for name in reversed(fields):
        found = [index for index, line in enumerate(lines) if line.startswith(f"{name}: ")]
        if found and (name in present or (found[-1] == len(lines) - 1 and lines[-2:-1] != [""])):
            fields[name] = lines.pop(found[-1]).removeprefix(f"{name}: ")
    return {"Description": "\n".join(lines).strip(), **fields}


def collection_attributes(pack: Pack) -> dict[str, str]:
    width, height = _largest_size(pack.entries)
    return {"Copyright": pack.author, "MaxWidth": width, "MaxHeight": height}


def level_attributes(entry: Entry) -> dict[str, str]:
    width, height = _largest_size([entry])
    author = {"Copyright": entry.author} if entry.author else {}
    return {"Id": entry.title, "Width": width, "Height": height, **author}


def _largest_size(entries: list[Entry]) -> tuple[str, str]:
    width = max((len(row) for entry in entries for row in entry.board), default=0)
    return str(width), str(max((len(entry.board) for entry in entries), default=0))


class _Parser(DefusedExpatParser):
    """An XML parser that accepts a DOCTYPE unless it declares anything of its own."""

    def defused_start_doctype_decl(
        self, name: str | None, sysid: str | None, pubid: str | None, has_internal_subset: bool
    ) -> None:
        # Default attributes declared there multiply just as entities do.
        if has_internal_subset:
            raise LevelError(
                "the XML declares its own entities or defaults, which could expand without limit"
            )


class _Reader(ContentHandler):
    """Builds a pack from the parser's events."""

    def __init__(self, parser: _Parser) -> None:
        super().__init__()
        self.pack = Pack()
        self.notes: list[str] = []
        self._parser = parser
        self._text: list[str] = []
        self._rows: list[str] = []
        self._level: dict[str, str] = {}
        self._line = 0

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        self._text = []
        attributes = {key: printable(fix_c1_controls(value)).strip() for key, value in attrs.items()}
        if name == "LevelCollection":
            self.pack.author = attributes.get("Copyright", "")
        elif name == "Level":
            self._level = attributes
            self._rows = []
            self._line = self._parser.getLineNumber() or 0

    def characters(self, content: str) -> None:
        self._text.append(content)

    def endElement(self, name: str) -> None:
        text = fix_c1_controls("".join(self._text))
        self._text = []
        if name == "L":
            self._rows.append(text.strip("\n"))
        elif name == "Level":
            entry = self.pack.add_board(self._rows, self._line)
            entry.set_title(self._level.get("Id", ""))
            entry.author = self._level.get("Copyright", "")
            self._rows = []
        elif name == "Title" and not self._line:
            self.pack.title = printable(" ".join(text.split()))
        elif name in ("Description", "Email", "Url") and text.strip():
            note = "\n".join(printable(line.strip()) for line in text.strip().split("\n"))
            self.notes.append(note if name == "Description" else f"{name}: {note}")
