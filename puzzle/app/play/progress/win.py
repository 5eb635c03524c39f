"""What becomes of a finished solution."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from puzzle import folders
from puzzle.engine.solutions.score import Score
from puzzle.engine.wording import counted
from puzzle.formats.files import errors_naming_file, write_under_free_name
from puzzle.player.solution_store import StoredSolution

CELEBRATION_SECONDS = 1.6


class Win(NamedTuple):
    """A finished solution, and how it compares with the player's earlier ones."""

    score: Score
    verdict: str
    is_assisted: bool
    is_first: bool
    """Whether the level was unsolved until now."""


class Celebration(NamedTuple):
    """How long the confetti of a win has been in the air."""

    seconds: float = 0.0

    def after(self, seconds: float) -> Celebration | None:
        # After an idle spell the first tick is a long one.
        later = self.seconds + (seconds if self.seconds else min(seconds, 0.02))
        return Celebration(later) if later < CELEBRATION_SECONDS else None


def verdict(score: Score, earlier_best: list[StoredSolution]) -> str:
    """Says how a solution compares with the player's best before it."""
    if not earlier_best:
        return "Your first solution to this level."
    if earlier_best[0].is_assisted:
        return "Your first solution without help."
    by_moves, by_pushes = earlier_best[0], earlier_best[-1]
    if (score.moves, score.pushes) < (by_moves.moves, by_moves.pushes):
        return "Your new best by moves."
    if (score.pushes, score.moves) < (by_pushes.pushes, by_pushes.moves):
        return "Your new best by pushes."
    if (score.moves, score.pushes) in [(best.moves, best.pushes) for best in earlier_best]:
        return "That equals your best."
    return f"Your best is {by_moves.moves:,} / {by_moves.pushes:,}."


def against_par(moves: int, par: Score) -> str:
    gap = counted(abs(moves - par.moves), "move")
    return (
        "On par."
        if moves == par.moves
        else f"{gap} {'over' if moves > par.moves else 'under'} the par of {par.moves:,}."
    )


def save_as_file(stem: str, solution: str) -> Path:
    """Writes the text to a new file, or finds the file that already holds it."""
    with errors_naming_file(folder := folders.exports()):
        folder.mkdir(parents=True, exist_ok=True)
    return write_under_free_name(folder / f"{stem}.txt", solution.encode())
