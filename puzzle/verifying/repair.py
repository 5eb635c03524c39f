"""Replacing the solutions that `verify --strict` would fail."""

from dataclasses import replace

from puzzle.engine.errors import PuzzleError
from puzzle.engine.level import Level
from puzzle.engine.solutions.replay import verify
from puzzle.engine.solutions.score import Score
from puzzle.formats.pack import Recording


def is_broken(level: Level, solution: Recording) -> bool:
    try:
        verify(level, solution.text).check_exact()
    except PuzzleError:
        return True
    return False


def replacement(broken: Recording, found: Score) -> Recording:
    """Returns the solution's own exact moves if they win, and otherwise those that were found."""
    try:
        return replace(broken, text=verify(found.level, broken.text).solution)
    except PuzzleError:
        # The old title may give counts, or credit someone.
        return replace(Recording.of(found), notes=broken.notes)
