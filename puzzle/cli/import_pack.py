"""puzzle import"""

import re
import sys
from pathlib import Path
from typing import Annotated

import typer

from puzzle.app.online.downloading import import_link
from puzzle.cli.arguments import Encoding, for_each_pack, say_warnings
from puzzle.cli.output import fail, say, warn, with_progress
from puzzle.engine.errors import PuzzleError
from puzzle.engine.solutions.score import Score
from puzzle.engine.wording import counted, excerpt
from puzzle.formats.reading import bare_name
from puzzle.leaderboard.errors import RefusedError
from puzzle.leaderboard.links import is_link
from puzzle.library.importing import Imported, add_to_library, claim_solutions
from puzzle.library.packs import safe_name
from puzzle.library.solution_store import SolutionStore
from puzzle.library.verification import judge_stored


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
    is_mine: Annotated[
        bool | None,
        typer.Option(
            "--mine/--not-mine",
            help="Whose the pack's solutions are. Yours count as solved. Others' give par and can be "
            "watched. With neither, a terminal asks, and a script takes them as yours.",
        ),
    ] = None,
) -> None:
    """Add packs to your library. A link that you imported before is updated."""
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
        _add_solutions_and_report(imported, is_link(file), is_mine)
        return True

    raise typer.Exit(for_each_pack(files, add))


def _download(address: str, name: str | None, force: bool, encoding: str | None) -> Imported:
    try:
        return import_link(address, name, force, encoding)
    except (PuzzleError, RefusedError) as error:
        # A password or a token may be in the address, and errors end up in logs.
        shown = re.sub(r"(?<=//)[^/]*@|[?#].*", "", address)
        raise PuzzleError(f"{excerpt(shown, 200)}: {error}") from None


def _add_solutions_and_report(imported: Imported, is_download: bool, is_mine: bool | None) -> None:
    verdicts = [judge_stored(entry, None) for entry in with_progress(imported.pack.entries, "Importing")]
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
        say(f"You have this pack as {imported.name}. For new notes or solutions, --force replaces it.")
    if scores and (_ask_whose(len(scores)) if is_mine is None else is_mine):
        added = claim_solutions(verdicts, SolutionStore())
        say(f"Added {counted(added, 'new solution')} of the {len(scores):,} valid in the file.")
    elif scores:
        use = ", to watch and to give par" if imported.is_new or imported.is_updated else ""
        say(f"Not added to yours: {counted(len(scores), 'solution')}{use}.")
        _warn_of_those_held(scores)
    say(f"Play with: puzzle play {imported.name}")


def _warn_of_those_held(scores: list[Score]) -> None:
    """Nothing is deleted, since the player may have found the very same moves."""
    store = SolutionStore()
    solved = store.best_counts()
    held = {
        each.level.id
        for each in scores
        if each.level.id in solved and store.is_own_work(each.level.id, each.solution)
    }
    if held:
        warn(
            f"For {counted(len(held), 'level')}, one of these counts as yours already. If that is a mistake, "
            "press L in the game, and choose the pack and Clear progress."
        )


def _ask_whose(solutions: int) -> bool:
    """Returns whether they are the player's. With nobody to ask, they are."""
    if not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):
        return True
    question = f"The file has {counted(solutions, 'solution')}. Did you find them yourself?"
    return typer.confirm(question, default=False, err=True)
