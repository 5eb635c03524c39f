"""puzzle import"""

import re
import sys
from pathlib import Path
from typing import Annotated

import typer

from puzzle.cli.arguments import Encoding, for_each_pack, say_warnings
from puzzle.cli.output import fail, say, warn, with_progress
from puzzle.client.importing import import_link
from puzzle.engine.errors import PuzzleError
from puzzle.engine.solutions.score import Score
from puzzle.engine.wording import counted, excerpt
from puzzle.formats.pack import Entry
from puzzle.library.importing import Imported, add_packs, keep_solutions
from puzzle.library.own_work import take_recordings
from puzzle.player.solution_store import SolutionStore
from puzzle.protocol.errors import RefusedError
from puzzle.protocol.links import is_link
from puzzle.verifying.verdicts import judge_stored


def import_pack(
    files: Annotated[
        list[str],
        typer.Argument(
            metavar="FILE_OR_URL...",
            help="A level file, a zip or a folder of them, or the address of a pack, a level or such a file.",
        ),
    ],
    name: Annotated[str | None, typer.Option(help="Its name in the library. By default, the file's.")] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Replace the pack of that name, and keep a copy.")
    ] = False,
    encoding: Encoding = None,
    is_mine: Annotated[
        bool | None,
        typer.Option(
            "--mine/--not-mine",
            help="Whose the solutions and saved games are. Yours count as solved. Others' give par and can "
            "be watched. With neither, a terminal asks, and a script takes none as yours.",
        ),
    ] = None,
) -> None:
    """Add packs to your library. A link that you imported before is updated."""
    if name is not None and len(files) > 1:
        fail("--name is for one pack at a time")

    added: set[str] = set()

    def add(file: str) -> bool:
        if is_link(file):
            packs = _download(file, name, force, encoding)
        else:
            packs = add_packs(Path(file), name, force, encoding, spared=added)
        added.update(each.name for each in packs)
        scores = []
        for imported in packs:
            say_warnings(imported.pack, heading=imported.name if len(files) > 1 or len(packs) > 1 else "")
            scores += _judge_and_report(imported, is_link(file))
        if entries := [entry for each in packs for entry in each.pack.entries if entry.recordings]:
            _take(entries, scores, are_mine := _ask_whose() if is_mine is None else is_mine)
            packs = packs if are_mine else _keep_solutions(packs)
            added.update(each.name for each in packs)
        say(f"Play with: puzzle play {packs[0].name}")
        return True

    raise typer.Exit(for_each_pack(files, add))


def _download(address: str, name: str | None, force: bool, encoding: str | None) -> list[Imported]:
    try:
        return import_link(address, name, force, encoding)
    except (PuzzleError, RefusedError) as error:
        # A password or a token may be in the address, and errors end up in logs.
        shown = re.sub(r"(?<=//)[^/]*@|[?#].*", "", address)
        raise PuzzleError(f"{excerpt(shown, 200)}: {error}") from None


def _judge_and_report(imported: Imported, is_download: bool) -> list[Score]:
    """Says what became of a pack, and returns its valid solutions."""
    verdicts = [judge_stored(entry, None) for entry in with_progress(imported.pack.entries, "Importing")]
    for verdict in verdicts:
        for source, error, line in verdict.failures:
            what = f"skipped '{source or 'Solution'}': " if verdict.entry.level else ""
            warn(f"Level {verdict.entry.number} ({verdict.entry.place(line)}): {what}{error}")
    size = counted(len(verdicts), "level")
    if imported.is_new:
        say(f"Imported {size} as {imported.name}.")
    elif imported.is_updated:
        say(f"Updated {imported.name}, which now has {size}.")
    elif is_download:
        say(f"You have this pack as {imported.name}, and it is up to date.")
    else:
        say(f"You have this pack as {imported.name}.")
    if imported.backup:
        warn(f"The old pack is kept as {imported.backup}.")
    return [score for verdict in verdicts for score in verdict.scores]


def _take(entries: list[Entry], scores: list[Score], is_mine: bool) -> None:
    taken = take_recordings(entries, is_mine=is_mine)
    if scores and is_mine:
        say(f"Added {counted(taken.solutions, 'new solution')} of the {len(scores):,} valid in the file.")
    elif scores:
        say(f"Not added to yours: {counted(len(scores), 'solution')}. For your own, add --mine.")
        _warn_of_those_held(scores)
    if taken.games:
        mark = "" if is_mine else ", as assisted"
        say(f"Added {counted(taken.games, 'saved game')} to your branches{mark}.")


def _keep_solutions(packs: list[Imported]) -> list[Imported]:
    kept = list(keep_solutions(packs))
    for before, after in zip(packs, kept, strict=True):
        if after.name != before.name:
            say(f"The pack with these solutions is {after.name}.")
    return kept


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


def _ask_whose() -> bool:
    """Returns whether the recordings are the player's. With nobody to ask, they are not."""
    can_ask = bool(sys.stdin) and sys.stdin.isatty() and sys.stderr.isatty()
    question = "These levels come with solutions or saved games. Did you play them yourself?"
    return can_ask and typer.confirm(question, default=False, err=True)
