"""puzzle verify"""

from pathlib import Path
from typing import Annotated

import typer

from puzzle.cli import verify_report
from puzzle.cli.arguments import AsJson, LevelNumber, OptionalPackName, SolutionText, entry_at, solution_text
from puzzle.cli.output import CHECK_FAILED, fail, say_json, warn, with_progress
from puzzle.engine.export import Notation
from puzzle.engine.printable import excerpt
from puzzle.formats.pack import Pack, Recording
from puzzle.library.packs import bundled_packs, find_pack
from puzzle.library.solution_files import SolutionFolder
from puzzle.library.verification import Verdict, judge, judge_stored


def verify(
    pack_name: OptionalPackName = None,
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
    as_json: AsJson = False,
) -> None:
    """Replay a pack's solutions, by default every bundled one's."""
    if solution is not None and solutions:
        fail("give --solution or --solutions, not both")
    sources = bundled_packs() if pack_name is None else [find_pack(pack_name)]
    if level is not None or solution is not None or solutions:
        sources = sources[:1]

    rows, passed = [], True
    for source in sources:
        pack = source.read()
        if solution is not None:
            verdicts = [judge(entry_at(pack, level), [Recording(solution_text(solution))], strict=strict)]
        else:
            verdicts = _judge_pack(pack, level, solutions or source.solutions_folder, strict)
        passed &= all(verdict.is_valid or (allow_missing and verdict.is_missing) for verdict in verdicts)
        if as_json:
            rows += [verify_report.as_json(source.name, verdict, notation) for verdict in verdicts]
        else:
            verify_report.say_report(pack, verdicts, notation)
    if as_json:
        say_json(rows)
    raise typer.Exit(0 if passed else CHECK_FAILED)


def _judge_pack(pack: Pack, level: int | None, folder_path: Path | None, strict: bool) -> list[Verdict]:
    entries = pack.entries if level is None else [entry_at(pack, level)]
    folder = SolutionFolder(folder_path) if folder_path else None
    verdicts = [judge_stored(entry, folder, strict=strict) for entry in with_progress(entries, "Verifying")]
    for line, text in [] if folder else [unread for entry in entries for unread in entry.unread_solutions]:
        warn(f"Line {line} is not moves, so it counts as a note: {excerpt(text, 50)}")
    for path in folder.unmatched(pack) if folder else []:
        warn(f"{path} matches no level: files are named <number>.txt or <level id>.txt")
    return verdicts
