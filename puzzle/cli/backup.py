"""puzzle backup"""

from pathlib import Path
from typing import Annotated

import typer

from puzzle.backup.whole import back_up_to
from puzzle.cli.arguments import Force, output_path
from puzzle.cli.output import say
from puzzle.engine.wording import printable


def backup(
    path: Annotated[Path, typer.Argument(metavar="FILE", help="It holds your tokens, so keep it private.")],
    force: Force = False,
) -> None:
    """Write your packs, solutions, games, settings and names as one file."""
    for sentence in back_up_to(output_path(path, force), overwrite=force):
        say(printable(sentence))
