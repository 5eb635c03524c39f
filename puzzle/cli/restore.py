"""puzzle restore"""

from pathlib import Path
from typing import Annotated

import typer

from puzzle.backup.whole import restore_from
from puzzle.cli.output import say


def restore(
    path: Annotated[Path, typer.Argument(metavar="FILE", help="What `puzzle backup` wrote.")],
) -> None:
    """Merge a backup into your data. Nothing that is here is lost."""
    say("\n".join(restore_from(path)))
