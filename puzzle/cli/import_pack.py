"""puzzle import"""

import re
from pathlib import Path
from typing import Annotated

import typer

from puzzle.app.online.downloading import import_link
from puzzle.cli.arguments import Encoding, for_each_pack, say_warnings
from puzzle.cli.output import fail, say, warn, with_progress
from puzzle.engine.errors import PuzzleError
from puzzle.engine.wording import counted, excerpt
from puzzle.formats.reading import bare_name
from puzzle.leaderboard.errors import RefusedError
from puzzle.leaderboard.links import is_link
from puzzle.library.importing import Imported, add_to_library, import_solutions
from puzzle.library.packs import safe_name
from puzzle.library.solution_store import SolutionStore


def import_pack(
    files: Annotated[
        list[str],
        typer.Argument(
            metavar="FILE_OR_URL...",
            help="A level file, a zip or a folder of them, or the address of a pack, a level or such a file.",
        ),
    ],
    name: Annotated[str | None, typer.Option(help="Its name in the library. By default, the file's.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace the imported pack of that name.")] = False,
    encoding: Encoding = None,
) -> None:
    """Add packs, and their valid solutions, to your library. A link that you imported before is updated."""
    if name is not None and len(files) > 1:
        fail("--name is for one pack at a time")

    added: set[str] = set()

    def add(file: str) -> bool:
        if is_link(file):
            imported = _download(file, name, force, encoding)
        else:
            # Two files of one name must not replace each other.
            may_replace = force and safe_name(bare_name(Path(file))) not in added
            imported = add_to_library(Path(file), name, may_replace, encoding)
        added.add(imported.name)
        say_warnings(imported.pack, heading=file if len(files) > 1 else "")
        _add_solutions_and_report(imported, is_link(file))
        return True

    raise typer.Exit(for_each_pack(files, add))


def _download(address: str, name: str | None, force: bool, encoding: str | None) -> Imported:
    try:
        return import_link(address, name, force, encoding)
    except (PuzzleError, RefusedError) as error:
        # A password or a token may be in the address, and errors end up in logs.
        shown = re.sub(r"(?<=//)[^/]*@|[?#].*", "", address)
        raise PuzzleError(f"{excerpt(shown, 200)}: {error}") from None


def _add_solutions_and_report(imported: Imported, is_download: bool) -> None:
    verdicts, added = import_solutions(with_progress(imported.pack.entries, "Importing"), SolutionStore())
    for verdict in verdicts:
        for source, error, line in verdict.failures:
            what = f"skipped '{source or 'Solution'}': " if verdict.entry.level else ""
            warn(f"Level {verdict.entry.number} ({verdict.entry.place(line)}): {what}{error}")
    scores = [score for verdict in verdicts for score in verdict.scores]

    size = counted(len(verdicts), "level")
    if imported.is_new:
        say(f"Imported {size} as {imported.name}.")
    elif imported.is_updated:
        say(f"Updated {imported.name}, which now has {size}.")
    elif is_download:
        say(f"You have this pack as {imported.name}, and it is up to date.")
    else:
        say(f"You have this pack as {imported.name}. If its notes have changed, --force replaces it.")
    if scores:
        say(f"Added {counted(added, 'new solution')} of the {len(scores):,} valid in the file.")
    say(f"Play with: puzzle play {imported.name}")
