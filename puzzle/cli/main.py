"""The entry point."""

import io
import sys
from collections.abc import Callable
from typing import Annotated

import typer

from puzzle.cli import (
    admin,
    check,
    convert,
    edit,
    generate,
    import_pack,
    levels,
    optimize,
    play,
    replay,
    serve,
    solutions,
    solve,
    submit,
    top,
    verify,
)
from puzzle.cli.output import fail, say, warn
from puzzle.engine.errors import UserError
from puzzle.library.errors import RepairedError

_COMMANDS: list[tuple[str, Callable[..., None], str]] = [
    ("play", play.play, "Microban.txt --level 3"),
    ("replay", replay.replay, "tutorial --level 1 --solution rRR --text"),
    ("levels", levels.levels, "tutorial"),
    ("solutions", solutions.solutions, "tutorial --export mine.sok"),
    ("import", import_pack.import_pack, "Microban.txt"),
    ("edit", edit.edit, "my-pack.sok"),
    ("verify", verify.verify, "my-pack.sok --solutions my-solutions --strict"),
    ("check", check.check, "my-pack.sok"),
    ("convert", convert.convert, "my-pack.slc my-pack.sok"),
    ("solve", solve.solve, "my-pack.sok --jobs 2 --output my-solutions"),
    ("optimize", optimize.optimize, "tutorial --level 1 --solution rlrRR --by pushes"),
    ("generate", generate.generate, "new.sok --seed 7 --style mirror --boxes 4"),
    ("submit", submit.submit, "tutorial --server localhost:8000 --name Boxer"),
    ("top", top.top, "tutorial --level 3 --by pushes"),
    ("serve", serve.serve, "--no-bundled --pack contest.sok --hide-solutions"),
]

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for name, command, example in _COMMANDS:
    app.command(name, epilog=f"Example: puzzle {name} {example}")(command)
app.add_typer(admin.app, name="admin")


@app.callback(invoke_without_command=True)
def _without_command(
    context: typer.Context,
    shows_version: Annotated[bool, typer.Option("--version", help="Show the version and exit.")] = False,
) -> None:
    """Pushback: a block-pushing puzzle in which no move is ever lost. With no command, it opens the game.

    Exit status: 0 all well, 1 a check failed, 2 bad usage or unreadable input.
    """
    if shows_version:
        from importlib.metadata import version  # slow to import

        say(f"Pushback {version('pushback')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        play.play()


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
