"""Renaming and removing imported packs. Games and solutions go by level id, so neither is touched."""

from pathlib import Path

from puzzle import folders
from puzzle.engine.errors import PuzzleError
from puzzle.engine.wording import printable
from puzzle.formats.files import back_up, errors_naming_file, write_atomically
from puzzle.library.origins import move_origin
from puzzle.library.pack_cache import drop_cache
from puzzle.library.packs import PackSource, imported_path, library_packs, safe_name, title_path


def rename_pack(source: PackSource, title: str) -> PackSource:
    """Gives a pack a title, and the name that follows from it."""
    _check_imported(source, "renamed")
    if not any(letter.isalnum() for letter in title):
        raise PuzzleError("a title needs a letter or a digit")
    renamed = PackSource(safe_name(title), imported_path(safe_name(title)))
    if renamed != source and renamed.name in {each.name for each in library_packs()}:
        raise PuzzleError(f"the library has a pack named {renamed.name} already")
    write_atomically(title_path(renamed.name), printable(title).encode(), overwrite=True)
    if renamed != source:
        move_origin(source.name, renamed.name)
        with errors_naming_file(source.path):
            source.path.rename(renamed.path)
        _drop_side_files(source)
    return renamed


def remove_pack(source: PackSource) -> Path:
    """Takes a pack out of the library, and returns the copy that is kept of it."""
    _check_imported(source, "removed")
    backup = back_up(source.path, folders.backups())
    with errors_naming_file(source.path):
        source.path.unlink()
    _drop_side_files(source)
    return backup


def _check_imported(source: PackSource, done: str) -> None:
    if not source.is_imported:
        kind = "comes with the game" if source.bundled_name else "is not in the library"
        raise PuzzleError(f"{source.name} {kind}, so it cannot be {done}")


def _drop_side_files(source: PackSource) -> None:
    drop_cache(source.path)
    with errors_naming_file(title_path(source.name)):
        title_path(source.name).unlink(missing_ok=True)
