"""A folder of solutions: `<number>.txt` or `<level id>.txt`, each holding one solution."""

from collections import defaultdict
from pathlib import Path

from puzzle.engine.errors import PuzzleError
from puzzle.formats.files import errors_naming_file
from puzzle.formats.pack import Entry, Pack


class SolutionFolder:
    """A folder's files, listed once and matched to levels by name."""

    def __init__(self, folder: Path) -> None:
        with errors_naming_file(folder):
            if not folder.is_dir():
                raise PuzzleError("there is no such folder")
            self._paths = sorted(
                path for path in folder.iterdir() if path.name[0] != "." and path.suffix != ".bak"
            )
        self._by_key: defaultdict[str, list[Path]] = defaultdict(list)
        for path in self._paths:
            if path.suffix.lower() == ".txt":
                self._by_key[path.stem.lower().lstrip("0")].append(path)

    def files_for(self, entry: Entry) -> list[Path]:
        keys = [str(entry.number), entry.level.id.lstrip("0")] if entry.level else [str(entry.number)]
        return [path for key in keys for path in self._by_key.get(key, [])]

    def unmatched(self, pack: Pack) -> list[Path]:
        matched = {path for entry in pack.entries for path in self.files_for(entry)}
        return [path for path in self._paths if path not in matched]
