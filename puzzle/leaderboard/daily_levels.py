"""What kind of level each weekday has, and generating one.

Difficulty is counted in box changes: how often the shortest solution turns from one box to another.
"""

import math
from datetime import date
from random import Random
from typing import NamedTuple

from puzzle.engine.errors import PuzzleError
from puzzle.solver.generator.generate import Recipe, generate
from puzzle.solver.generator.laying import TileKinds
from puzzle.solver.generator.rooms import Style

_MOST_TRIES = 30
_MOST_MOVES = 180  # any longer is a chore on a phone
_POSITIONS_IN_A_HURRY = 40_000


class Weekday(NamedTuple):
    """The recipes that a weekday draws from, and the box changes that it aims for."""

    recipes: list[Recipe]
    least_changes: int
    most_changes: float

    def distance(self, box_changes: int) -> float:
        return max(0, self.least_changes - box_changes, box_changes - self.most_changes)


def _recipes(boxes: int, positions: int, *styles: Style, tiles: TileKinds | None = None) -> list[Recipe]:
    return [Recipe(style, boxes, positions, tiles) for style in styles]


WEEK = [
    Weekday(_recipes(3, 10_000, Style.YARD, Style.STORE, Style.MIRROR), 4, 6),
    Weekday(_recipes(3, 10_000, Style.YARD, Style.STORE, tiles=TileKinds.SPIKES), 7, 8),
    Weekday(_recipes(4, 30_000, Style.STORE, Style.MIRROR), 9, 10),
    Weekday(_recipes(3, 40_000, Style.YARD, Style.CHAMBERS, tiles=TileKinds.DRAWBRIDGES), 11, 13),
    Weekday(_recipes(4, 60_000, Style.YARD, Style.STORE, Style.MIRROR), 14, 15),
    Weekday(_recipes(4, 120_000, Style.YARD, Style.CHAMBERS, Style.MIRROR), 16, 19),
    Weekday(_recipes(5, 250_000, Style.YARD, Style.CHAMBERS), 20, math.inf),
]
"""From Monday."""


class Made(NamedTuple):
    """A board, and a solution that is proved to have the fewest moves."""

    board: tuple[str, ...]
    solution: str


def make_level(day: date, seed: str, is_in_a_hurry: bool) -> Made:
    """Returns the first level that fits its weekday, or else the nearest. In a hurry, any will do."""
    weekday, rng = WEEK[day.weekday()], Random(seed)
    found = []
    for number in range(_MOST_TRIES):
        recipe = rng.choice(weekday.recipes)
        if is_in_a_hurry:
            recipe = recipe._replace(positions=min(recipe.positions, _POSITIONS_IN_A_HURRY))
        level = generate(recipe, f"{seed}/{number}")
        if level and level.is_optimal and level.score.moves <= _MOST_MOVES:
            found.append(level.score)
            if is_in_a_hurry or not weekday.distance(level.score.box_changes):
                break
    if not found:
        raise PuzzleError(f"{_MOST_TRIES} tries gave no level with a proved par")
    nearest = min(found, key=lambda score: weekday.distance(score.box_changes))
    return Made(tuple(nearest.level.rows), nearest.solution)
