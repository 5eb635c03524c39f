"""The files that were last opened or written. The game's level browser shows the same list."""

import os
from pathlib import Path

from puzzle.app.dialogs.disk import Item
from puzzle.app.preferences import RECENT, Preferences
from puzzle.engine.wording import printable
from puzzle.library.packs import PackSource, library_packs

_MOST = 8


def recent_files(preferences: Preferences) -> list[Item]:
    """Returns those that are still there, the latest first."""
    paths = [Path(path) for path in preferences.string_map(RECENT) if os.path.exists(path)]
    return [Item(printable(path.name), path, os.path.isdir(path)) for path in paths]


def forget_file(preferences: Preferences, path: Path) -> None:
    recent = preferences.latest_map(RECENT)
    recent.pop(str(path.absolute()), None)
    preferences.set(RECENT, recent)


def remember_file(preferences: Preferences, path: Path | None) -> None:
    if path:
        remember_pack(preferences, PackSource.of_file(path))


def remember_pack(preferences: Preferences, source: PackSource) -> None:
    """Puts a pack first among the recent files, unless it is in the library."""
    if source.can_be_read_again and source not in library_packs():
        path = str(source.path.absolute())
        others = [item for item in preferences.latest_map(RECENT).items() if item[0] != path]
        preferences.set(RECENT, dict([(path, source.name), *others][:_MOST]))
