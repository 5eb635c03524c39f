"""Adding a file to the player's library, and taking their solutions out again."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import NamedTuple

from puzzle.engine.errors import PuzzleError
from puzzle.engine.solutions.score import Score
from puzzle.formats.files import errors_naming_file, write_atomically
from puzzle.formats.pack import Entry, Pack, Recording
from puzzle.formats.reading import bare_name, pack_contents, parse_pack
from puzzle.formats.text.writer import write_text_pack
from puzzle.library.packs import IMPORTED_ENDING, bundled_packs, imported_folder, library_packs, safe_name
from puzzle.library.solution_store import SolutionStore
from puzzle.library.verification import Verdict, judge_stored

_ASSISTED = " (assisted)"


class Imported(NamedTuple):
    """A pack and its name in the library. `is_new` is False if it was there already."""

    name: str
    pack: Pack
    is_new: bool


def add_to_library(
    path: Path, name: str | None = None, force: bool = False, encoding: str | None = None
) -> Imported:
    """Copies a file into the library byte for byte. Only `force` replaces another pack."""
    with errors_naming_file(path):
        return add_contents(pack_contents(path), bare_name(path), name, force, encoding)


def add_contents(
    data: bytes, usual_name: str, name: str | None = None, force: bool = False, encoding: str | None = None
) -> Imported:
    pack = parse_pack(data, encoding)
    if encoding:
        data = write_text_pack(pack)  # the library's packs are read with no encoding named
    sources = bundled_packs() if force else library_packs()
    for source in sources:
        with suppress(PuzzleError):
            if name is None and _contents(source.read()) == _contents(pack):
                return Imported(source.name, pack, is_new=False)

    taken = {source.name for source in sources}
    stem = safe_name(name or usual_name)
    if name is not None and stem in taken:
        raise PuzzleError(f"the library has a pack named {stem} already")
    free_name = next(candidate for candidate in _numbered(stem) if candidate not in taken)
    with errors_naming_file(imported_folder()):
        imported_folder().mkdir(parents=True, exist_ok=True)
    write_atomically(imported_folder() / (free_name + IMPORTED_ENDING), data, overwrite=force)
    return Imported(free_name, pack, is_new=True)


def with_players_solutions(pack: Pack, store: SolutionStore) -> Pack:
    """The whole pack, with every solution of the player's in place of the file's own recordings."""

    def recordings(entry: Entry) -> list[Recording]:
        stored = store.all(entry.level.id) if entry.level else []
        return [
            Recording(each.solution, solution_title(each.moves, each.pushes, each.is_assisted))
            for each in stored
        ]

    return replace(pack, entries=[replace(entry, recordings=recordings(entry)) for entry in pack.entries])


def import_solutions(pack_entries: Iterable[Entry], store: SolutionStore) -> tuple[list[Verdict], int]:
    """Stores the valid solutions. Returns each level's verdict, and how many solutions were new."""
    verdicts = [judge_stored(entry, None) for entry in pack_entries]
    clean: list[Score] = []
    assisted: list[Score] = []
    for verdict in verdicts:
        for source, score in verdict.successes:
            if source.endswith(_ASSISTED):
                assisted.append(score)
            else:
                clean.append(score)
    added = store.add(clean) if clean else 0
    if assisted:
        added += store.add(assisted, is_assisted=True)
    return verdicts, added


def solution_title(moves: int, pushes: int, is_assisted: bool) -> str:
    """The title in an exported file, from which an import knows that it was assisted."""
    return f"Solution {moves}/{pushes}{_ASSISTED if is_assisted else ''}"


def _contents(pack: Pack) -> list[tuple[str, list[str]]]:
    return [(entry.title, entry.board) for entry in pack.entries]


def _numbered(stem: str) -> Iterator[str]:
    yield stem
    yield from (f"{stem[:44].rstrip('-')}-{copy}" for copy in count(2))
