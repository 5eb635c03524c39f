"""The player's finished solutions, keyed by level id. Every distinct one is kept."""

from collections import defaultdict
from collections.abc import Collection, Container, Iterable
from pathlib import Path
from typing import NamedTuple

from puzzle.engine.solutions.score import Score
from puzzle.engine.wording import counted
from puzzle.player.player_file import DamagedRowError, digest_of, player_file, query, transaction

# Two statements, since an upsert needs a newer SQLite than some systems have.
_ADD = """INSERT OR IGNORE INTO solutions (level_id, digest, moves, pushes, solution, is_assisted)
    VALUES (?, ?, ?, ?, ?, ?)"""
_UNMARK = "UPDATE solutions SET is_assisted = 0 WHERE level_id = ? AND digest = ? AND is_assisted"
_TABLES = ("solutions", "captions")


class Caption(NamedTuple):
    """The title and the notes that a solution or a saved game had in an imported file."""

    level_id: str
    moves: str
    title: str
    notes: str


class StoredSolution(NamedTuple):
    """One of the player's solutions, as its string and its counts."""

    moves: int
    pushes: int
    solution: str
    is_assisted: bool

    @property
    def counts(self) -> str:
        return f"{counted(self.moves, 'move')}, {counted(self.pushes, 'push')}"


class BestCounts(NamedTuple):
    """The counts of the player's best solution to a level."""

    moves: int
    pushes: int
    is_assisted: bool


class SolutionStore:
    """The solutions in the player's file."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or player_file()

    def add(self, scores: Iterable[Score], *, is_assisted: bool = False) -> int:
        """Stores solutions, and returns how many were new. One ever found without help stays unassisted."""
        rows = [
            (s.level.id, digest_of(s.solution), s.moves, s.pushes, s.solution, is_assisted) for s in scores
        ]
        with transaction(self.path) as database:
            unmarked = 0 if is_assisted else database.executemany(_UNMARK, (row[:2] for row in rows)).rowcount
            return unmarked + database.executemany(_ADD, rows).rowcount

    def add_captions(self, captions: Iterable[Caption]) -> None:
        rows = [(level_id, digest_of(moves), title, notes) for level_id, moves, title, notes in captions]
        with transaction(self.path) as database:
            database.executemany("INSERT OR IGNORE INTO captions VALUES (?, ?, ?, ?)", rows)

    def captions(self, level_id: str, moves: str) -> list[tuple[str, str]]:
        """Returns each title that these moves were imported under, with its notes."""
        statement = "SELECT title, notes FROM captions WHERE level_id = ? AND digest = ? ORDER BY rowid"
        return query(self.path, statement, level_id, digest_of(moves))

    def delete(self, solutions: Iterable[tuple[str, str]]) -> None:
        """Deletes solutions, each given as its level's id and its string."""
        rows = [(level_id, digest_of(solution)) for level_id, solution in solutions]
        with transaction(self.path) as database:
            for table in _TABLES:
                database.executemany(f"DELETE FROM {table} WHERE level_id = ? AND digest = ?", rows)

    def delete_all(self, level_ids: Collection[str]) -> None:
        with transaction(self.path) as database:
            for table in _TABLES:
                database.executemany(f"DELETE FROM {table} WHERE level_id = ?", zip(level_ids))

    def best(self, level_id: str, *, clean_only: bool = False) -> list[StoredSolution]:
        """The best by moves, then the best by pushes where that is another. The earlier wins a tie."""
        which = "AND NOT is_assisted" if clean_only else ""
        by_moves = self._solutions(level_id, f"{which} ORDER BY moves, pushes, is_assisted, id LIMIT 1")
        by_pushes = self._solutions(level_id, f"{which} ORDER BY pushes, moves, is_assisted, id LIMIT 1")
        return list(dict.fromkeys(by_moves + by_pushes))

    def clean_bests(self, level_ids: Container[str]) -> list[tuple[str, str]]:
        """Returns each of these levels' best unassisted solutions, as pairs of its id and a string."""
        solved = [level_id for level_id in self.best_counts() if level_id in level_ids]
        return [(each, best.solution) for each in solved for best in self.best(each, clean_only=True)]

    def all(self, level_id: str) -> list[StoredSolution]:
        return self._solutions(level_id, "ORDER BY moves, pushes, id")

    def described(self, level_id: str) -> list[tuple[StoredSolution, str, list[tuple[str, str]]]]:
        """Returns what `all` does, each with the time when it was stored, and with its captions."""
        times = dict(query(self.path, "SELECT digest, found_at FROM solutions WHERE level_id = ?", level_id))
        captions = defaultdict(list)
        statement = "SELECT digest, title, notes FROM captions WHERE level_id = ? ORDER BY rowid"
        for digest, title, notes in query(self.path, statement, level_id):
            captions[digest].append((title, notes))
        digests = ((each, digest_of(each.solution)) for each in self.all(level_id))
        return [(each, times.get(digest, ""), captions[digest]) for each, digest in digests]

    def is_own_work(self, level_id: str, solution: str) -> bool:
        statement = "SELECT 1 FROM solutions WHERE level_id = ? AND digest = ? AND NOT is_assisted"
        return bool(query(self.path, statement, level_id, digest_of(solution)))

    def best_counts(self) -> dict[str, BestCounts]:
        """For every solved level, the best by moves. An assisted one counts only where there is no other."""
        worst_first = "ORDER BY is_assisted DESC, moves DESC, pushes DESC"
        rows = query(self.path, f"SELECT level_id, moves, pushes, is_assisted FROM solutions {worst_first}")
        return {level_id: BestCounts(moves, pushes, bool(mark)) for level_id, moves, pushes, mark in rows}

    def _solutions(self, level_id: str, clauses: str) -> list[StoredSolution]:
        columns = "moves, pushes, CAST(solution AS BLOB), is_assisted, digest"
        statement = f"SELECT {columns} FROM solutions WHERE level_id = ? {clauses}"
        return query(self.path, statement, level_id, make_row=_checked_solution)


def _checked_solution(moves: int, pushes: int, stored: bytes, mark: int, digest: bytes) -> StoredSolution:
    solution = stored.decode(errors="replace")
    if digest_of(solution) != digest:
        raise DamagedRowError("a solution is damaged")
    return StoredSolution(moves, pushes, solution, bool(mark))
