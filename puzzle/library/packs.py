"""Finding a pack by its name or its path."""

import os
import re
import unicodedata
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from puzzle import folders
from puzzle.engine.errors import PuzzleError
from puzzle.engine.wording import printable
from puzzle.formats.files import DEVICE_NAME
from puzzle.formats.pack import Entry, Pack, Recording
from puzzle.formats.reading import bare_name, read_pack
from puzzle.library.pack_cache import Summary, cached_pack, cached_summary
from puzzle.verifying.solution_files import SolutionFolder

_NEWER_PACKS = ("spikes", "drawbridges", "keepsakes", "clockwork", "tapestry", "moat")
CAMPAIGN = ("tutorial", "courtyard", "manor", "mirrors", "stockroom", *_NEWER_PACKS)
IMPORTED_ENDING = ".pack"


@dataclass(frozen=True)
class PackSource:
    """Where a pack is read from, and the name that it goes by."""

    name: str
    path: Path
    solutions_folder: Path | None = None
    encoding: str | None = field(default=None, compare=False)

    @classmethod
    def of_file(cls, path: Path, encoding: str | None = None) -> Self:
        return cls(safe_name(bare_name(path)), path, encoding=encoding)

    @property
    def can_be_read_again(self) -> bool:
        """Whether it is a file or a folder. A second read of a pipe would block."""
        return os.path.isfile(self.path) or os.path.isdir(self.path)

    @property
    def is_users_file(self) -> bool:
        """Whether the editor may save over it. Anything else is opened as a copy."""
        return os.path.isfile(self.path) and self not in library_packs()

    def is_at(self, path: Path) -> bool:
        return os.path.exists(path) and path.samefile(self.path)

    def read(self) -> Pack:
        if not self.is_imported:
            return read_pack(self.path, "utf-8" if self.bundled_name else self.encoding)
        pack = cached_pack(self.path)
        pack.title = self.chosen_title() or pack.title
        return pack

    def summary(self) -> Summary:
        if not self.is_imported:
            return Summary.of(self.read())
        summary = cached_summary(self.path)
        return summary._replace(title=self.chosen_title() or summary.title)

    @property
    def is_imported(self) -> bool:
        return self.path == imported_path(self.name) and not self.encoding

    @property
    def bundled_name(self) -> str:
        """Its name in `CAMPAIGN`, or nothing for any other pack."""
        return self.solutions_folder.name if self.solutions_folder else ""

    def chosen_title(self) -> str:
        with suppress(OSError):
            return printable(title_path(self.name).read_text("utf-8", "replace"))
        return ""

    def read_with_solutions(self) -> Pack:
        """Reads the pack, and adds the solutions that a bundled pack keeps in a folder."""
        pack = self.read()
        self.add_solutions(pack.entries)
        return pack

    def add_solutions(self, entries: list[Entry]) -> None:
        if self.solutions_folder:
            folder = SolutionFolder(self.solutions_folder)
            for entry in entries:
                entry.recordings += [
                    Recording(path.read_text("ascii"), "Solution") for path in folder.files_for(entry)
                ]


def bundled_packs(taken: Collection[str] | None = None) -> list[PackSource]:
    """Returns the campaign's packs. A user's pack that had a name before one of them did keeps that name.

    `taken` has the names of the user's packs, by default those in the library.
    """
    taken = [source.name for source in imported_packs()] if taken is None else taken
    names = {name: f"{name}-bundled" if name in _NEWER_PACKS and name in taken else name for name in CAMPAIGN}
    levels, solutions = folders.BUNDLED / "levels", folders.BUNDLED / "solutions"
    return [PackSource(names[name], levels / f"{name}.sok", solutions / name) for name in CAMPAIGN]


def bundled_source(name: str) -> PackSource:
    """Returns the pack that has this name in `CAMPAIGN`, whatever a user's pack is called."""
    return bundled_packs()[CAMPAIGN.index(name)]


def imported_folder() -> Path:
    return folders.home() / "packs"


def imported_path(name: str) -> Path:
    return imported_folder() / (name + IMPORTED_ENDING)


def title_path(name: str) -> Path:
    """Where a renamed pack's title is kept, so that the pack's own file stays as it came."""
    return imported_folder() / f"{name}.title"


def library_packs() -> list[PackSource]:
    imported = imported_packs()
    return bundled_packs([source.name for source in imported]) + imported


def imported_packs() -> list[PackSource]:
    imported = sorted(imported_folder().glob(f"*{IMPORTED_ENDING}"), key=lambda path: path.stem)
    return [PackSource(path.stem, path) for path in imported]


def library_pack(name: str) -> PackSource | None:
    """Returns the library's pack of this name, in any case. What looks like a path names none."""
    is_name = re.search(r"\w", name) and not re.search(r"[./\\]", name)
    packs = {each.name: each for each in library_packs() if is_name}
    return packs.get(name) or packs.get(safe_name(name))


def find_pack(name_or_path: str, encoding: str | None = None) -> PackSource:
    """Returns the pack of this name or path. A file wins over a library pack, and that over a folder."""
    if not os.path.isfile(name_or_path) and (source := library_pack(name_or_path)):
        return source
    if not os.path.exists(name_or_path):
        raise PuzzleError(
            f"{printable(name_or_path)}: there is no such file or pack (`puzzle levels` lists the packs)"
        )
    return PackSource.of_file(Path(name_or_path), encoding)


def safe_name(text: str) -> str:
    """Returns a name that is easy to type, and harmless in a path on any system."""
    # Marks stay in a word, since many scripts write their vowels with them.
    letters = unicodedata.normalize("NFC", text.lower())
    spaced = "".join(
        each if each == "_" or unicodedata.category(each)[0] in "LMN" else " " for each in letters
    )
    name = "-".join(re.findall(r"\w\S*", spaced))[:50].strip("-") or "pack"
    return f"{name}-pack" if DEVICE_NAME.fullmatch(name) else name
