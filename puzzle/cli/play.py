"""puzzle play"""

from contextlib import suppress

from puzzle.app.session import Session
from puzzle.cli.arguments import LevelNumber, OptionalPackName, entry_at, playable
from puzzle.cli.output import fail
from puzzle.formats.pack import Entry, Pack
from puzzle.library.database import StorageError
from puzzle.library.packs import bundled_packs, find_pack
from puzzle.library.solution_store import SolutionStore
from puzzle.ui.launch import NoWindowError, run_window


def play(pack_name: OptionalPackName = None, level: LevelNumber = None) -> None:
    """Open the game, by default at the pack's first unsolved level."""
    source = find_pack(pack_name) if pack_name else bundled_packs()[0]
    pack, store = source.read(), SolutionStore()
    entry = _first_unsolved(pack, store) if level is None else entry_at(pack, level)
    playable(entry)
    open_window(Session(pack, source.name, entry, store))


def open_window(session: Session) -> None:
    try:
        run_window(session)
    except NoWindowError as error:
        fail(f"{error}, but every command works without it except play, and replay without --text or --gif.")


def _first_unsolved(pack: Pack, store: SolutionStore) -> Entry:
    solved: set[str] = set()
    with suppress(StorageError):  # the window reports it
        solved = set(store.best_counts())
    unsolved = (entry for entry in pack.entries if entry.level and entry.level.id not in solved)
    return next(unsolved, None) or next((entry for entry in pack.entries if entry.level), pack.entries[0])
