"""puzzle import"""

from pathlib import Path
from typing import Annotated

import typer

from puzzle.cli.arguments import Encoding, for_each_pack, say_warnings
from puzzle.cli.output import fail, say, warn, with_progress
from puzzle.engine.wording import counted
from puzzle.formats.reading import bare_name
from puzzle.library.importing import Imported, add_to_library, import_solutions
from puzzle.library.packs import safe_name
from puzzle.library.solution_store import SolutionStore


def import_pack(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", help="A level file, or a zip or a folder of them.", readable=False),
    ],
    name: Annotated[str | None, typer.Option(help="Its name in the library. By default, the file's.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace the imported pack of that name.")] = False,
    encoding: Encoding = None,
) -> None:
    """Add packs, and their valid solutions, to your library."""
    if name is not None and len(files) > 1:
        fail("--name is for one pack at a time")

    added: set[str] = set()

    def add(file: Path) -> bool:
        # Two files of one name must not replace each other.
        imported = add_to_library(file, name, force and safe_name(bare_name(file)) not in added, encoding)
        added.add(imported.name)
        say_warnings(imported.pack, heading=str(file) if len(files) > 1 else "")
        _add_solutions_and_report(imported)
        return True

    raise typer.Exit(for_each_pack(files, add))


def _add_solutions_and_report(imported: Imported) -> None:
    verdicts, added = import_solutions(with_progress(imported.pack.entries, "Importing"), SolutionStore())
    for verdict in verdicts:
        for source, error, line in verdict.failures:
            what = f"skipped '{source or 'Solution'}': " if verdict.entry.level else ""
            warn(f"Level {verdict.entry.number} ({verdict.entry.place(line)}): {what}{error}")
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
