"""puzzle analyze"""

from dataclasses import fields
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from puzzle.cli import analysis_report
from puzzle.cli.arguments import (
    AsJson,
    Encoding,
    Jobs,
    LevelNumber,
    Megabytes,
    PackName,
    Seconds,
    entry_at,
    find_pack_or_link,
    read_and_warn,
    solution_folder,
)
from puzzle.cli.level_jobs import search_each
from puzzle.cli.output import CHECK_FAILED, fail, say_json, warn
from puzzle.formats.pack import Entry
from puzzle.public import solving
from puzzle.solver.analysis.findings import Analysis
from puzzle.solver.budget import DEFAULT_MEGABYTES
from puzzle.solver.solve import Status
from puzzle.verifying.verdicts import judge_stored


def analyze(
    pack_name: PackName,
    level: LevelNumber = None,
    seconds: Seconds = 10,
    megabytes: Megabytes = DEFAULT_MEGABYTES,
    jobs: Jobs = 1,
    solutions: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Your solutions, as <number>.txt or <level id>.txt files."),
    ] = None,
    strict: Annotated[
        bool, typer.Option("--strict", help="Fail on a shortcut, an idle tile or a level that cannot be won.")
    ] = False,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Tell what each level really asks: shortcuts, needless parts, forced pushes and difficulty."""
    pack = read_and_warn(find_pack_or_link(pack_name, encoding))
    entries = pack.entries if level is None else [entry_at(pack, level)]
    folder, searches = solution_folder(solutions, pack), {}
    for entry in entries:
        if entry.level:
            verdict = judge_stored(entry, folder)
            for failure in verdict.failures:
                warn(f"Level {entry.number}: left out the broken solution {failure.source}: {failure.error}")
            if (strict or folder) and not verdict.scores:
                warn(f"Level {entry.number} has no solution of yours, so no shortcut can be found.")
            searches[entry.number] = partial(
                solving.analyze, entry.level, seconds, solutions=verdict.scores, megabytes=megabytes
            )
    found = search_each(searches, jobs, "Analysing")
    results = [(entry, found.get(entry.number) or _not_analysed(entry)) for entry in entries]
    if as_json:
        say_json([_as_json(*each) for each in results])
    else:
        analysis_report.say_report(results)
    if len(found) < len(searches):
        raise typer.Exit(CHECK_FAILED)
    if strict:
        _check(results)


def _not_analysed(entry: Entry) -> Analysis:
    return Analysis(Status.GAVE_UP if entry.level else Status.UNSOLVABLE)


def _as_json(entry: Entry, found: Analysis) -> dict[str, object]:
    findings = {each.name: getattr(found, each.name) for each in fields(found) if each.name != "score"}
    rest = {"difficulty": found.difficulty, "solution": found.solution, "problems": entry.problems}
    return {"number": entry.number, "title": entry.title, **findings, **rest}


def _check(results: list[tuple[Entry, Analysis]]) -> None:
    faults = []
    for entry, found in results:
        if found.status is Status.UNSOLVABLE:
            faults.append(f"level {entry.number} {'cannot be won' if entry.level else 'is not playable'}")
        elif causes := ["a shortcut"] * bool(found.shortcut) + ["an idle tile"] * bool(found.idle_tiles):
            faults.append(f"level {entry.number} has {' and '.join(causes)}")
        elif found.status is Status.GAVE_UP or found.shortcut is None or found.idle_tiles is None:
            warn(f"Level {entry.number} could not be checked fully in the time, which fails nothing.")
    if faults:
        fail("; ".join(faults), CHECK_FAILED)
