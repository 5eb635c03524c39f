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
from puzzle.library.origins import downloaded_from, remember_origin
from puzzle.library.packs import IMPORTED_ENDING, bundled_packs, imported_folder, library_packs, safe_name
from puzzle.library.solution_store import SolutionStore
from puzzle.library.verification import Verdict, judge_stored

_ASSISTED = " (assisted)"


class Imported(NamedTuple):
    """A pack and its name in the library. `is_new` is False if it was there already, or has been updated."""

    name: str
    pack: Pack
    is_new: bool
    is_updated: bool = False


def add_to_library(
    path: Path, name: str | None = None, force: bool = False, encoding: str | None = None
) -> Imported:
    """Copies a file into the library byte for byte. Only `force` replaces another pack."""
    with errors_naming_file(path):
        return add_contents(pack_contents(path), bare_name(path), name, force, encoding)


def add_contents(
    data: bytes, usual_name: str, name: str | None = None, force: bool = False, encoding: str | None = None
) -> Imported:
    pack, data = _read_for_library(data, encoding)
    for source in bundled_packs() if force else library_packs():
        with suppress(PuzzleError):
            if name is None and _contents(source.read()) == _contents(pack):
                return Imported(source.name, pack, is_new=False)
    return Imported(_store(data, usual_name, name, force), pack, is_new=True)


def add_download(
    data: bytes,
    address: str,
    usual_name: str,
    name: str | None = None,
    force: bool = False,
    encoding: str | None = None,
) -> Imported:
    """Adds a downloaded pack, or updates the one from that address. With no usual name, its title serves."""
    pack, data = _read_for_library(data, encoding)
    for source in downloaded_from(address):
        if name is None or safe_name(name) == source.name:
            with errors_naming_file(source.path):
                has_changed = source.path.read_bytes() != data
            if has_changed:
                write_atomically(source.path, data, overwrite=True)
                remember_origin(source.name, address, data)
            return Imported(source.name, pack, is_new=False, is_updated=has_changed)
    for source in bundled_packs():
        if name is None and source.name == usual_name and _contents(source.read()) == _contents(pack):
            return Imported(source.name, pack, is_new=False)
    # A name that the server chose is never forced.
    stored = _store(data, usual_name or pack.title or pack.entries[0].title, name, force and name is not None)
    remember_origin(stored, address, data)
    return Imported(stored, pack, is_new=True)


def _read_for_library(data: bytes, encoding: str | None) -> tuple[Pack, bytes]:
    """Returns the pack, and bytes that give it with no encoding named, as the library reads them."""
    pack = parse_pack(data, encoding)
    return pack, write_text_pack(pack) if encoding else data


def _store(data: bytes, usual_name: str, name: str | None, force: bool) -> str:
    """Writes a pack's file, and returns the name that it got."""
    taken = {source.name for source in (bundled_packs() if force else library_packs())}
    stem = safe_name(name or usual_name)
    if name is not None and stem in taken:
        raise PuzzleError(f"the library has a pack named {stem} already")
    free_name = next(candidate for candidate in _numbered(stem) if candidate not in taken)
    with errors_naming_file(imported_folder()):
        imported_folder().mkdir(parents=True, exist_ok=True)
    write_atomically(imported_folder() / (free_name + IMPORTED_ENDING), data, overwrite=force)
    return free_name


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
