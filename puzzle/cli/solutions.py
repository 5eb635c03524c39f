"""puzzle solutions"""

import os
from pathlib import Path
from typing import Annotated

import typer

from puzzle.cli.arguments import AsJson, Force, PackName, output_path
from puzzle.cli.output import fail, say, say_json, say_table, warn, with_progress
from puzzle.engine.export import Notation, export
from puzzle.engine.printable import counted, printable
from puzzle.engine.replay import verify
from puzzle.formats.pack import Pack
from puzzle.formats.writing import write_pack
from puzzle.library.importing import with_players_solutions
from puzzle.library.packs import find_pack
from puzzle.library.solution_store import SolutionStore


def solutions(
    pack_name: PackName,
    notation: Annotated[Notation, typer.Option(help="How to print each solution.")] = Notation.STRING,
    export_to: Annotated[
        Path | None,
        typer.Option("--export", metavar="FILE.sok", help="Write the pack with all your solutions."),
    ] = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """List your best solutions, by moves and by pushes."""
    source = find_pack(pack_name)
    pack, store = source.read(), SolutionStore()
    if export_to:
        if os.path.exists(export_to) and export_to.samefile(source.path):
            fail("an export holds only your solutions, so it may not replace the pack itself")
        _export(with_players_solutions(pack, store), output_path(export_to, force), force, notation)
        return
    solved = store.best_counts()
    rows = [
        {
            "number": entry.number,
            "title": entry.title,
            "moves": best.moves,
            "pushes": best.pushes,
            "assisted": best.is_assisted,
            "solution": export(verify(entry.level, best.solution), notation),
        }
        for entry in with_progress(pack.entries, "Reading")
        if entry.level and entry.level.id in solved
        for best in store.best(entry.level.id)
    ]
    if as_json:
        say_json(rows)
    elif rows:
        shown = [list({**row, "assisted": "yes" if row["assisted"] else ""}.values()) for row in rows]
        say_table(["Level", "Title", "Moves", "Pushes", "Assisted", "Solution"], shown)
    else:
        say(f"You have not solved a level of {pack.title} yet.")


def _export(pack: Pack, path: Path, force: bool, notation: Notation) -> None:
    if ".slc" in map(str.lower, path.suffixes[-2:]):
        fail("SLC has no place for solutions: export to a .sok file")
    for remark in write_pack(pack, path, overwrite=force, run_length=notation is Notation.RUN_LENGTH):
        warn(remark)
    written = counted(sum(len(entry.recordings) for entry in pack.entries), "solution")
    say(f"Wrote {counted(len(pack.entries), 'level')} and {written} to {printable(str(path))}.")
