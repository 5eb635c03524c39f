"""puzzle solutions"""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from puzzle.cli.arguments import AsJson, Encoding, Force, PackName, pack_output_path, read_and_warn
from puzzle.cli.output import fail, say, say_json, say_table, warn, with_progress
from puzzle.engine.solutions.export import Notation, export
from puzzle.engine.solutions.replay import verify
from puzzle.engine.wording import counted, printable
from puzzle.formats.pack import Pack
from puzzle.library.own_work import with_own_work
from puzzle.library.packs import find_pack
from puzzle.player.solution_store import SolutionStore
from puzzle.public.packs import write_pack


def solutions(
    pack_name: PackName,
    notation: Annotated[Notation | None, typer.Option(help="Also print each solution, this way.")] = None,
    export_to: Annotated[
        Path | None,
        typer.Option(
            "--export", metavar="FILE.sok", help="Write the pack with your solutions and saved games."
        ),
    ] = None,
    force: Force = False,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """List your best solutions, by moves and by pushes."""
    source = find_pack(pack_name, encoding)
    pack = read_and_warn(source)
    store = SolutionStore()
    if export_to:
        if source.is_at(export_to):
            fail("an export holds only your solutions, so it may not replace the pack itself")
        report = _export(with_own_work(pack), pack_output_path(export_to, force), force, notation)
        if not as_json:
            say(report)
            return
        warn(report)
    solved = store.best_counts()
    rows = [
        {
            "number": entry.number,
            "title": entry.title,
            "moves": best.moves,
            "pushes": best.pushes,
            "assisted": best.is_assisted,
            "solution": export(verify(entry.level, best.solution), notation or Notation.STRING),
        }
        for entry in with_progress(pack.entries, "Reading")
        if entry.level and entry.level.id in solved
        for best in store.best(entry.level.id)
    ]
    if as_json:
        say_json(rows)
    elif rows:
        shown = [list({**row, "assisted": "yes" if row["assisted"] else ""}.values()) for row in rows]
        headings = ["Level", "Title", "Moves", "Pushes", "Assisted", *(["Solution"] if notation else [])]
        say_table(headings, [row[: len(headings)] for row in shown])
        if not notation:
            warn("For the solutions themselves, add --notation string or --notation lurd.")
    else:
        say(f"You have not solved a level of {pack.title} yet.")


def _export(pack: Pack, path: Path, force: bool, notation: Notation | None) -> str:
    warn(*write_pack(pack, path, overwrite=force, run_length=notation is Notation.RUN_LENGTH))
    kinds = Counter(entry.is_solution(each) for entry in pack.entries for each in entry.recordings)
    written = f"{counted(kinds[True], 'solution')} and {counted(kinds[False], 'saved game')}"
    return f"Wrote {counted(len(pack.entries), 'level')}, {written} to {printable(str(path))}."
