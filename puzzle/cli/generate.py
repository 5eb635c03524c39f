"""puzzle generate"""

from collections.abc import Generator
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from puzzle.cli.arguments import Force, Jobs, pack_output_path
from puzzle.cli.output import CHECK_FAILED, fail, say, warn, with_progress
from puzzle.engine.fingerprint import fingerprint
from puzzle.engine.wording import counted, printable
from puzzle.formats.pack import Pack, Recording
from puzzle.formats.writing import write_pack
from puzzle.solver.generator.generate import Recipe
from puzzle.solver.generator.generate import generate as generate_level
from puzzle.solver.generator.laying import TileKinds
from puzzle.solver.generator.rooms import Style
from puzzle.solver.optimize import Improved
from puzzle.workers import in_order

_TRIES_A_LEVEL = 20


def generate(
    output: Annotated[Path, typer.Argument(metavar="OUT", help="A .sok file.")] = Path("generated.sok"),
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed gives the same pack.")] = 1,
    count: Annotated[int, typer.Option(metavar="N", min=1, max=10_000, help="How many levels.")] = 10,
    style: Annotated[Style, typer.Option(help="The kind of room.")] = Style.YARD,
    boxes: Annotated[int, typer.Option(metavar="N", min=2, max=8)] = 3,
    positions: Annotated[
        int, typer.Option(metavar="N", min=1000, max=20_000_000, help="The search a level. More is harder.")
    ] = 100_000,
    jobs: Jobs = 1,
    force: Force = False,
    tiles: Annotated[TileKinds | None, typer.Option(help="Lay these, where they make it harder.")] = None,
) -> None:
    """Make a pack of new levels, with their solutions. Ctrl+C keeps those made so far."""
    path = pack_output_path(output, force)
    command = f"puzzle generate --seed {seed} --style {style} --boxes {boxes} --positions {positions}"
    command += f" --tiles {tiles}" if tiles else ""
    pack = Pack(f"Generated {style} {seed}", notes=f"Made by a program: {command}")
    made = _distinct(Recipe(style, boxes, positions, tiles), seed, count * _TRIES_A_LEVEL, jobs)
    with suppress(KeyboardInterrupt), closing(made):
        for _, (score, is_optimal) in zip(with_progress(range(count), "Generating"), made, strict=False):
            solution = Recording.of(score)
            solution.notes = "No solution has fewer moves." if is_optimal else ""
            pack.add_board(list(score.level.rows)).recordings.append(solution)
    if pack.entries:
        warn(*write_pack(pack, path, overwrite=force))
        say(f"Wrote {counted(len(pack.entries), 'level')} to {printable(str(path))}.")
    if len(pack.entries) < count:
        fail(
            f"made only {len(pack.entries)} of {count}: unless you stopped it, allow more --positions",
            CHECK_FAILED,
        )


def _distinct(recipe: Recipe, seed: int, tries: int, jobs: int) -> Generator[Improved]:
    seen = set()
    job = partial(generate_level, recipe)
    with closing(in_order(job, (f"{seed}/{number}" for number in range(tries)), jobs)) as results:
        for made in filter(None, results):
            if (shape := fingerprint(made.score.level)) not in seen:
                seen.add(shape)
                yield made
