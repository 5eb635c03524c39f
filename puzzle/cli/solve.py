"""puzzle solve"""

import time
from collections.abc import Generator
from concurrent.futures import BrokenExecutor, as_completed
from contextlib import closing, suppress
from pathlib import Path
from typing import Annotated

import typer

from puzzle.cli.arguments import (
    AsJson,
    Encoding,
    Force,
    Jobs,
    LevelNumber,
    Megabytes,
    PackName,
    Seconds,
    entry_at,
    read_and_warn,
)
from puzzle.cli.output import CHECK_FAILED, say, say_json, say_table, warn, with_progress
from puzzle.cli.solve_output import Destination
from puzzle.engine.level import Level
from puzzle.engine.solutions.score import Metric
from puzzle.engine.wording import counted
from puzzle.formats.pack import Entry
from puzzle.library.packs import find_pack
from puzzle.solver.budget import DEFAULT_MEGABYTES, SearchBudget
from puzzle.solver.diagnosis import diagnose
from puzzle.solver.solve import Answer, Status
from puzzle.solver.solve import solve as solve_level
from puzzle.workers import Workers, is_cancelled

Timed = tuple[Answer, float]
Job = tuple[Level, float, int, Metric | None]
_DIAGNOSIS_SECONDS = 1


def solve(
    pack_name: PackName,
    level: LevelNumber = None,
    seconds: Seconds = 10,
    megabytes: Megabytes = DEFAULT_MEGABYTES,
    optimal: Annotated[Metric | None, typer.Option(help="Prove the fewest of these.")] = None,
    jobs: Jobs = 1,
    output: Annotated[
        Path | None,
        typer.Option(metavar="PATH", help="A folder for <number>.txt files, or a .sok file for the pack."),
    ] = None,
    force: Force = False,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Solve levels, or prove that they cannot be solved. Ctrl+C keeps what was found."""
    source = find_pack(pack_name, encoding)
    pack = read_and_warn(source)
    entries = pack.entries if level is None else [entry_at(pack, level)]
    destination = Destination(output, source, force) if output else None
    work = {entry.number: (entry.level, seconds, megabytes, optimal) for entry in entries if entry.level}
    found: dict[int, Timed] = {}
    try:
        with suppress(KeyboardInterrupt), closing(_answers(work, jobs)) as answers:
            for _, (number, timed) in zip(with_progress(work, "Solving"), answers, strict=True):
                found[number] = timed
    except BrokenExecutor:
        warn("A worker was killed, perhaps for want of memory: try fewer --jobs or --megabytes.")
    if len(found) < len(work):
        warn(f"Stopped with {counted(len(work) - len(found), 'level')} left.")

    rows = [_row(entry, *found.get(entry.number, _not_searched(entry))) for entry in entries]
    if as_json:
        say_json(rows)
    else:
        _say_rows(rows)
    if destination:
        destination.write(entries, {number: each.score for number, (each, _) in found.items() if each.score})
    raise typer.Exit(0 if all(row["solution"] for row in rows) else CHECK_FAILED)


def _answers(work: dict[int, Job], jobs: int) -> Generator[tuple[int, Timed]]:
    if (count := min(jobs, len(work))) <= 1:
        yield from ((number, _timed(*job)) for number, job in work.items())
        return
    with closing(Workers(count)) as workers:
        numbers = {workers.submit(_timed, *job): number for number, job in work.items()}
        yield from ((numbers[future], future.result()) for future in as_completed(numbers))


def _timed(level: Level, seconds: float, megabytes: int, optimal: Metric | None) -> Timed:
    start = time.perf_counter()
    answer = solve_level(level, SearchBudget(seconds, megabytes, is_cancelled=is_cancelled), optimal)
    return answer, time.perf_counter() - start


def _not_searched(entry: Entry) -> Timed:
    return Answer(Status.GAVE_UP if entry.level else Status.UNSOLVABLE), 0


def _row(entry: Entry, answer: Answer, seconds: float) -> dict[str, object]:
    score = answer.score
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
        "moves": score.moves if score else None,
        "pushes": score.pushes if score else None,
        "seconds": round(seconds, 2),
        "solution": score.solution if score else None,
        "reason": reason,
    }


def _why_unsolvable(level: Level) -> str:
    deadlock = diagnose(level, level.boxes, level.player, SearchBudget(_DIAGNOSIS_SECONDS))
    if deadlock and deadlock.boxes:
        return deadlock.sentences()[0]
    return "every order of pushes was tried, and none wins"


def _say_rows(rows: list[dict[str, object]]) -> None:
    columns = ["number", "title", "status", "moves", "pushes"]
    say_table(
        ["Level", "Title", "Result", "Moves", "Pushes", "Seconds", ""],
        [[*map(row.get, columns), f"{row['seconds']:7.2f}", row["reason"]] for row in rows],
    )
    if len(rows) > 1:
        statuses = [row["status"] for row in rows]
        say(", ".join(f"{statuses.count(each):,} {each}" for each in Status if each in statuses) + ".")
    elif rows[0]["solution"]:
        say(str(rows[0]["solution"]))
