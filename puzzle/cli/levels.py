"""puzzle levels"""

from puzzle.cli.arguments import AsJson, Encoding, OptionalPackName, find_pack_or_link, read_and_warn
from puzzle.cli.output import say, say_json, say_table, warn, with_progress
from puzzle.engine.errors import PuzzleError
from puzzle.formats.pack import Entry
from puzzle.library.packs import library_packs


def levels(pack_name: OptionalPackName = None, encoding: Encoding = None, as_json: AsJson = False) -> None:
    """List the packs in your library, or the levels of one pack."""
    if pack_name is None:
        _list_packs(as_json)
        return
    pack = read_and_warn(find_pack_or_link(pack_name, encoding))
    entries = with_progress(pack.entries, "Reading")
    if as_json:
        say_json(list(map(_as_json, entries)))
    else:
        rows = list(map(_as_row, entries))
        say(f"{pack.title}, by {pack.author}" if pack.author else pack.title)
        say_table(["Level", "Title", "Size", "Boxes", "Id"], rows)


def _list_packs(as_json: bool) -> None:
    packs = []
    for source in library_packs():
        try:
            title, count, *_ = source.summary()
        except PuzzleError as error:
            warn(str(error))
        else:
            packs.append({"name": source.name, "title": title, "levels": count})
    if as_json:
        say_json(packs)
    else:
        say_table(["Name", "Title", "Levels"], [list(pack.values()) for pack in packs])


def _as_json(entry: Entry) -> dict[str, object]:
    return {
        "number": entry.number,
        "title": entry.title,
        "id": entry.level.id if entry.level else None,
        "board": entry.board,
        "problems": entry.problems,
        "file": entry.file or None,
        "line": entry.line,
        "author": entry.author,
    }


def _as_row(entry: Entry) -> list[object]:
    if level := entry.level:
        return [entry.number, entry.title, f"{level.width}x{level.height}", len(level.boxes), level.id]
    return [
        entry.number,
        entry.title,
        "",
        None,
        f"not playable ({entry.place()}): {'; '.join(entry.problems)}",
    ]
