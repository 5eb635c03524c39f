"""puzzle admin: the leaderboard operator's commands. They work on the database while servers run.

Each imports its storage module inside `opened`, so that `--help` works without the `server` extra.
"""

import json
from pathlib import Path
from typing import Annotated

import typer

from puzzle import folders
from puzzle.cli import contest
from puzzle.cli.arguments import Force, output_path
from puzzle.cli.output import say, warn
from puzzle.cli.server_setup import DatabaseUrl, opened
from puzzle.engine.wording import counted, printable
from puzzle.formats.files import errors_naming_file, write_under_free_name
from puzzle.leaderboard.features import Feature

app = typer.Typer(help="Look after a leaderboard.")
app.add_typer(contest.app, name="contest")


@app.command(epilog="Example: puzzle admin remove-player spammer")
def remove_player(name: str, url: DatabaseUrl = None) -> None:
    """Remove a name, its solutions and the packs that it published."""
    with opened(url) as database, database.writing(alone=True) as connection:
        from puzzle.leaderboard.storage import accounts, moderation

        player = accounts.by_name(connection, name)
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


@app.command(epilog="Example: puzzle admin reissue-token forgetful")
def reissue_token(name: str, url: DatabaseUrl = None) -> None:
    """Print a new token for a player. The old one stops working."""
    with opened(url) as database, database.writing() as connection:
        from puzzle.leaderboard.storage import accounts

        token = accounts.reissue_token(connection, name)
    say(token)


@app.command(epilog="Example: puzzle admin turn-off publishing")
def turn_off(feature: Feature, url: DatabaseUrl = None) -> None:
    """Stop taking submissions, or published levels and packs, all editing together, or daily levels."""
    _switch(url, feature, on=False)


@app.command(epilog="Example: puzzle admin turn-on submissions")
def turn_on(feature: Feature, url: DatabaseUrl = None) -> None:
    """Undo turn-off."""
    _switch(url, feature, on=True)


@app.command(epilog="Example: puzzle admin backup today.sqlite3")
def backup(file: Path, force: Force = False, url: DatabaseUrl = None) -> None:
    """Copy the database to an SQLite file."""
    with opened(url, migrate=False) as database:
        from puzzle.leaderboard.storage.backup import back_up

        if kept := back_up(database, output_path(file, force)):
            warn(f"Kept the file that was there as {printable(str(kept))}")
    say(f"Wrote {printable(str(file))}.")


@app.command(epilog="Example: puzzle admin restore today.sqlite3 --database postgresql:///pushback")
def restore(file: Path, url: DatabaseUrl = None) -> None:
    """Copy a backup into an empty database."""
    with opened(url, create=True) as target:
        from puzzle.leaderboard.storage import backup

        backup.restore(file, target)
    say(f"Restored {printable(str(file))}.")


def _keep_a_copy(name: str, solutions: list[dict[str, object]]) -> None:
    """Writes solutions that are about to be deleted to the data folder, in case that is a mistake."""
    if solutions:
        folder = folders.home() / "removed"
        with errors_naming_file(folder):
            folder.mkdir(0o700, parents=True, exist_ok=True)
        path = write_under_free_name(folder / f"{name}.json", json.dumps(solutions, indent=1).encode())
        warn(f"Kept a copy of {counted(len(solutions), 'solution')} in {printable(str(path))}")


def _switch(url: str | None, feature: Feature, *, on: bool) -> None:
    with opened(url) as database, database.writing(alone=True) as connection:
        from puzzle.leaderboard.storage import closed_features

        closed_features.set_open(connection, feature, on)
    say(f"Turned {'on' if on else 'off'} {feature}.")
