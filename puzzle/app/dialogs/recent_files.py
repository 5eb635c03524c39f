"""The files that were last opened or written. The game's level browser shows the same list."""

import os
from pathlib import Path

from puzzle.app.dialogs.disk import Item
from puzzle.app.preferences import RECENT, Preferences
from puzzle.engine.wording import printable
from puzzle.library.packs import PackSource

_MOST = 8


def recent_files(preferences: Preferences) -> list[Item]:
    """Returns those that are still there, the latest first."""
    paths = [Path(path) for path in preferences.string_map(RECENT) if os.path.exists(path)]
    return [Item(printable(path.name), path, os.path.isdir(path)) for path in paths]


def remember_file(preferences: Preferences, path: Path | None) -> None:
    if path and os.path.exists(path):
        stored = preferences.string_map(RECENT)
        if next(iter(stored), None) != str(path):
            others = [item for item in stored.items() if item[0] != str(path)]
            preferences.set(RECENT, {})  # tables that differ only in order are equal, and would not be saved
            preferences.set(RECENT, dict([(str(path), PackSource.of_file(path).name), *others][:_MOST]))
