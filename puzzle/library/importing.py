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
from puzzle.library.pack_cache import Summary, cache_pack, cached_pack
from puzzle.library.packs import (
    PackSource,
    bundled_packs,
    imported_folder,
    imported_path,
    library_packs,
    safe_name,
    title_path,
)
from puzzle.library.solution_store import SolutionStore
from puzzle.library.verification import Verdict

_ASSISTED = " (assisted)"
_PASTED, _PASTED_TITLE = "pasted", "Pasted boards"


class Imported(NamedTuple):
    """A pack and its name in the library. `is_new` is False if it was there already, or has been updated."""

    name: str
    pack: Pack
    is_new: bool
    is_updated: bool = False


class _Copy(NamedTuple):
    """The bytes of a pack's file in the library, and the pack that they give with no encoding named."""

    data: bytes
    pack: Pack


def add_to_library(
    path: Path, name: str | None = None, force: bool = False, encoding: str | None = None
) -> Imported:
    """Copies a file into the library byte for byte. Only `force` replaces another pack."""
    with errors_naming_file(path):
        return add_contents(pack_contents(path), bare_name(path), name, force, encoding)


def add_contents(
    data: bytes, usual_name: str, name: str | None = None, force: bool = False, encoding: str | None = None
) -> Imported:
    pack, copy = _read_for_library(data, encoding)
    if name is None and (same := _name_of_same(pack, bundled_packs() if force else library_packs())):
        return Imported(same, pack, is_new=False)
    return Imported(_store(copy, usual_name, name, force), pack, is_new=True)


def add_download(
    data: bytes,
    address: str,
    usual_name: str,
    name: str | None = None,
    force: bool = False,
    encoding: str | None = None,
) -> Imported:
    """Adds a downloaded pack, or updates the one from that address. With no usual name, its title serves."""
    pack, copy = _read_for_library(data, encoding)
    for source in downloaded_from(address):
        if name is None or safe_name(name) == source.name:
            with errors_naming_file(source.path):
                has_changed = source.path.read_bytes() != copy.data
            if has_changed:
                _write(source.name, copy, overwrite=True)
                remember_origin(source.name, address, copy.data)
            return Imported(source.name, pack, is_new=False, is_updated=has_changed)
    if name is None and _name_of_same(pack, (each for each in bundled_packs() if each.name == usual_name)):
        return Imported(usual_name, pack, is_new=False)
    # A name that the server chose is never forced.
    usual_name = usual_name or pack.title or pack.entries[0].title
    stored = _store(copy, usual_name, name, force and name is not None)
    remember_origin(stored, address, copy.data)
    return Imported(stored, pack, is_new=True)


def add_pasted(pack: Pack) -> str:
    """Adds the playable boards to the one pack of pasted boards, and returns its name. None is held twice."""
    path = imported_path(_PASTED)
    kept = cached_pack(path) if path.exists() else Pack()
    kept.title = _PASTED_TITLE if kept.title in ("", _PASTED) else kept.title
    by_board = {tuple(entry.board): entry for entry in kept.entries}
    for entry in filter(lambda entry: entry.level, pack.entries):
        if same := by_board.get(tuple(entry.board)):
            known = {recording.text for recording in same.recordings}
            same.recordings += [recording for recording in entry.recordings if recording.text not in known]
        else:
            added = replace(entry, number=len(kept.entries) + 1, author=entry.author or pack.author)
            added.set_title(entry.own_title or pack.title)
            kept.entries.append(by_board.setdefault(tuple(entry.board), added))
    with errors_naming_file(path):
        imported_folder().mkdir(parents=True, exist_ok=True)
    write_atomically(path, write_text_pack(kept), overwrite=True)
    return _PASTED


def _read_for_library(data: bytes, encoding: str | None) -> tuple[Pack, _Copy]:
    pack = parse_pack(data, encoding)
    if encoding:
        data = write_text_pack(pack)
    return pack, _Copy(data, parse_pack(data) if encoding else pack)


def _name_of_same(pack: Pack, sources: Iterable[PackSource]) -> str | None:
    digest = Summary.of(pack).digest
    for source in sources:
        with suppress(PuzzleError):
            if source.summary().digest == digest:
                return source.name
    return None


def _store(copy: _Copy, usual_name: str, name: str | None, force: bool) -> str:
    """Writes a pack's file, and returns the name that it got."""
    taken = {source.name for source in (bundled_packs() if force else library_packs())}
    stem = safe_name(name or usual_name)
    if name is not None and stem in taken:
        raise PuzzleError(f"the library has a pack named {stem} already")
    free_name = next(candidate for candidate in _numbered(stem) if candidate not in taken)
    with errors_naming_file(imported_folder()):
        imported_folder().mkdir(parents=True, exist_ok=True)
        title_path(free_name).unlink(missing_ok=True)
    _write(free_name, copy, overwrite=force)
    return free_name


def _write(name: str, copy: _Copy, *, overwrite: bool) -> None:
    write_atomically(imported_path(name), copy.data, overwrite=overwrite)
    cache_pack(imported_path(name), replace(copy.pack, title=copy.pack.title or name))


def with_players_solutions(pack: Pack, store: SolutionStore) -> Pack:
    """The whole pack, with every solution of the player's in place of the file's own recordings."""

    def recordings(entry: Entry) -> list[Recording]:
        stored = store.all(entry.level.id) if entry.level else []
        return [
            Recording(each.solution, solution_title(each.moves, each.pushes, each.is_assisted))
            for each in stored
        ]

    return replace(pack, entries=[replace(entry, recordings=recordings(entry)) for entry in pack.entries])


def claim_solutions(verdicts: Iterable[Verdict], store: SolutionStore) -> int:
    """Stores the valid solutions as the player's own, and returns how many were new."""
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
    return added


def solution_title(moves: int, pushes: int, is_assisted: bool) -> str:
    """The title in an exported file, from which an import knows that it was assisted."""
    return f"Solution {moves}/{pushes}{_ASSISTED if is_assisted else ''}"


def _numbered(stem: str) -> Iterator[str]:
    yield stem
    yield from (f"{stem[:44].rstrip('-')}-{copy}" for copy in count(2))
