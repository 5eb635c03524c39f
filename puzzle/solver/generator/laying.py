"""Laying spikes and drawbridges in a finished classic level, where they make it hardest."""

from contextlib import suppress
from enum import StrEnum
from random import Random

from puzzle.engine.level import Level
from puzzle.engine.solutions.score import Metric, Score
from puzzle.engine.symbols import BRIDGES, FLOOR, SPIKES, SWITCH
from puzzle.solver.analysis.questions import Questions
from puzzle.solver.budget import OutOfBudgetError, SearchBudget
from puzzle.solver.generator.tidying import new_budget
from puzzle.solver.solve import solve
from puzzle.workers import is_cancelled

_MOST_TRIES = 200


class TileKinds(StrEnum):
    """Which tiles to lay."""

    SPIKES = "spikes"
    DRAWBRIDGES = "drawbridges"
    BOTH = "both"


# Each round lays one tile of each of its kinds. A switch does nothing without a bridge, so they go together.
_SPIKE, _BRIDGE, _SWITCH_AND_BRIDGE = ["".join(SPIKES)], [BRIDGES], [SWITCH, BRIDGES]
_NEEDED_ROUNDS = {
    TileKinds.SPIKES: [_SPIKE],
    TileKinds.DRAWBRIDGES: [_SWITCH_AND_BRIDGE],
    TileKinds.BOTH: [_SWITCH_AND_BRIDGE, _SPIKE],
}
_FURTHER_ROUNDS = {
    TileKinds.SPIKES: [_SPIKE] * 3,
    TileKinds.DRAWBRIDGES: [_BRIDGE] * 2,
    TileKinds.BOTH: [_BRIDGE, _SPIKE],
}


def with_tiles(score: Score, kinds: TileKinds, rng: Random, work_a_round: int) -> Score | None:
    """Returns the level with tiles that lengthen it, by its solution of fewest moves. None if none do."""
    needed = _NEEDED_ROUNDS[kinds]
    for number, choices in enumerate(needed + _FURTHER_ROUNDS[kinds]):
        harder = _hardest(score, choices, rng, SearchBudget(work=work_a_round, is_cancelled=is_cancelled))
        if not harder and number < len(needed):
            return None
        score = harder or score
    return score


def has_tiles(level: Level, kinds: TileKinds) -> bool:
    return all(level.cells_with(symbols) for choices in _NEEDED_ROUNDS[kinds] for symbols in choices)


def _hardest(before: Score, choices: list[str], rng: Random, budget: SearchBudget) -> Score | None:
    level = before.level
    free = sorted((x, y) for x, y in level.floor if level.rows[y][x] == FLOOR)
    harder = []
    with suppress(OutOfBudgetError):
        for _ in range(_MOST_TRIES if len(free) >= len(choices) else 0):
            tiles = dict(zip(rng.sample(free, len(choices)), map(rng.choice, choices), strict=True))
            score = _shortest(level.with_symbols(tiles), budget)
            if score and score.moves > before.moves:
                harder.append(score)
    harder.sort(key=lambda score: (score.box_changes, score.pushes, score.moves), reverse=True)
    return next(filter(_uses_its_tiles, harder), None)


def _uses_its_tiles(score: Score) -> bool:
    """Whether they are more than walls: every solution uses each kind, and each tile makes a difference."""
    with suppress(OutOfBudgetError):
        questions = Questions(score.level, new_budget(), [score])
        return not (questions.avoidable_tiles() or questions.idle_tiles())
    return False


def _shortest(level: Level, budget: SearchBudget) -> Score | None:
    answer = solve(level, budget, Metric.MOVES)
    if answer.ran_out_of:
        raise OutOfBudgetError(answer.ran_out_of)
    return answer.score
