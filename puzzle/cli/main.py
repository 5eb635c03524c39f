"""The entry point, and the one place that loads a command's module."""

import io
import sys
from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from puzzle import __version__
from puzzle.cli.output import fail, say, warn
from puzzle.engine.errors import UserError
from puzzle.player.errors import RepairedError

# In the order of `puzzle --help`: each command's module, and the arguments of its example.
# The module holds a function of its own name, or a `Typer` named `app` if it has subcommands.
_COMMANDS = {
    "play": ("play", "Microban.txt --level 3"),
    "replay": ("replay", "tutorial --level 1 --solution rRR --text"),
    "levels": ("levels", "tutorial"),
    "solutions": ("solutions", "tutorial --export mine.sok"),
    "import": ("import_pack", "Microban.txt"),
    "remove": ("remove", "microban"),
    "backup": ("backup", "mine.pushback"),
    "restore": ("restore", "mine.pushback"),
    "edit": ("edit", "my-pack.sok"),
    "verify": ("verify", "my-pack.sok --solutions my-solutions --strict"),
    "check": ("check", "my-pack.sok"),
    "convert": ("convert", "my-pack.slc my-pack.sok"),
    "solve": ("solve", "my-pack.sok --jobs 2 --output my-solutions"),
    "analyze": ("analyze", "my-pack.sok --strict"),
    "optimize": ("optimize", "tutorial --level 1 --solution rlrRR --by pushes"),
    "generate": ("generate", "new.sok --seed 7 --style mirror --boxes 4"),
    "submit": ("submit", "tutorial --server localhost:8000 --name Boxer"),
    "top": ("top", "tutorial --level 3 --by pushes"),
    "serve": ("serve", "--host 0.0.0.0 --pack club.sok"),
    "admin": ("admin", "backup today.sqlite3"),
}


class _LazyCommands(Mapping[str, Any]):
    """The commands by name. Looking one up imports its module, and listing their names imports none."""

    def __getitem__(self, name: str) -> Any:
        module_name, example = _COMMANDS[name]
        module = import_module(f"puzzle.cli.{module_name}")
        epilog = f"Example: puzzle {name} {example}"
        holder = typer.Typer(rich_markup_mode=None)
        if hasattr(module, module_name):
            holder.command(name, epilog=epilog)(getattr(module, module_name))
        else:
            holder.add_typer(module.app, name=name, epilog=epilog)
        return typer.main.get_group(holder).commands[name]

    def __iter__(self) -> Iterator[str]:
        return iter(_COMMANDS)

    def __len__(self) -> int:
        return len(_COMMANDS)


class _LazyGroup(TyperGroup):
    """The `puzzle` command, which loads only the subcommand that is asked for."""

    def __init__(self, **settings: Any) -> None:
        settings["commands"] = _LazyCommands()
        super().__init__(**settings)


app = typer.Typer(
    cls=_LazyGroup,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


@app.callback(invoke_without_command=True)
def _without_command(
    context: typer.Context,
    shows_version: Annotated[bool, typer.Option("--version", help="Show the version and exit.")] = False,
) -> None:
    """Pushback: a block-pushing puzzle in which no move is ever lost. With no command, it opens the game.

    Exit status: 0 all well, 1 a check failed, 2 bad usage or unreadable input.
    """
    if shows_version:
        say(f"Pushback {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        import_module("puzzle.cli.play").play()


def main(arguments: list[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a title may hold letters that the terminal lacks
    try:
        try:
            app(arguments, prog_name="puzzle")
        except RepairedError as error:
            warn(f"puzzle: {error}")
            app(arguments, prog_name="puzzle")
    except UserError as error:
        fail(str(error))
