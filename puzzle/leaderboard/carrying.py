"""Telling which board an edit made of which, and replaying solutions on it. Both are work for the worker."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from puzzle.engine.errors import PuzzleError
from puzzle.engine.level import Level
from puzzle.engine.limits import MAX_SUBMITTED_MOVES
from puzzle.engine.move import Cell
from puzzle.engine.solution_string import format_lurd, parse_records
from puzzle.engine.solutions.replay import verify_within
from puzzle.leaderboard.verifier import SUBMISSION, Verified

_LEAST_LIKENESS = 0.6
_REACH = 32  # boards are compared this far from an anchor, so that large ones cost no more


class Version(NamedTuple):
    """A level that leaves a pack, or joins it."""

    level_id: str
    board: str
    title: str
    number: int


class Stored(NamedTuple):
    """A solution as it is stored."""

    id: int
    level_id: str
    solution: str


def pair(leaving: Sequence[Version], joining: Sequence[Version]) -> dict[str, str]:
    """Returns the id of the board that each leaving one was edited into, if any.

    The most alike go together, whatever their places and titles. A level that is changed past recognition
    is still known by its title, unless that is a number.
    """
    outlines = {each: _outlines(Level.from_text(each.board)) for each in (*leaving, *joining)}
    candidates = []
    for old, new in product(leaving, joining):
        likeness = max(map(_likeness, outlines[old], outlines[new]))
        has_same_title = old.title == new.title and not old.title.isdigit()
        if likeness >= _LEAST_LIKENESS or has_same_title:
            distance = abs(old.number - new.number)
            candidates.append((-likeness, not has_same_title, distance, old.level_id, new.level_id))
    successors: dict[str, str] = {}
    taken = set()
    for *_, old_id, new_id in sorted(candidates):
        if old_id not in successors and new_id not in taken:
            successors[old_id] = new_id
            taken.add(new_id)
    return successors


def replay(boards: Mapping[str, tuple[str, str]], solutions: Iterable[Stored]) -> dict[int, Verified | None]:
    """Returns what each solution is on the new board, by its id. `boards` has each level's old and new."""
    levels = {level_id: tuple(map(Level.from_text, both)) for level_id, both in boards.items()}
    results: dict[int, Verified | None] = {}
    for solution_id, level_id, solution in solutions:
        old, new = levels[level_id]
        # Letters hold no coordinates, which shift when a board's margins change.
        letters = format_lurd(old.player, parse_records(solution, MAX_SUBMITTED_MOVES))
        results[solution_id] = None
        with suppress(PuzzleError):
            results[solution_id] = Verified.of(verify_within(new, letters, SUBMISSION))
    return results


def _outlines(level: Level) -> list[tuple[int, int]]:
    """Returns the floor and the pieces as sets of bits, from three anchors, since an edit may move any."""
    outlines = []
    for anchor in (level.player, min(level.goals), (0, 0)):
        pieces = 0
        for cells in ([level.player], level.boxes, level.goals):
            pieces = pieces << (2 * _REACH) ** 2 | _bits(cells, anchor)
        outlines.append((_bits(level.floor, anchor), pieces))
    return outlines


def _bits(cells: Iterable[Cell], anchor: Cell) -> int:
    left, top, side = anchor[0] - _REACH, anchor[1] - _REACH, 2 * _REACH
    near = ((x - left, y - top) for x, y in cells if left <= x < left + side and top <= y < top + side)
    return sum(1 << (y * side + x) for x, y in near)


def _likeness(one: tuple[int, int], other: tuple[int, int]) -> float:
    """Returns from 0 to 1: the mean of the shares of floor and of pieces that two outlines have in common."""
    return sum((a & b).bit_count() / ((a | b).bit_count() or 1) for a, b in zip(one, other, strict=True)) / 2
