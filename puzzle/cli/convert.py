"""puzzle convert"""

from pathlib import Path
from typing import Annotated

import typer

from puzzle.cli.arguments import (
    Encoding,
    Force,
    find_pack_or_link,
    output_path,
    read_and_warn,
)
from puzzle.cli.output import say, warn, with_progress
from puzzle.engine.symbols import TILES
from puzzle.engine.wording import counted, printable
from puzzle.formats.pack import Pack
from puzzle.formats.writing import names_page
from puzzle.public.packs import write_pack


def convert(
    source: Annotated[
        str, typer.Argument(metavar="IN", help="A file, a pack's name, or a shared pack's link.")
    ],
    target: Annotated[Path, typer.Argument(metavar="OUT", help="Its ending gives the format.")],
    run_length: Annotated[
        bool, typer.Option("--run-length", help="Write solutions as run-length LURD.")
    ] = False,
    force: Force = False,
    encoding: Encoding = None,
) -> None:
    """Write a pack as .sok, .xsb or .slc, or as an .html page that plays it."""
    path = output_path(target, force)
    found = find_pack_or_link(source, encoding)
    pack = read_and_warn(found)
    if not names_page(path):
        _warn_of_levels(pack)
    warn(*write_pack(pack, path, overwrite=force, run_length=run_length, look=found.bundled_name))
    written = [entry for entry in pack.entries if entry.level or not names_page(path)]
    say(f"Wrote {counted(len(written), 'level')} to {printable(str(path))}.")


def _warn_of_levels(pack: Pack) -> None:
    for entry in with_progress(pack.entries, "Converting"):
        if entry.problems:
            problems = "; ".join(entry.problems)
            warn(f"Level {entry.number} ({entry.place()}) is kept, but not playable: {problems}")
    if with_tiles := sum(bool(entry.level and entry.level.tiles) for entry in pack.entries):
        warn(
            f"Spikes or drawbridges are in {counted(with_tiles, 'level')}. "
            f"Other Sokoban programs will not know their symbols: {' '.join(TILES)}"
        )
