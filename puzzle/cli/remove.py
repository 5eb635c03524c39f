"""puzzle remove"""

from typing import Annotated

import typer

from puzzle.cli.arguments import for_each_pack
from puzzle.cli.output import say
from puzzle.engine.errors import PuzzleError
from puzzle.engine.wording import excerpt, printable
from puzzle.library.packs import library_pack
from puzzle.library.rename_and_remove import remove_pack


def remove(
    names: Annotated[list[str], typer.Argument(metavar="PACK...", help="A name from `puzzle levels`.")],
) -> None:
    """Take imported packs out of your library. Your solutions and saved games stay."""

    def remove_one(name: str) -> bool:
        if not (source := library_pack(name)):
            raise PuzzleError(
                f"the library has no pack named {excerpt(name, 80)} (`puzzle levels` lists the packs)"
            )
        backup = printable(str(remove_pack(source)))
        say(f"Removed {source.name}. Your solutions are kept, and so is a copy to import again: {backup}")
        return True

    raise typer.Exit(for_each_pack(dict.fromkeys(names), remove_one))
