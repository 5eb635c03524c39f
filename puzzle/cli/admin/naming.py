"""The operator's commands that change a name, a title or a token."""

import typer

from puzzle.cli.output import say
from puzzle.cli.server_setup import DatabaseUrl, opened
from puzzle.engine.wording import printable

app = typer.Typer()


@app.command(epilog="Example: puzzle admin rename-player Bxoer Boxer")
def rename_player(name: str, new_name: str, url: DatabaseUrl = None) -> None:
    """Give a player another name. Their token, their solutions and their links go on working."""
    with opened(url) as database, database.writing(alone=True) as connection:
        from puzzle.leaderboard.storage import accounts, renaming

        player = accounts.by_name(connection, name, even_if_banned=True)
        new_name = renaming.rename_player(connection, player, new_name)
    say(f"Renamed {printable(player.name)} to {new_name}.")


@app.command(epilog='Example: puzzle admin rename-pack ann.rooms "Small rooms"')
def rename_pack(name: str, title: str, url: DatabaseUrl = None) -> None:
    """Give a pack another title. Its address stays."""
    with opened(url) as database, database.writing(alone=True) as connection:
        from puzzle.leaderboard.storage import renaming

        title = renaming.rename_pack(connection, name, title)
    say(f"The title of {printable(name)} is now {title}.")


@app.command(epilog="Example: puzzle admin reissue-token forgetful")
def reissue_token(name: str, url: DatabaseUrl = None) -> None:
    """Print a new token for a player. The old one stops working."""
    with opened(url) as database, database.writing() as connection:
        from puzzle.leaderboard.storage import accounts

        token = accounts.reissue_token(connection, name)
    say(token)
