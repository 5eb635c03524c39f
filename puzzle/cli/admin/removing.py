"""The operator's commands that take something down."""

import json
from typing import Annotated

import typer

from puzzle import folders
from puzzle.cli.output import say, warn
from puzzle.cli.server_setup import DatabaseUrl, opened
from puzzle.engine.wording import counted, printable
from puzzle.formats.files import errors_naming_file, write_under_free_name
from puzzle.protocol import names

app = typer.Typer()


@app.command(epilog='Example: puzzle admin ban spammer --reason "adverts in titles"')
def ban(
    name: str,
    reason: Annotated[str, typer.Option(metavar="TEXT", help="What the player is told.")] = "",
    undo: Annotated[bool, typer.Option("--undo", help="Bring it all back.")] = False,
    url: DatabaseUrl = None,
) -> None:
    """Stop a name from acting, and hide its solutions, packs and levels."""
    reason = names.clean_optional(reason, "reason", names.LONGEST_TITLE)
    with opened(url) as database, database.writing(alone=True) as connection:
        from puzzle.leaderboard.storage import accounts, moderation

        player = accounts.by_name(connection, name, even_if_banned=True)
        packs = moderation.set_ban(connection, player, None if undo else reason)
    who = printable(player.name) + (f", with {counted(len(packs), 'pack')}" if packs else "")
    say(
        f"Brought back {who}."
        if undo
        else f"Banned {who}. Nothing is deleted, and --undo brings it all back."
    )


@app.command(epilog="Example: puzzle admin remove-player spammer")
def remove_player(name: str, url: DatabaseUrl = None) -> None:
    """Remove a name, its solutions and the packs that it published."""
    with opened(url) as database, database.writing(alone=True) as connection:
        from puzzle.leaderboard.storage import accounts, moderation

        player = accounts.by_name(connection, name, even_if_banned=True)
        _keep_a_copy(f"player-{player.id}", moderation.solutions_of(connection, player))
        packs = moderation.remove_player(connection, name)
    say(f"Removed {printable(player.name)}.")
    for pack in packs:
        say(f"Removed pack {pack}.")


@app.command(epilog="Example: puzzle admin remove-solution 42")
def remove_solution(solution_id: int, url: DatabaseUrl = None) -> None:
    """Remove one submission. The player's next best takes its place."""
    with opened(url) as database, database.writing(alone=True) as connection:
        from puzzle.leaderboard.storage import moderation, rankings

        _keep_a_copy(f"solution-{solution_id}", [vars(rankings.solution(connection, solution_id))])
        moderation.remove_solution(connection, solution_id)
    say(f"Removed solution {solution_id}.")


@app.command(epilog="Example: puzzle admin remove-level 0123456789abcdef")
def remove_level(
    level_id: str,
    undo: Annotated[bool, typer.Option("--undo", help="Bring it back, with its rankings.")] = False,
    url: DatabaseUrl = None,
) -> None:
    """Take a level off the leaderboard."""
    with opened(url) as database, database.writing(alone=True) as connection:
        from puzzle.leaderboard.storage import moderation

        moderation.set_level_removed(connection, level_id, not undo)
    say(f"{'Brought back' if undo else 'Removed'} level {level_id}.")


@app.command(epilog="Example: puzzle admin remove-pack spammer.adverts")
def remove_pack(
    name: str,
    undo: Annotated[bool, typer.Option("--undo", help="Bring it back, with its standings.")] = False,
    url: DatabaseUrl = None,
) -> None:
    """Hide a published pack. Its name ends the address of its page."""
    with opened(url) as database, database.writing(alone=True) as connection:
        from puzzle.leaderboard.storage import moderation

        moderation.set_pack_removed(connection, name, not undo)
    say(f"{'Brought back' if undo else 'Removed'} pack {name}.")


def _keep_a_copy(name: str, solutions: list[dict[str, object]]) -> None:
    """Writes solutions that are about to be deleted to the data folder, in case that is a mistake."""
    if solutions:
        folder = folders.home() / "removed"
        with errors_naming_file(folder):
            folder.mkdir(0o700, parents=True, exist_ok=True)
        path = write_under_free_name(folder / f"{name}.json", json.dumps(solutions, indent=1).encode())
        warn(f"Kept a copy of {counted(len(solutions), 'solution')} in {printable(str(path))}")
