"""puzzle optimize"""

import signal
from collections.abc import Callable
from functools import partial
from threading import Event
from typing import Annotated, NamedTuple

import typer

from puzzle.cli.arguments import (
    AsJson,
    Encoding,
    Force,
    Jobs,
    LevelNumber,
    Megabytes,
    Output,
    PackName,
    Seconds,
    SolutionText,
    chosen_solution,
    entry_at,
    playable,
    read_and_warn,
)
from puzzle.cli.destination import Destination
from puzzle.cli.level_jobs import search_each
from puzzle.cli.output import CHECK_FAILED, fail, say, say_json, say_table, warn
from puzzle.engine.errors import PuzzleError
from puzzle.engine.solutions.export import Notation, export
from puzzle.engine.solutions.replay import verify
from puzzle.engine.solutions.score import Metric, Score
from puzzle.engine.wording import counted
from puzzle.formats.pack import Entry
from puzzle.library.packs import find_pack
from puzzle.player.solution_store import SolutionStore
from puzzle.public import solving
from puzzle.solver.budget import DEFAULT_MEGABYTES
from puzzle.verifying.verdicts import judge_stored
from puzzle.workers import is_cancelled


class _Result(NamedTuple):
    before: Score
    after: Score
    is_optimal: bool


def optimize(
    pack_name: PackName,
    level: LevelNumber = None,
    solution: SolutionText = None,
    by: Annotated[Metric, typer.Option(help="What to have fewest of.")] = Metric.MOVES,
    seconds: Seconds = 10,
    megabytes: Megabytes = DEFAULT_MEGABYTES,
    notation: Annotated[Notation, typer.Option(help="How to print the solution.")] = Notation.STRING,
    jobs: Jobs = 1,
    output: Output = None,
    force: Force = False,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Shorten one level's solution, or the best of every level. Ctrl+C keeps what was found."""
    source = find_pack(pack_name, encoding)
    pack = read_and_warn(source)
    destination = Destination(output, source, force) if output else None
    if level is None and solution is None and len(pack.entries) > 1:
        entries = pack.entries
        searches = {
            number: partial(_shorten, best, by, seconds, megabytes, is_cancelled)
            for number, best in _bests(entries, by, destination).items()
        }
        if not searches:
            fail("neither you nor the pack has a solution to shorten: `puzzle solve` finds some")
        results = search_each(searches, jobs, "Optimising")
        if as_json:
            say_json([_as_json(number, results[number], notation) for number in sorted(results)])
        else:
            _say_pack(entries, results, by, without=len(entries) - len(searches))
            if not destination and any(result.after != result.before for result in results.values()):
                warn("Nothing is written. To keep them, add --output FILE, with --force for the pack's own.")
    else:
        entries = [entry := entry_at(pack, level)]
        results = {entry.number: _shorten_one(entry, solution, by, seconds, megabytes)}
        if as_json:
            say_json(_as_json(entry.number, results[entry.number], notation))
        else:
            _say_one(results[entry.number], by, notation)
    if destination:
        destination.write(entries, [result.after for result in results.values()])


def _bests(entries: list[Entry], by: Metric, destination: Destination | None) -> dict[int, Score]:
    """Returns each level's best solution among the pack's, the destination's and the player's."""
    store, bests = SolutionStore(), {}
    for entry in entries:
        scores = judge_stored(entry, None).scores
        if destination and destination.folder:
            scores += destination.judge(entry).scores
        if entry.level:
            scores += [verify(entry.level, own.solution) for own in store.best(entry.level.id)]
        if scores:
            bests[entry.number] = min(scores, key=lambda score: by.key(score.moves, score.pushes))
    return bests


def _shorten(before: Score, by: Metric, seconds: float, megabytes: int, stop: Callable[[], bool]) -> _Result:
    found = solving.optimize(before.level, before, by, seconds, megabytes=megabytes, should_stop=stop)
    return _Result(before, *found)


def _shorten_one(entry: Entry, solution: str | None, by: Metric, seconds: float, megabytes: int) -> _Result:
    board = playable(entry)
    text = chosen_solution(entry, solution)
    try:
        before = verify(board, text)
    except PuzzleError as error:
        fail(str(error), CHECK_FAILED)
    stop = Event()
    usual_handler = signal.signal(signal.SIGINT, lambda *_: stop.set())
    try:
        return _shorten(before, by, seconds, megabytes, stop.is_set)
    finally:
        signal.signal(signal.SIGINT, usual_handler)


def _as_json(number: int, result: _Result, notation: Notation) -> dict[str, object]:
    before, after, is_optimal = result
    return {
        "number": number,
        "moves": after.moves,
        "pushes": after.pushes,
        "optimal": is_optimal,
        "before": {"moves": before.moves, "pushes": before.pushes},
        "solution": export(after, notation),
    }


def _say_one(result: _Result, by: Metric, notation: Notation) -> None:
    before, after, is_optimal = result
    say(export(after, notation))
    change = f"{before.counts}, which it could not shorten"
    change = change if after is before else f"From {before.counts} to {after.counts}"
    outlook = f"No solution has fewer {by}." if is_optimal else "More --seconds may find a shorter one."
    warn(f"{change}. {outlook}")


def _say_pack(entries: list[Entry], results: dict[int, _Result], by: Metric, without: int) -> None:
    rows = []
    for number, (before, after, is_optimal) in sorted(results.items()):
        counts = before.moves, before.pushes, after.moves, after.pushes
        rows.append([number, entries[number - 1].title, *counts, f"fewest {by}" if is_optimal else ""])
    say_table(["Level", "Title", "Old moves", "Old pushes", "Moves", "Pushes", ""], rows)
    shorter = sum(result.after != result.before for result in results.values())
    others = f" Passed over {counted(without, 'level')} with no solution." if without else ""
    say(f"Shortened {shorter:,} of {counted(len(results), 'solution')}.{others}")
