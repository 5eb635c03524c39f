"""The player's finished solutions, keyed by level id. Every distinct one is kept."""

import hashlib
import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from puzzle.engine.score import Score
from puzzle.library import folders
from puzzle.library.database import transaction


class StoredSolution(NamedTuple):
    moves: int
    pushes: int
    solution: str


class SolutionStore:
    def __init__(self, path: Path | None = None) -> None:
        self.path = path or folders.home() / "player.sqlite3"

    def add(self, scores: Iterable[Score]) -> int:
        """Returns how many were new."""
        rows = [
            (s.level.id, hashlib.sha256(s.solution.encode()).digest(), s.moves, s.pushes, s.solution)
            for s in scores
        ]
        with transaction(self.path) as database:
            return database.executemany(
                "INSERT OR IGNORE INTO solutions (level_id, digest, moves, pushes, solution) "
                "VALUES (?, ?, ?, ?, ?)",
                rows,
            ).rowcount

    def best(self, level_id: str) -> list[StoredSolution]:
        """The best by moves, then the best by pushes where that is another. The earlier wins a tie."""
        by_moves = self._solutions(level_id, "moves, pushes, id LIMIT 1")
        return list(dict.fromkeys(by_moves + self._solutions(level_id, "pushes, moves, id LIMIT 1")))

    def all(self, level_id: str) -> list[StoredSolution]:
        return self._solutions(level_id, "moves, pushes, id")

    def solved_ids(self) -> set[str]:
        if not os.path.exists(self.path):
            return set()
        with transaction(self.path) as database:
            return {level_id for (level_id,) in database.execute("SELECT DISTINCT level_id FROM solutions")}

    def _solutions(self, level_id: str, order: str) -> list[StoredSolution]:
        if not os.path.exists(self.path):
            return []
        with transaction(self.path) as database:
            query = f"SELECT moves, pushes, solution FROM solutions WHERE level_id = ? ORDER BY {order}"
            return list(map(StoredSolution._make, database.execute(query, [level_id])))
