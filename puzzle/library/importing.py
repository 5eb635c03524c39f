"""Adding packs to the player's library. One that is replaced is backed up first."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from itertools import count
from pathlib import Path
from typing import NamedTuple

from puzzle import folders
from puzzle.engine.errors import PuzzleError
from puzzle.engine.progress import tracked
from puzzle.formats.files import back_up, errors_naming_file, read_bytes, write_atomically
from puzzle.formats.pack import Pack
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
from puzzle.verifying.verdicts import judge_stored

_PASTED, _PASTED_TITLE = "pasted", "Pasted boards"
_Facts = set[tuple[int, str]]  # each with its level's number


class Imported(NamedTuple):
    """A pack and its name in the library. `is_new` is False if it was there already, or has been updated."""

    name: str
    pack: Pack
    is_new: bool
    is_updated: bool = False
    backup: Path | None = None
    """The copy of the pack that it replaced."""
    unstored: "_Copy | None" = None
    """Its file, if the library had the pack already."""


class _Copy(NamedTuple):
    """A pack as it was given, the bytes of its file in the library, and what those give with no encoding.

    `file` is its place in a zip of several packs.
    """

    given: Pack
    data: bytes
    pack: Pack
    usual_name: str
    file: str = ""


def add_packs(
    path: Path,
    name: str | None = None,
    force: bool = False,
    encoding: str | None = None,
    spared: Collection[str] = (),
) -> list[Imported]:
    """Copies a file into the library byte for byte, or each pack of a folder or a zip.

    With a `name` they are one pack. Only `force` replaces another, and never one that is named in `spared`.
    """
    with errors_naming_file(path):
        parts = _packs_in(pack_contents(path), bare_name(path), name, encoding)
        return list(_add_copies(parts, name, force, set(spared)))


def add_contents(data: bytes, usual_name: str, name: str | None = None) -> Imported:
    return next(_add_copies([_copy_of(data, usual_name, None)], name, False, set()))


def add_unread(data: bytes, usual_name: str) -> PackSource:
    """Adds a file that was in a library before, under its name or else a numbered one."""
    name = _free_name(safe_name(usual_name), {source.name for source in library_packs()})
    write_atomically(imported_path(name), data)
    return PackSource(name, imported_path(name))


def add_download(
    data: bytes,
    address: str,
    usual_name: str,
    name: str | None = None,
    force: bool = False,
    encoding: str | None = None,
) -> list[Imported]:
    """Adds each pack of a download, or updates the one from there. With no usual name, its title serves."""
    return [
        _add_or_update(copy, f"{address}#{copy.file}" if copy.file else address, name, force)
        for copy in _packs_in(data, usual_name, name, encoding)
    ]


def _add_or_update(copy: _Copy, address: str, name: str | None, force: bool) -> Imported:
    pack, usual_name = copy.given, copy.usual_name
    for source in downloaded_from(address):
        if name is None or safe_name(name) == source.name:
            with errors_naming_file(source.path):
                if source.path.read_bytes() == copy.data:
                    return Imported(source.name, pack, is_new=False)
            backup = _write(source.name, copy, overwrite=True)
            remember_origin(source.name, address, copy.data)
            return Imported(source.name, pack, is_new=False, is_updated=True, backup=backup)
    bundled = _by_digest(each for each in bundled_packs() if each.name == usual_name)
    if name is None and Summary.of(pack).digest in bundled:
        return Imported(usual_name, pack, is_new=False)
    # A name that the server chose is never forced.
    imported = _store(
        copy, usual_name or pack.title or pack.entries[0].title, name, force and name is not None
    )
    remember_origin(imported.name, address, copy.data)
    return imported


def keep_solutions(added: Iterable[Imported]) -> Iterator[Imported]:
    """Yields for each file the pack that has its solutions, for watching. If none has, the file is added."""
    held = _by_digest(library_packs())
    for imported in added:
        if not (copy := imported.unstored):
            yield imported
        elif same := _holder(copy, held, lambda pack: _texts(pack) | _solutions(pack)):
            yield imported._replace(name=same)
        else:
            yield _store(copy, copy.usual_name, None, force=False)


def add_pasted(pack: Pack) -> Imported:
    """Adds the playable boards to the one pack of pasted boards. None is held twice."""
    path = imported_path(_PASTED)
    kept = cached_pack(path) if path.exists() else Pack()
    kept.title = _PASTED_TITLE if kept.title in ("", _PASTED) else kept.title
    with errors_naming_file(path):
        imported_folder().mkdir(parents=True, exist_ok=True)
        is_foreign = path.exists() and path.read_bytes() != write_text_pack(kept)
    if is_foreign:  # such as an imported file of this name, some of which may not survive being written anew
        back_up(path, folders.backups())
    by_board = {tuple(entry.board): entry for entry in kept.entries}
    for entry in filter(lambda entry: entry.level, pack.entries):
        if same := by_board.get(tuple(entry.board)):
            known = {recording.text for recording in same.recordings}
            same.recordings += [recording for recording in entry.recordings if recording.text not in known]
        else:
            added = replace(entry, number=len(kept.entries) + 1, author=entry.author or pack.author)
            added.set_title(entry.own_title or pack.title)
            kept.entries.append(by_board.setdefault(tuple(entry.board), added))
    write_atomically(path, write_text_pack(kept), overwrite=True)
    return Imported(_PASTED, pack, is_new=True)


def _copy_of(data: bytes, usual_name: str, encoding: str | None, file: str = "") -> _Copy:
    pack = parse_pack(data, encoding)
    if encoding:
        data = write_text_pack(pack)
    return _Copy(pack, data, parse_pack(data) if encoding else pack, usual_name, file)


def _packs_in(data: bytes, usual_name: str, name: str | None, encoding: str | None) -> list[_Copy]:
    """Returns each file of a zip as a pack. If most have one level, those are one pack together."""
    whole = _copy_of(data, usual_name, encoding)
    sizes = Counter(entry.file for entry in whole.given.entries)
    lone = {file for file, size in sizes.items() if size == 1}
    gathered = lone if 2 * len(lone) > len(sizes) else set()
    if name is not None or len(sizes) in (1, len(gathered)):
        return [whole]
    from puzzle.formats.archives import files_in_zip, zip_of  # zipfile is slow to import

    files = [(file, contents) for file, contents in files_in_zip(data, encoding) if file in sizes]
    copies = [
        _copy_of(read_bytes(BytesIO(contents)), bare_name(Path(file)), encoding, file)
        for file, contents in files
        if file not in gathered
    ]
    if gathered:
        copies.insert(
            0, _copy_of(zip_of(each for each in files if each[0] in gathered), usual_name, encoding)
        )
    copies[0].given.warnings += [each for each in whole.given.warnings if each.file not in sizes]
    return copies


def _add_copies(copies: list[_Copy], name: str | None, force: bool, spared: set[str]) -> Iterator[Imported]:
    held = _by_digest(library_packs()) if name is None else {}
    for copy in tracked(copies, "packs added"):
        stem, same = safe_name(copy.usual_name), _holder(copy, held, _texts)
        may_replace = force and stem not in spared
        if same and not (may_replace and imported_path(same).exists()):
            imported = Imported(same, copy.given, is_new=False, unstored=copy)
        else:
            imported = _store(copy, stem, name, may_replace)
        spared.add(imported.name)
        yield imported


def _by_digest(sources: Iterable[PackSource]) -> dict[str, list[PackSource]]:
    found: dict[str, list[PackSource]] = {}
    for source in sources:
        with suppress(PuzzleError):
            found.setdefault(source.summary().digest, []).append(source)
    return found


def _holder(copy: _Copy, held: dict[str, list[PackSource]], facts: Callable[[Pack], _Facts]) -> str | None:
    """Names a pack with the same titles and boards that has all the `facts` of this one."""
    for each in held.get(digest := Summary.of(copy.given).digest, []):
        with suppress(OSError, PuzzleError):
            if each.path.read_bytes() == copy.data:
                return each.name
            is_still_alike = each.summary().digest == digest  # this import may have replaced it
            if is_still_alike and facts(copy.given) <= facts(each.read_with_solutions()):
                return each.name
    return None


def _texts(pack: Pack) -> _Facts:
    texts = [(0, pack.author), (0, pack.notes)]
    texts += [(each.number, text) for each in pack.entries for text in (each.author, each.tip, each.notes)]
    return {(number, text) for number, text in texts if text}


def _solutions(pack: Pack) -> _Facts:
    return {(each.number, won.solution) for each in pack.entries for won in judge_stored(each, None).scores}


def _store(copy: _Copy, usual_name: str, name: str | None, force: bool) -> Imported:
    taken = {source.name for source in (bundled_packs() if force else library_packs())}
    stem = safe_name(name or usual_name)
    if name is not None and stem in taken:
        raise PuzzleError(f"the library has a pack named {stem} already")
    free_name = _free_name(stem, taken)
    return Imported(free_name, copy.given, is_new=True, backup=_write(free_name, copy, overwrite=force))


def _free_name(stem: str, taken: Collection[str]) -> str:
    """Returns a name that is not taken, with its folder made and no title left over."""
    free_name = next(candidate for candidate in _numbered(stem) if candidate not in taken)
    with errors_naming_file(imported_folder()):
        imported_folder().mkdir(parents=True, exist_ok=True)
        title_path(free_name).unlink(missing_ok=True)
    return free_name


def _write(name: str, copy: _Copy, *, overwrite: bool) -> Path | None:
    """Writes a pack's file, and returns the backup of any other that had its name."""
    with errors_naming_file(path := imported_path(name)):
        replaces = overwrite and path.exists() and path.read_bytes() != copy.data
    backup = back_up(path, folders.backups()) if replaces else None
    write_atomically(path, copy.data, overwrite=overwrite)
    cache_pack(path, replace(copy.pack, title=copy.pack.title or name))
    return backup


def _numbered(stem: str) -> Iterator[str]:
    yield stem
    yield from (f"{stem[:44].rstrip('-')}-{copy}" for copy in count(2))
