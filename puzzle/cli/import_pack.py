"""puzzle import"""

from pathlib import Path
from typing import Annotated

import typer

from puzzle.cli.output import say, warn, with_progress
from puzzle.engine.printable import counted
from puzzle.library.importing import add_to_library, import_solutions
from puzzle.library.solution_store import SolutionStore


def import_pack(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A pack in any format.", readable=False)],
    name: Annotated[str | None, typer.Option(help="Its name in the library. By default, the file's.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace the imported pack of that name.")] = False,
) -> None:
    """Add a pack, and its valid solutions, to your library."""
    imported = add_to_library(file, name, force)
    verdicts, added = import_solutions(with_progress(imported.pack.entries, "Importing"), SolutionStore())
    for verdict in verdicts:
        for source, error, line in verdict.failures:
            what = f"skipped '{source or 'Solution'}': " if verdict.entry.level else ""
            warn(f"Level {verdict.entry.number} (line {line or verdict.entry.line}): {what}{error}")
    scores = [score for verdict in verdicts for score in verdict.scores]

    size = counted(len(verdicts), "level")
    say(
        f"Imported {size} as {imported.name}."
        if imported.is_new
        else f"You have this pack as {imported.name}. If its notes have changed, --force replaces it."
    )
    if scores:
        say(f"Added {counted(added, 'new solution')} of the {len(scores):,} valid in the file.")
    say(f"Play with: puzzle play {imported.name}")
