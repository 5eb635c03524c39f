"""What was in each recent file when it was last played, so that listing them reads none."""

import hashlib
import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from puzzle import folders
from puzzle.engine.errors import PuzzleError
from puzzle.formats.files import write_atomically
from puzzle.formats.pack import Pack
from puzzle.library.pack_cache import Summary


def note_summary(path: Path, pack: Pack, recent: Iterable[Path]) -> None:
    """Notes a file's summary, and drops those of files that are no longer recent. A failure costs nothing."""
    with suppress(OSError, PuzzleError):
        note = _note_of(path)
        note.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(note, json.dumps(Summary.of(pack)).encode(), overwrite=True)
        for stale in set(note.parent.glob("*.json")) - set(map(_note_of, recent)):
            stale.unlink()


def noted_summary(path: Path) -> Summary | None:
    with suppress(OSError, ValueError, TypeError):
        return Summary(*json.loads(_note_of(path).read_bytes()))
    return None


def _note_of(path: Path) -> Path:
    name = hashlib.sha256(bytes(path.absolute())).hexdigest()[:16]
    return folders.home() / "cache" / "recent" / f"{name}.json"
