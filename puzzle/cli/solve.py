"""puzzle solve"""

import time
from collections.abc import Container
from contextlib import closing
from functools import partial
from typing import Annotated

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
    entry_at,
    read_and_warn,
)
from puzzle.cli.destination import Destination
from puzzle.cli.level_jobs import search_each
from puzzle.cli.output import CHECK_FAILED, fail, say, say_json, say_table, warn
from puzzle.engine.level import Level
from puzzle.engine.solutions.score import Metric
from puzzle.formats.pack import Entry
from puzzle.library.packs import find_pack
from puzzle.public import solving
from puzzle.solver.budget import DEFAULT_MEGABYTES, Exhausted, SearchBudget
from puzzle.solver.diagnosis import diagnose
from puzzle.solver.search.strategies import Strategy, strategies_for
from puzzle.solver.solve import Answer, Status
from puzzle.workers import as_finished

Timed = tuple[Answer, float]
_DIAGNOSIS_SECONDS = 1


def solve(
    pack_name: PackName,
    level: LevelNumber = None,
    seconds: Seconds = 10,
    megabytes: Megabytes = DEFAULT_MEGABYTES,
    optimal: Annotated[Metric | None, typer.Option(help="Prove the fewest of these.")] = None,
    jobs: Jobs = 1,
    output: Output = None,
    repair: Annotated[
        bool, typer.Option("--repair", help="Replace only the broken solutions, in the pack or at --output.")
    ] = False,
    force: Force = False,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Solve levels, or prove that they cannot be solved. Ctrl+C keeps what was found."""
    source = find_pack(pack_name, encoding)
    pack = read_and_warn(source)
    entries = pack.entries if level is None else [entry_at(pack, level)]
    if repair and not output and not source.is_users_file:
        fail("this pack cannot be written: name a file for the repaired copy with --output")
    path = output or (source.path if repair else None)
    destination = Destination(path, source, force, repairs=repair) if path else None
    found: dict[int, Timed] = {}
    if repair and destination:
        entries, found = _to_repair(entries, destination)
    levels = {entry.number: entry.level for entry in entries if entry.level and entry.number not in found}
    cores = jobs if len(levels) == 1 and not optimal else 1
    searches = {
        number: partial(_raced, each, seconds, megabytes, optimal, cores) for number, each in levels.items()
    }
    found |= search_each(searches, jobs, "Solving")

    rows = [_row(entry, *found.get(entry.number, _not_searched(entry))) for entry in entries]
    if as_json:
        say_json(rows)
    elif rows:
        _say_rows(rows, {answer.ran_out_of for answer, _ in found.values()})
    if destination:
        destination.write(entries, [answer.score for answer, _ in found.values() if answer.score])
    raise typer.Exit(0 if all(row["solution"] for row in rows) else CHECK_FAILED)


def _to_repair(entries: list[Entry], destination: Destination) -> tuple[list[Entry], dict[int, Timed]]:
    """Returns the levels with a broken solution, and an answer for those that have one that wins."""
    broken = [entry for entry in entries if destination.judge(entry, strict=True).failures]
    bests = {entry.number: destination.judge(entry).best for entry in broken}
    return broken, {number: (Answer(Status.SOLVED, best), 0) for number, best in bests.items() if best}


def _raced(level: Level, seconds: float, megabytes: int, optimal: Metric | None, cores: int) -> Timed:
    """Runs a different strategy on each core, and returns the first answer that settles the level."""
    start = time.perf_counter()
    search = partial(_search, level, seconds, megabytes, optimal)
    searches = {strategy: partial(search, strategy) for strategy in strategies_for(level)[:cores]}
    with closing(as_finished(searches, cores)) as answers:
        for _, answer in answers:
            if answer.status is not Status.GAVE_UP:
                break
    return answer, time.perf_counter() - start


def _search(
    level: Level, seconds: float, megabytes: int, optimal: Metric | None, strategy: Strategy
) -> Answer:
    return solving.solve(level, seconds, optimal=optimal, megabytes=megabytes, strategy=strategy)


def _not_searched(entry: Entry) -> Timed:
    return Answer(Status.GAVE_UP if entry.level else Status.UNSOLVABLE), 0


def _row(entry: Entry, answer: Answer, seconds: float) -> dict[str, object]:
    reason = None
    if entry.problems:
        reason = f"not playable: {'; '.join(entry.problems)}"
    elif answer.status is Status.GAVE_UP:
        reason = f"out of {answer.ran_out_of}" if answer.ran_out_of else "stopped"
    elif answer.status is Status.UNSOLVABLE and entry.level:
        reason = _why_unsolvable(entry.level)
    return {
        "number": entry.number,
        "title": entry.title,
        "status": answer.status,
        "moves": answer.moves,
        "pushes": answer.pushes,
        "seconds": round(seconds, 2),
        "solution": answer.solution,
        "reason": reason,
    }


def _why_unsolvable(level: Level) -> str:
    deadlock = diagnose(level, level.boxes, level.player, SearchBudget(_DIAGNOSIS_SECONDS))
    if deadlock and deadlock.boxes:
        return deadlock.sentences()[0]
    if level.boxes == level.goals:
        return "a win needs at least one push, and after any push the boxes cannot all get back on to goals"
    return "every order of pushes was tried, and none wins"


def _say_rows(rows: list[dict[str, object]], ran_out_of: Container[str]) -> None:
    columns = ["number", "title", "status", "moves", "pushes"]
    say_table(
        ["Level", "Title", "Result", "Moves", "Pushes", "Seconds", ""],
        [[*map(row.get, columns), f"{row['seconds']:7.2f}", row["reason"]] for row in rows],
    )
    for exhausted, option in (Exhausted.TIME, "--seconds"), (Exhausted.MEMORY, "--megabytes"):
        if exhausted in ran_out_of:
            warn(f"To allow more {exhausted}, raise {option}.")
    if len(rows) > 1:
        statuses = [row["status"] for row in rows]
        say(", ".join(f"{statuses.count(each):,} {each}" for each in Status if each in statuses) + ".")
    elif rows[0]["solution"]:
        say(str(rows[0]["solution"]))
