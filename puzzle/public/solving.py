"""Asking the solver. Each function works in the caller's process, unless it is given `jobs`."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from enum import StrEnum
from functools import partial
from typing import TypeVar

from puzzle.engine.errors import PuzzleError
from puzzle.engine.fingerprint import fingerprint
from puzzle.engine.game import Game
from puzzle.engine.level import Level
from puzzle.engine.move import Move
from puzzle.engine.solutions.replay import verify
from puzzle.engine.solutions.score import Metric, Score
from puzzle.formats.pack import Entry, Pack, Recording
from puzzle.solver import solve as search
from puzzle.solver.analysis import analyze as analysis
from puzzle.solver.analysis.findings import Analysis
from puzzle.solver.budget import DEFAULT_MEGABYTES, SearchBudget
from puzzle.solver.generator import generate as generator
from puzzle.solver.generator.laying import TileKinds
from puzzle.solver.generator.rooms import Style
from puzzle.solver.optimize import Improved, optimize_solution
from puzzle.solver.search.strategies import Strategy
from puzzle.verifying.verdicts import judge_stored
from puzzle.workers import in_order, is_cancelled

Choice = TypeVar("Choice", bound=StrEnum)

FEWEST_BOXES, MOST_BOXES = 2, 8
_TRIES_A_LEVEL = 20
_ADVICE: dict[type, str] = {
    type(None): "the entry's `problems` say why it has none",
    Pack: "take one of its `entries`",
    Game: "take its `level`",
}


def solve(
    level: Level | Entry | Game,
    seconds: float = 10,
    *,
    optimal: str | None = None,
    megabytes: float = DEFAULT_MEGABYTES,
    strategy: Strategy = (),
) -> search.Answer:
    """Solves a level, or goes on from a game's moves. `optimal` asks for the fewest "moves" or "pushes"."""
    board, made = _position_of(level)
    metric = None if optimal is None else _one_of(Metric, optimal, "optimal")
    return search.Solver(board, _budget(seconds, megabytes), strategy).solve(metric, after=made)


def is_lost(game: Game, seconds: float = 2) -> bool:
    """Whether the game is proved to have no way to a win. False may only mean that the time was too short."""
    return solve(game, seconds).status is search.Status.UNSOLVABLE


def optimize(
    level: Level | Entry,
    solution: str | Score,
    by: str = "moves",
    seconds: float = 10,
    *,
    megabytes: float = DEFAULT_MEGABYTES,
    should_stop: Callable[[], bool] = is_cancelled,
) -> Improved:
    """Returns a solution with fewer "moves" or "pushes", or else the same. Raises unless it is a solution."""
    budget = _budget(seconds, megabytes, should_stop)
    return optimize_solution(_score_of(_level_of(level), solution), _one_of(Metric, by, "by"), budget)


def analyze(
    level: Level | Entry,
    seconds: float = 10,
    *,
    solutions: Iterable[str | Score] | None = None,
    megabytes: float = DEFAULT_MEGABYTES,
) -> Analysis:
    """Proves what it can of a level. A shortcut is one on the author's `solutions`, by default an entry's."""
    board = _level_of(level)
    if solutions is None:
        solutions = judge_stored(level, None).scores if isinstance(level, Entry) else []
    intended = [_score_of(board, each) for each in ([solutions] if isinstance(solutions, str) else solutions)]
    return analysis.analyze(board, _budget(seconds, megabytes), intended)


def generate(
    *,
    seed: int = 1,
    count: int = 10,
    style: str = "yard",
    boxes: int = 3,
    positions: int = 100_000,
    tiles: str | None = None,
    jobs: int = 1,
    on_level: Callable[[Pack], object] = lambda _: None,
) -> Pack:
    """Makes a pack of new levels with their solutions. It is short of `count` if `positions` was too few.

    `on_level` is given the pack each time that it grows.
    """
    if not FEWEST_BOXES <= boxes <= MOST_BOXES:
        raise PuzzleError(f"boxes must be from {FEWEST_BOXES} to {MOST_BOXES}, not {boxes}")
    if count < 1:
        raise PuzzleError(f"count must be at least 1, not {count}")
    kinds = None if tiles is None else _one_of(TileKinds, tiles, "tiles")
    recipe = generator.Recipe(_one_of(Style, style, "style"), boxes, positions, kinds)
    command = f"puzzle generate --seed {seed} --style {style} --boxes {boxes} --positions {positions}"
    pack = Pack(
        f"Generated {style} {seed}",
        notes=f"Made by a program: {command}{f' --tiles {tiles}' if tiles else ''}",
    )
    seeds, shapes = (f"{seed}/{number}" for number in range(count * _TRIES_A_LEVEL)), set()
    with closing(in_order(partial(generator.generate, recipe), seeds, jobs)) as results:
        for score, is_optimal in filter(None, results):
            if (shape := fingerprint(score.level)) not in shapes:
                shapes.add(shape)
                solution = Recording.of(score)
                solution.notes = "No solution has fewer moves." if is_optimal else ""
                pack.add_board(list(score.level.rows)).recordings.append(solution)
                on_level(pack)
                if len(pack.entries) == count:
                    break
    return pack


def _level_of(given: object) -> Level:
    if isinstance(given, Entry) and not given.level:
        raise PuzzleError(f"level {given.number} is not playable: {'; '.join(given.problems)}")
    if isinstance(level := given.level if isinstance(given, Entry) else given, Level):
        return level
    advice = _ADVICE.get(type(given), "Level.from_text reads a board")
    raise PuzzleError(f"a Level is needed, and not {type(given).__name__}: {advice}")


def _position_of(given: object) -> tuple[Level, Sequence[Move]]:
    if not isinstance(given, Game):
        return _level_of(given), ()
    if given.is_backward:
        raise PuzzleError("the solver takes only a game that is played forward")
    return given.level, list(given.undo_stack)


def _score_of(level: Level, solution: str | Score) -> Score:
    if isinstance(solution, Score):
        return solution if solution.level == level else verify(level, solution.solution)
    if not isinstance(solution, str):
        raise PuzzleError(f"a solution is a text or a Score, and not {type(solution).__name__}")
    return verify(level, solution)


def _budget(seconds: float, megabytes: float, should_stop: Callable[[], bool] = is_cancelled) -> SearchBudget:
    for name, value in ("seconds", seconds), ("megabytes", megabytes):
        if not (isinstance(value, int | float) and value > 0):
            raise PuzzleError(f"{name} must be a number above 0, not {value!r}")
    return SearchBudget(seconds, megabytes, is_cancelled=should_stop)


def _one_of(choices: type[Choice], value: str, name: str) -> Choice:
    if value not in list(choices):
        raise PuzzleError(
            f"{name} must be {' or '.join(repr(each.value) for each in choices)}, not {value!r}"
        )
    return choices(value)
