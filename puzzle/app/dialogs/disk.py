"""What a file chooser needs to know of the disk: folders' contents, places to start, and typed paths."""

import os
import re
import stat
import sys
from pathlib import Path, PurePath
from string import ascii_uppercase
from typing import NamedTuple, TypeVar

import platformdirs

from puzzle.engine.wording import printable
from puzzle.formats.files import errors_naming_file

AnyPath = TypeVar("AnyPath", bound=PurePath)


class Item(NamedTuple):
    """A file or a folder, with the name to show for it."""

    label: str
    path: Path
    is_folder: bool
    is_hidden: bool = False


def contents(folder: Path) -> list[Item]:
    """Returns the folders and then the files, each by name, with 2 before 10."""
    with errors_naming_file(folder), os.scandir(folder) as entries:
        items = [
            Item(printable(each.name), folder / each.name, os.path.isdir(each), _is_hidden(each))
            for each in entries
        ]
    return sorted(items, key=lambda item: (not item.is_folder, _in_natural_order(item.label)))


def places() -> list[Item]:
    """Returns the user's usual folders, and then the drives."""
    usual = {
        "Home": os.path.expanduser("~"),
        "Desktop": platformdirs.user_desktop_dir(),
        "Documents": platformdirs.user_documents_dir(),
        "Downloads": platformdirs.user_downloads_dir(),
    }
    found = [Item(label, Path(path), True) for label, path in usual.items() if os.path.isdir(path)]
    return found + _drives()


def typed_path(folder: AnyPath, typed: str) -> AnyPath:
    """Returns the path that a text means in this folder. It may be quoted, and may start with `~`."""
    typed = typed.strip()
    if len(typed) > 1 and typed[0] == typed[-1] and typed[0] in "\"'":
        typed = typed[1:-1]
    path = type(folder)(os.path.expanduser(typed))
    if path.drive and not path.root:  # Windows would take "D:" for the folder last used on that drive
        path = type(folder)(f"{path.drive}/", *path.parts[1:])
    folder = type(folder)(path.anchor) if path.is_absolute() else folder / path.anchor
    for part in path.parts[1:] if path.anchor else path.parts:
        folder = folder.parent if part == ".." else folder / part
    return folder


def drive_names(mask: int) -> list[str]:
    """Returns the drives in an answer of Windows's `GetLogicalDrives`, whose lowest bit is A."""
    return [f"{letter}:\\" for bit, letter in enumerate(ascii_uppercase) if mask >> bit & 1]


def _drives() -> list[Item]:
    if sys.platform == "win32":
        import ctypes

        # Trying each letter instead would wait for every network drive that is out of reach.
        names = drive_names(ctypes.windll.kernel32.GetLogicalDrives())
        return [Item(name, Path(name), True) for name in names]
    volumes = [Item("Volumes", Path("/Volumes"), True)] if sys.platform == "darwin" else []
    return [Item("Computer", Path("/"), True), *volumes]


def _is_hidden(entry: os.DirEntry[str]) -> bool:
    if sys.platform == "win32":
        return bool(entry.stat(follow_symlinks=False).st_file_attributes & stat.FILE_ATTRIBUTE_HIDDEN)
    return entry.name.startswith(".")


def _in_natural_order(name: str) -> str:
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(12), name.casefold())
