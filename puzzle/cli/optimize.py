"""puzzle optimize"""

import signal
from threading import Event
from typing import Annotated

import typer

from puzzle.cli.arguments import (
    AsJson,
    Encoding,
    LevelNumber,
    Megabytes,
    PackName,
    Seconds,
    SolutionText,
    entry_at,
    known_solution,
    playable,
    read_and_warn,
    solution_text,
)
from puzzle.cli.output import CHECK_FAILED, fail, say, say_json, warn
from puzzle.engine.errors import PuzzleError
from puzzle.engine.solutions.export import Notation, export
from puzzle.engine.solutions.replay import verify
from puzzle.engine.solutions.score import Metric
from puzzle.library.packs import find_pack
from puzzle.solver.budget import DEFAULT_MEGABYTES, SearchBudget
from puzzle.solver.optimize import optimize_solution


def optimize(
    pack_name: PackName,
    level: LevelNumber = None,
    solution: SolutionText = None,
    by: Annotated[Metric, typer.Option(help="What to have fewest of.")] = Metric.MOVES,
    seconds: Seconds = 10,
    megabytes: Megabytes = DEFAULT_MEGABYTES,
    notation: Annotated[Notation, typer.Option(help="How to print the solution.")] = Notation.STRING,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Shorten a solution: by default your best, or else the pack's. Ctrl+C keeps the best so far."""
    entry = entry_at(read_and_warn(find_pack(pack_name, encoding)), level)
    board = playable(entry)
    text = known_solution(entry) if solution is None else solution_text(solution)
    try:
        before = verify(board, text)
    except PuzzleError as error:
        fail(str(error), CHECK_FAILED)
    stop = Event()
    usual_handler = signal.signal(signal.SIGINT, lambda *_: stop.set())
    try:
        after, is_optimal = optimize_solution(
            before, by, SearchBudget(seconds, megabytes, is_cancelled=stop.is_set)
        )
    finally:
        signal.signal(signal.SIGINT, usual_handler)
    if as_json:
        counts = {"moves": after.moves, "pushes": after.pushes, "optimal": is_optimal}
        given = {"moves": before.moves, "pushes": before.pushes}
        say_json({"number": entry.number, **counts, "before": given, "solution": export(after, notation)})
        return
    say(export(after, notation))
    change = f"{before.counts}, which it could not shorten"
    change = change if after is before else f"From {before.counts} to {after.counts}"
    warn(f"{change}.{f' No solution has fewer {by}.' if is_optimal else ''}")
