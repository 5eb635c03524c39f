"""Saving a level's history as it is played.

The line is stored in chunks, and only those that changed are written, so a save costs the same at any length.
Each save stamps a new revision. Finding another one means that a second window has saved this level, and then
its lines are kept as branches before they are written over. A backup's lines are merged in the same way.

A level's backward game is in the same tables, with `_BACKWARD` before the level's id.
"""

import os
import sqlite3
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from itertools import product
from pathlib import Path
from typing import NamedTuple, Self

from puzzle.engine.errors import PuzzleError, StorageError
from puzzle.engine.level import Level
from puzzle.engine.progress import tracked
from puzzle.history.branches import Branch, Branches, Restart
from puzzle.history.history import History
from puzzle.history.packed_moves import count_pushes
from puzzle.player.player_file import player_file, query, transaction

_CHUNK = 2048
_TABLES = ("games", "game_chunks", "branches", "restarts")
_BACKWARD = "backward-"


def started_levels() -> set[str]:
    """Returns the ids of the levels whose saved game has a move."""
    keys = query(player_file(), "SELECT DISTINCT level_id FROM game_chunks")
    return {key.removeprefix(_BACKWARD) for (key,) in keys}


def game_key(level_id: str, is_backward: bool) -> str:
    return _BACKWARD + level_id if is_backward else level_id


def delete_games(level_ids: Collection[str]) -> None:
    keys = [game_key(*each) for each in product(level_ids, (False, True))]
    with transaction(player_file()) as database:
        for table in _TABLES:
            database.executemany(f"DELETE FROM {table} WHERE level_id = ?", zip(keys))


def stored_histories(levels: Iterable[Level]) -> Iterator[History]:
    """Yields the saved games that these levels have, in both directions, and changes nothing."""
    saved = {level_id for (level_id,) in query(player_file(), "SELECT level_id FROM games")}
    for level, is_backward in product(levels, (False, True)):
        if game_key(level.id, is_backward) not in saved:
            continue
        with transaction(player_file(), only_reads=True) as database:
            database.execute("BEGIN")
            history = _history_in(database, level, is_backward)
        if history:
            yield history


class SavedGame:
    """A level's `history` and its rows in the player's file. It is usable even if loading or saving fails."""

    def __init__(self, level: Level, path: Path | None = None, *, is_backward: bool = False) -> None:
        self.history = History(level, is_backward=is_backward)
        self._key = game_key(level.id, is_backward)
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
        level_id = self._key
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
            _write_branches(database, level_id, history.branches, self._saved_branches)
        self._mark_saved(stamp)

    def _mark_saved(self, stamp: bytes | None) -> None:
        history = self.history
        self._stamp, self._saved_revision = stamp, history.revision
        self._saved_branches = dict(history.branches.by_id)
        history.mark_saved()

    def _start_afresh(self, database: sqlite3.Connection, theirs: History | None) -> None:
        if theirs:  # we hold, or have deleted, the branches that we saved
            _merge(_Lines.of(self.history), _Lines.of(theirs), self._saved_branches, keeps_walk=False)
        for table in _TABLES:
            database.execute(f"DELETE FROM {table} WHERE level_id = ?", [self._key])
        self.history.mark_unsaved()
        self._saved_branches = {}

    def _stored_stamp(self, database: sqlite3.Connection) -> bytes | None:
        row = database.execute("SELECT revision FROM games WHERE level_id = ?", [self._key]).fetchone()
        return row[0] if row else None

    def _read(self, database: sqlite3.Connection) -> History | None:
        """Returns the stored history. If it is damaged, sets its rows aside and returns None."""
        if not (history := _history_in(database, self._level, self.history.game.is_backward)):
            _set_aside(database, self._key)
        return history


def merge_games(database: sqlite3.Connection, other: sqlite3.Connection) -> Counter[str]:
    """Takes in the games of another player's file, with no need of their boards.

    Counts what is new, by its noun. A level's present line stays, if it has one.
    """
    added: Counter[str] = Counter()
    for (level_id,) in tracked(other.execute("SELECT level_id FROM games").fetchall(), "games merged"):
        if not ((theirs := _lines_in(other, level_id)) and theirs.has_moves):
            continue
        if (ours := _lines_in(database, level_id)) and ours.has_moves:
            before, restarts = dict(ours.branches.by_id), list(ours.branches.restarts)
            _merge(ours, theirs, {}, keeps_walk=True)
            if (before, restarts) == (ours.branches.by_id, ours.branches.restarts):
                continue
            _write_branches(database, level_id, ours.branches, before)
            added["branch"] += sum(each != before.get(each.id) for each in ours.branches.by_id.values())
            added["restart"] += len(ours.branches.restarts) - len(restarts)
        else:
            if not ours:
                _set_aside(database, level_id)
            for table in _TABLES:
                database.execute(f"DELETE FROM {table} WHERE level_id = ?", [level_id])
                for row in other.execute(f"SELECT * FROM {table} WHERE level_id = ?", [level_id]):
                    database.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)
            added.update(game=1, branch=len(theirs.branches.by_id))
        database.execute("UPDATE games SET revision = ? WHERE level_id = ?", [os.urandom(8), level_id])
    return added


