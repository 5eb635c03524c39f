"""puzzle verify"""

from pathlib import Path
from typing import Annotated

import typer

from puzzle.cli import verify_report
from puzzle.cli.arguments import (
    AsJson,
    Encoding,
    LevelNumber,
    OptionalPackNames,
    SolutionText,
    entry_at,
    find_pack_or_link,
    for_each_pack,
    say_warnings,
    solution_folder,
    solution_text,
)
from puzzle.cli.output import fail, say_json, warn, with_progress
from puzzle.engine.solutions.export import Notation
from puzzle.formats.pack import Pack, Recording
from puzzle.library.packs import PackSource, bundled_packs
from puzzle.verifying.verdicts import Verdict, judge, judge_stored


def verify(
    pack_names: OptionalPackNames = None,
    level: LevelNumber = None,
    solution: SolutionText = None,
    solutions: Annotated[
        Path | None, typer.Option(metavar="DIR", help="A folder of <number>.txt or <level id>.txt files.")
    ] = None,
    allow_missing: Annotated[
        bool, typer.Option("--allow-missing", help="Excuse levels with no solution.")
    ] = False,
    strict: Annotated[
        bool, typer.Option("--strict", help="Also fail extra moves and filled-in walks.")
    ] = False,
    notation: Annotated[
        Notation | None, typer.Option(help="Also print each best solution, this way.")
    ] = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Replay the solutions of packs, by default of every bundled one."""
    if solution is not None and solutions:
        fail("give --solution or --solutions, not both")
    packs: list[str | PackSource] = [*(pack_names or bundled_packs())]
    if level is not None or solution is not None or solutions:
        if pack_names and len(pack_names) > 1:
            fail("--level, --solution and --solutions are for one pack at a time")
        packs = packs[:1]
    rows: list[dict[str, object]] = []

    def passes(named: str | PackSource) -> bool:
        source = find_pack_or_link(named, encoding) if isinstance(named, str) else named
        pack = source.read()
        has_fault = say_warnings(pack, heading=str(source.path) if len(packs) > 1 else "")
        if solution is not None:
            verdicts = [judge(entry_at(pack, level), [Recording(solution_text(solution))], strict=strict)]
        else:
            verdicts = _judge_pack(pack, level, solutions or source.solutions_folder, strict)
        if as_json:
            rows.extend(verify_report.as_json(source.name, verdict, notation) for verdict in verdicts)
        else:
            verify_report.say_report(pack, verdicts, notation)
        failed = [each for each in verdicts if not (each.is_valid or (allow_missing and each.is_missing))]
        if failed and not as_json:
            from puzzle.cli.verify_advice import advice  # loads the writers, which a pass never needs

            name = named if isinstance(named, str) else named.name
            warn(*advice(name, source, solutions, failed, is_given=solution is not None))
        if has_fault:
            warn("Resolve the merge conflict in a text editor: keep one side, and delete the marker lines.")
        return not has_fault and not failed

    status = for_each_pack(packs, passes)
    if rows:
        say_json(rows)
    raise typer.Exit(status)


def _judge_pack(pack: Pack, level: int | None, folder_path: Path | None, strict: bool) -> list[Verdict]:
    entries = pack.entries if level is None else [entry_at(pack, level)]
    folder = solution_folder(folder_path, pack)
    return [judge_stored(entry, folder, strict=strict) for entry in with_progress(entries, "Verifying")]
