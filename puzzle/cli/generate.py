"""puzzle generate"""

from contextlib import closing, suppress
from pathlib import Path
from typing import Annotated

import typer

from puzzle.cli.arguments import Force, Jobs, pack_output_path
from puzzle.cli.output import CHECK_FAILED, fail, say, warn, with_progress
from puzzle.engine.wording import counted, printable
from puzzle.formats.pack import Pack
from puzzle.public import solving
from puzzle.public.packs import write_pack
from puzzle.solver.generator.laying import TileKinds
from puzzle.solver.generator.rooms import Style


def generate(
    output: Annotated[Path, typer.Argument(metavar="OUT", help="A .sok file.")] = Path("generated.sok"),
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed gives the same pack.")] = 1,
    count: Annotated[int, typer.Option(metavar="N", min=1, max=10_000, help="How many levels.")] = 10,
    style: Annotated[Style, typer.Option(help="The kind of room.")] = Style.YARD,
    boxes: Annotated[int, typer.Option(metavar="N", min=solving.FEWEST_BOXES, max=solving.MOST_BOXES)] = 3,
    positions: Annotated[
        int, typer.Option(metavar="N", min=1000, max=20_000_000, help="The search a level. More is harder.")
    ] = 100_000,
    jobs: Jobs = 1,
    force: Force = False,
    tiles: Annotated[TileKinds | None, typer.Option(help="Lay these, where they make it harder.")] = None,
) -> None:
    """Make a pack of new levels, with their solutions. Ctrl+C keeps those made so far."""
    path = pack_output_path(output, force)
    pack, progress = Pack(), with_progress(range(count), "Generating")
    next(progress)

    def keep(so_far: Pack) -> None:
        nonlocal pack
        pack = so_far
        next(progress, None)

    with suppress(KeyboardInterrupt), closing(progress):
        solving.generate(
            seed=seed,
            count=count,
            style=style,
            boxes=boxes,
            positions=positions,
            tiles=tiles,
            jobs=jobs,
            on_level=keep,
        )
    if pack.entries:
        warn(*write_pack(pack, path, overwrite=force))
        say(f"Wrote {counted(len(pack.entries), 'level')} to {printable(str(path))}.")
    if len(pack.entries) < count:
        fail(
            f"made only {len(pack.entries)} of {count}: unless you stopped it, allow more --positions",
            CHECK_FAILED,
        )
