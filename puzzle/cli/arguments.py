"""The arguments that several commands share, and what they refer to."""

import os
import re
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from puzzle.cli.output import BAD_INPUT, CHECK_FAILED, fail, warn
from puzzle.engine.errors import PuzzleError
from puzzle.engine.labels_and_markup import bare_moves
from puzzle.engine.level import Level
from puzzle.engine.wording import counted
from puzzle.formats.files import check_writable, decode, errors_naming_file, read_bytes, read_text
from puzzle.formats.pack import Entry, Pack
from puzzle.formats.reading import bare_name
from puzzle.formats.writing import holds_solutions
from puzzle.library.packs import PackSource, find_pack
from puzzle.player.solution_store import SolutionStore
from puzzle.verifying.solution_files import SolutionFolder

Named = TypeVar("Named")

_MOST_WARNINGS = 5


def _positive(seconds: float) -> float:
    if not seconds > 0:
        raise typer.BadParameter("it must be more than 0")
    return seconds


_PACK_HELP = "A bundled or imported pack's name, a level file, or a zip or a folder of them."
_PACK = typer.Argument(metavar="PACK", help=_PACK_HELP, show_default=False)
_PACKS = typer.Argument(metavar="PACK...", help=_PACK_HELP, show_default=False)
PackNames = Annotated[list[str], _PACKS]
OptionalPackNames = Annotated[list[str] | None, _PACKS]
Encoding = Annotated[
    str | None, typer.Option(metavar="CODEC", help="The file's encoding, such as gbk, if titles are garbled.")
]
PackName = Annotated[str, _PACK]
OptionalPackName = Annotated[str | None, _PACK]
LevelNumber = Annotated[int | None, typer.Option("--level", metavar="N", help="The level, counted from 1.")]
SolutionText = Annotated[
    str | None,
    typer.Option(
        "--solution", metavar="S", help="A solution in any notation, a file's path, or - for standard input."
    ),
]
Server = Annotated[
    str | None,
    typer.Option("--server", metavar="URL", help="The leaderboard. By default, the one used last."),
]
Seconds = Annotated[float, typer.Option(metavar="S", callback=_positive, help="The time allowed a level.")]
Megabytes = Annotated[int, typer.Option(metavar="M", min=1, help="The memory allowed a search.")]
Jobs = Annotated[int, typer.Option(metavar="N", min=1, max=61, help="Use this many cores.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Output = Annotated[
    Path | None,
    typer.Option(metavar="PATH", help="A folder for <number>.txt files, or a .sok file for the pack."),
]
Force = Annotated[bool, typer.Option("--force", help="Replace the file if it exists, and keep it as .bak.")]


def find_pack_or_link(name: str, encoding: str | None) -> PackSource:
    """Returns the pack of this name or path, or the one that is being edited together at this link."""
    if "://" in name:  # so that reading a file loads nothing for the network
        from puzzle.cli.shared_source import SharedSource
        from puzzle.protocol.links import read_shared_link

        if link := read_shared_link(name):
            return SharedSource("shared", Path("the shared pack"), link=link)
    return find_pack(name, encoding)


def read_and_warn(source: PackSource) -> Pack:
    """Reads a pack with its solutions, and names the first few lines that were not understood."""
    pack = source.read_with_solutions()
    say_warnings(pack, _MOST_WARNINGS)
    return pack


def is_published_name(text: str) -> bool:
    """Whether a PACK argument is a published pack's name on its server, such as "ann.rooms", and no file."""
    has_that_form = re.fullmatch(r"[\w-]+\.[\w-]+", text) and bare_name(Path(text)) == text
    return bool(has_that_form) and not os.path.exists(text)


def say_warnings(pack: Pack, most: int | None = None, heading: str = "") -> bool:
    """Prints a pack's warnings, faults first. Returns whether any is a fault."""
    faults_first = sorted(pack.warnings, key=lambda warning: not warning.is_fault)
    for warning in faults_first[:most]:
        warn(f"{heading or 'Warning'}: {warning}")
    if most and len(pack.warnings) > most:
        warn(f"`puzzle check` names {len(pack.warnings) - most:,} more.")
    return any(warning.is_fault for warning in pack.warnings)


def for_each_pack(names: Iterable[Named], passes: Callable[[Named], bool]) -> int:
    """Runs `passes` on each pack, even after one that cannot be read. Returns the exit status."""
    status = 0
    for name in names:
        try:
            status = max(status, 0 if passes(name) else CHECK_FAILED)
        except PuzzleError as error:
            warn(f"puzzle: {error}")
            status = BAD_INPUT
    return status


def entry_at(pack: Pack, number: int | None) -> Entry:
    """Returns the entry that `--level` names. It may be left out where the pack has only one."""
    size = counted(len(pack.entries), "level")
    if number is None and len(pack.entries) > 1:
        fail(f"say which level with --level N: the pack has {size}")
    if number is not None and not 1 <= number <= len(pack.entries):
        fail(f"there is no level {number}: the pack has {size}")
    return pack.entries[(number or 1) - 1]


def playable(entry: Entry) -> Level:
    if entry.level is None:
        fail(f"level {entry.number} ({entry.place()}) is not playable: {'; '.join(entry.problems)}")
    return entry.level


def solution_text(argument: str) -> str:
    if argument == "-":
        with errors_naming_file("standard input"):
            return decode(read_bytes(sys.stdin.buffer))
    is_folder = os.path.isdir(argument) and not re.fullmatch("[lurdLURD]+", argument)
    # No notation has a slash or a file ending, so a mistyped path is reported as a path.
    is_path = re.search(r"\.[A-Za-z]+$", argument) or re.search(r"[/\\]", bare_moves(argument))
    if os.path.isfile(argument) or is_folder or is_path:
        return read_text(Path(argument))
    return argument


def chosen_solution(entry: Entry, argument: str | None) -> str:
    """Returns what `--solution` gives, or else the player's best, or else the pack's."""
    if argument is not None:
        return solution_text(argument)
    if best := SolutionStore().best(playable(entry).id):
        return best[0].solution
    if score := entry.par:
        return score.solution
    if recordings := entry.solutions or entry.saved_games:
        return recordings[0]
    fail(f"neither you nor the pack has a solution to level {entry.number}: give one with --solution")


def solution_folder(path: Path | None, pack: Pack) -> SolutionFolder | None:
    """Lists the folder, if one was given, and warns of its files that match no level."""
    folder = SolutionFolder(path) if path else None
    for stray in folder.unmatched(pack) if folder else []:
        warn(f"{stray} matches no level: files are named <number>.txt or <level id>.txt")
    return folder


def pack_output_path(path: Path, force: bool) -> Path:
    """Returns the path if a pack with solutions can be written there. Ask before the long work."""
    if not holds_solutions(path):
        fail("only .sok, .xsb and .txt files have a place for solutions")
    if not os.access(path.parent, os.W_OK):
        fail(f"cannot write in the folder {path.parent}")
    return output_path(path, force)


def output_path(path: Path, force: bool) -> Path:
    if os.path.isfile(path) and not force:
        fail(f"{path} exists already: add --force to replace it")
    with errors_naming_file(path):
        check_writable(path)  # now, and not after a long search
    return path
