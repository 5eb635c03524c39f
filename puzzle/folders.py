"""Where things are kept."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries levels/ and solutions/ inside the package. A clone has them beside it.
BUNDLED = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent


def home() -> Path:
    return _chosen_home() or platformdirs.user_data_path("pushback", appauthor=False)


def backups() -> Path:
    """Where an imported pack is copied before it is replaced or removed."""
    return home() / "backups"


def recovery() -> Path:
    """Where the editor keeps unsaved work, in case of a crash."""
    return home() / "drafts"


def exports() -> Path:
    """Where "Save as file" writes: a folder that the player can find."""
    chosen = _chosen_home()
    return chosen / "exports" if chosen else platformdirs.user_downloads_path()


def _chosen_home() -> Path | None:
    chosen = os.environ.get("PUZZLE_HOME")
    return Path(chosen).expanduser().absolute() if chosen else None
