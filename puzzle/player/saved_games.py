"""Saving a level's history as it is played.

The line is stored in chunks, and only those that changed are written, so a save costs the same at any length.
Each save stamps a new revision. Finding another one means that a second window has saved this level, and then
its lines are kept as branches before they are written over.
"""

import os
import sqlite3
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from puzzle.engine.errors import PuzzleError, StorageError
from puzzle.engine.level import Level
from puzzle.history.branches import Branch, Branches, Restart
from puzzle.history.history import History
from puzzle.history.packed_moves import count_pushes
from puzzle.player.player_file import player_file, query, transaction

_CHUNK = 2048
_TABLES = ("games", "game_chunks", "branches", "restarts")


def started_levels() -> set[str]:
    """Returns the ids of the levels whose saved game has a move."""
    return {level_id for (level_id,) in query(player_file(), "SELECT DISTINCT level_id FROM game_chunks")}


def delete_games(level_ids: Collection[str]) -> None:
    with transaction(player_file()) as database:
        for table in _TABLES:
            database.executemany(f"DELETE FROM {table} WHERE level_id = ?", zip(level_ids))


def stored_histories(levels: Iterable[Level]) -> Iterator[History]:
    """Yields the saved games that these levels have, and changes nothing."""
    saved = {level_id for (level_id,) in query(player_file(), "SELECT level_id FROM games")}
    for level in (level for level in levels if level.id in saved):
        with transaction(player_file(), only_reads=True) as database:
            database.execute("BEGIN")
            history = _history_in(database, level)
        if history:
            yield history


class SavedGame:
    """A level's `history` and its rows in the player's file. It is usable even if loading or saving fails."""

    def __init__(self, level: Level, path: Path | None = None) -> None:
        self.history = History(level)
        self._path = path or player_file()
        self._level = level
        self._stamp: bytes | None = None
        self._saved_revision = self.history.revision
        self._saved_branches: dict[int, Branch] = {}

    @property
    def is_saved(self) -> bool:
        return self._saved_revision == self.history.revision

    def load(self) -> None:
        if not os.path.exists(self._path):
            return
        with transaction(self._path) as database:
            database.execute("BEGIN")
            stamp = self._stored_stamp(database)
            loaded = self._read(database) if stamp else self.history
        if loaded is None:
            raise StorageError("the saved game of this level was damaged, and is set aside")
        self.history = loaded
        self._mark_saved(stamp)

    def save(self) -> None:
        history = self.history
        level_id = self._level.id
        stamp = os.urandom(8)
        with transaction(self._path) as database:
            database.execute("BEGIN IMMEDIATE")
            if (stored := self._stored_stamp(database)) is None or stored != self._stamp:
                self._start_afresh(database, self._read(database) if stored else None)
            start = history.saved_prefix_length // _CHUNK * _CHUNK
            chunks = [
                (level_id, at, history.packed_moves[at : at + _CHUNK])
                for at in range(start, len(history.packed_moves), _CHUNK)
            ]
            database.execute("DELETE FROM game_chunks WHERE level_id = ? AND start >= ?", [level_id, start])
            database.executemany("INSERT INTO game_chunks VALUES (?, ?, ?)", chunks)
            game = [level_id, stamp, history.game.moves, history.is_assisted]
            database.execute("REPLACE INTO games VALUES (?, ?, ?, ?)", game)

            branches, saved = history.branches.by_id, self._saved_branches
            gone = [(level_id, branch_id) for branch_id in saved.keys() - branches.keys()]
            changed = [
                (level_id, *branch) for branch in branches.values() if branch is not saved.get(branch.id)
            ]
            database.executemany("DELETE FROM branches WHERE level_id = ? AND id = ?", gone)
            database.executemany("REPLACE INTO branches VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", changed)
            restarts = [(level_id, number, *each) for number, each in enumerate(history.branches.restarts)]
            database.execute("DELETE FROM restarts WHERE level_id = ?", [level_id])
            database.executemany("INSERT INTO restarts VALUES (?, ?, ?, ?)", restarts)
        self._mark_saved(stamp)

    def _mark_saved(self, stamp: bytes | None) -> None:
        history = self.history
        self._stamp, self._saved_revision = stamp, history.revision
        self._saved_branches = dict(history.branches.by_id)
        history.mark_saved()

    def _start_afresh(self, database: sqlite3.Connection, theirs: History | None) -> None:
        branches = self.history.branches
        if theirs:
            for branch in sorted(theirs.branches.by_id.values(), key=lambda branch: branch.last_used):
                if branch != self._saved_branches.get(branch.id):  # we hold, or have deleted, what we saved
                    branches.add(
                        theirs.branches.line(branch.id), branch.is_assisted, branch.name, branch.position
                    )
            is_held = self.history.packed_moves.startswith(theirs.packed_moves)
            if count_pushes(theirs.packed_moves) and not (
                is_held and theirs.is_assisted == self.history.is_assisted
            ):
                branches.add(theirs.packed_moves, theirs.is_assisted)
        for table in _TABLES:
            database.execute(f"DELETE FROM {table} WHERE level_id = ?", [self._level.id])
        self.history.mark_unsaved()
        self._saved_branches = {}

    def _stored_stamp(self, database: sqlite3.Connection) -> bytes | None:
        row = database.execute("SELECT revision FROM games WHERE level_id = ?", [self._level.id]).fetchone()
        return row[0] if row else None

    def _read(self, database: sqlite3.Connection) -> History | None:
        """Returns the stored history. If it is damaged, sets its rows aside and returns None."""
        if not (history := _history_in(database, self._level)):
            aside = f"damaged-{os.urandom(3).hex()}-{self._level.id}"
            for table in _TABLES:
                database.execute(
                    f"UPDATE {table} SET level_id = ? WHERE level_id = ?", [aside, self._level.id]
                )
        return history


def _history_in(database: sqlite3.Connection, level: Level) -> History | None:
    """Returns the stored history, if there is one and redo accepts it."""
    key = [level.id]
    if not (
        game := database.execute("SELECT position, is_assisted FROM games WHERE level_id = ?", key).fetchone()
    ):
        return None
    history = History(level)
    chunks = database.execute(
        "SELECT codes FROM game_chunks WHERE level_id = ? ORDER BY start", key
    ).fetchall()
    rows = database.execute("SELECT * FROM branches WHERE level_id = ?", key).fetchall()
    restarts = database.execute(
        "SELECT branch_id, CAST(position AS INTEGER) FROM restarts WHERE level_id = ? ORDER BY number", key
    ).fetchall()
    with suppress(PuzzleError, TypeError, KeyError):
        position, is_assisted = game
        history.branches = Branches(Branch(*row[1:]) for row in rows)
        codes = b"".join(chunk for (chunk,) in chunks)
        history.branches.shared_lengths(codes)  # raises if a parent is missing
        if history.replace_line(codes, position, is_assisted=bool(is_assisted)):
            known = {None, *history.branches.by_id}  # a repair may have lost a branch
            history.branches.restarts = [Restart(*row) for row in restarts if row[0] in known]
            return history
    return None
