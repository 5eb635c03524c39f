"""What an analysis can say of a level."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from puzzle.engine.move import Cell, Move
from puzzle.engine.solutions.score import Score
from puzzle.solver.analysis.difficulty import difficulty
from puzzle.solver.solve import Status


class TileKind(StrEnum):
    """A kind of tile. A switch is used by putting a box on it, and the others by moving on to them."""

    SPIKES = "spikes"
    SWITCH = "switch"
    DRAWBRIDGE = "drawbridge"


_QUESTIONS = {
    "shortcut": "shortcuts",
    "fewest_pushes": "the fewest pushes",
    "fewest_moves": "the fewest moves",
    "spare_floor": "spare floor",
    "idle_tiles": "idle tiles",
    "idle_boxes": "boxes that need never move",
    "avoidable_tiles": "whether each kind of tile is needed",
    "forced_pushes": "forced pushes",
    "pushes_away": "pushes away from the goals",
    "losing_first_pushes": "first pushes that lose",
}


@dataclass(frozen=True)
class Analysis:
    """What is proved about a level. Whatever was not settled, or needs a solution that it lacks, is None."""

    status: Status = Status.GAVE_UP
    score: Score | None = None
    """The solution with the fewest pushes that is known."""
    fewest_pushes: int | None = None
    fewest_moves: int | None = None
    shortcut: str | Literal[False] | None = None
    """The string of `score`, if that has fewer pushes than any of the author's."""
    shortcut_parts_at: int | None = None
    """The number of its first push that the author's solution does not make."""
    spare_floor: list[Cell] | None = None
    """Bare floor that could alone become a wall, and leave the fewest pushes as they are."""
    idle_tiles: list[Cell] | None = None
    """Tiles that could alone become floor, and leave the fewest moves as they are."""
    idle_boxes: list[Cell] | None = None
    """Boxes that some solution never moves."""
    avoidable_tiles: list[TileKind] | None = None
    """The kinds of tile that some solution never uses."""
    forced_pushes: list[Move] | None = None
    """The pushes that every solution makes, however long."""
    pushes_away: list[Move] | None = None
    """The pushes that take a box further from its nearest goal, in the shortest solution with fewest such."""
    first_pushes: list[Move] | None = None
    losing_first_pushes: list[Move] | None = None

    @property
    def difficulty(self) -> float | None:
        """An estimate from 1 to 10. Unlike the rest, it is not proved."""
        return difficulty(self.score) if self.score else None

    @property
    def unsettled(self) -> list[str]:
        """The questions that have no answer, in words."""
        return [words for name, words in _QUESTIONS.items() if getattr(self, name) is None]

    @property
    def solution(self) -> str | None:
        return self.score.solution if self.score else None