class _Lines(NamedTuple):
    """A game without its board: the present line, and the branches with their restarts."""

    codes: bytes
    position: int
    is_assisted: bool
    branches: Branches

    @classmethod
    def of(cls, history: History) -> Self:
        return cls(bytes(history.packed_moves), history.game.moves, history.is_assisted, history.branches)

    @property
    def has_moves(self) -> bool:
        return bool(self.codes or self.branches.by_id)

    def moves_before(self, restart: Restart) -> bytes:
        line = self.codes if restart.branch_id is None else self.branches.line(restart.branch_id)
        return line[: restart.position]


def _merge(ours: _Lines, theirs: _Lines, skipped: dict[int, Branch], *, keeps_walk: bool) -> None:
    """Adds their lines to our branches, and their restarts before ours. Doing it again changes nothing."""
    branches = ours.branches
    held = {(branches.line(b.id), b.is_assisted, b.name, b.position): b.id for b in branches.by_id.values()}
    new_ids: dict[int | None, int | None] = {}
    for branch in sorted(theirs.branches.by_id.values(), key=lambda branch: branch.last_used):
        if branch != skipped.get(branch.id):
            line = theirs.branches.line(branch.id), branch.is_assisted, branch.name, branch.position
            new_ids[branch.id] = held.get(line) or branches.adopt(*line)
    if ours.codes.startswith(theirs.codes) and ours.is_assisted == theirs.is_assisted:
        new_ids[None] = None
    elif theirs.codes and (keeps_walk or count_pushes(theirs.codes)):
        new_ids[None] = branches.adopt(theirs.codes, theirs.is_assisted, "", theirs.position)
    known = set(map(ours.moves_before, branches.restarts))
    branches.restarts[:0] = [
        Restart(new_ids[each.branch_id], each.position)
        for each in theirs.branches.restarts
        if each.branch_id in new_ids and theirs.moves_before(each) not in known
    ]


def _write_branches(
    database: sqlite3.Connection, level_id: str, branches: Branches, saved: dict[int, Branch]
) -> None:
    """Writes the restarts, and the branches that differ from those `saved`.

    The undone restarts are numbered below 0.
    """
    gone = [(level_id, branch_id) for branch_id in saved.keys() - branches.by_id.keys()]
    changed = [(level_id, *each) for each in branches.by_id.values() if each is not saved.get(each.id)]
    database.executemany("DELETE FROM branches WHERE level_id = ? AND id = ?", gone)
    database.executemany("REPLACE INTO branches VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", changed)
    numbered = enumerate(branches.undone_restarts + branches.restarts, -len(branches.undone_restarts))
    restarts = [(level_id, number, *each) for number, each in numbered]
    database.execute("DELETE FROM restarts WHERE level_id = ?", [level_id])
    database.executemany("INSERT INTO restarts VALUES (?, ?, ?, ?)", restarts)


def _set_aside(database: sqlite3.Connection, level_id: str) -> None:
    aside = f"damaged-{os.urandom(3).hex()}-{level_id}"
    for table in _TABLES:
        database.execute(f"UPDATE {table} SET level_id = ? WHERE level_id = ?", [aside, level_id])


def _lines_in(database: sqlite3.Connection, level_id: str) -> _Lines | None:
    """Returns the stored game, if there is one and its rows fit together."""
    key = [level_id]
    if not (
        game := database.execute("SELECT position, is_assisted FROM games WHERE level_id = ?", key).fetchone()
    ):
        return None
    chunks = database.execute(
        "SELECT codes FROM game_chunks WHERE level_id = ? ORDER BY start", key
    ).fetchall()
    rows = database.execute("SELECT * FROM branches WHERE level_id = ?", key).fetchall()
    restarts = database.execute(
        "SELECT number, branch_id, CAST(position AS INTEGER) FROM restarts WHERE level_id = ? ORDER BY 1", key
    ).fetchall()
    with suppress(TypeError, KeyError):
        branches = Branches(Branch(*row[1:]) for row in rows)
        codes = b"".join(chunk for (chunk,) in chunks)
        branches.shared_lengths(codes)  # raises if a parent is missing
        for number, branch_id, position in restarts:
            # A repair may have lost a branch.
            if branch_id in branches.by_id or (branch_id is None and number >= 0):
                (branches.undone_restarts if number < 0 else branches.restarts).append(
                    Restart(branch_id, position)
                )
        return _Lines(codes, game[0], bool(game[1]), branches)
    return None


def _history_in(database: sqlite3.Connection, level: Level, is_backward: bool) -> History | None:
    """Returns the stored history, if there is one and redo accepts it."""
    if lines := _lines_in(database, game_key(level.id, is_backward)):
        history = History(level, is_backward=is_backward)
        with suppress(PuzzleError, TypeError):
            if history.replace_line(lines.codes, lines.position, is_assisted=lines.is_assisted):
                history.branches = lines.branches
                return history
    return None
