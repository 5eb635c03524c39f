"""puzzle admin turn-off and turn-on"""

import typer

from puzzle.cli.output import say
from puzzle.cli.server_setup import DatabaseUrl, opened
from puzzle.leaderboard.features import Feature

app = typer.Typer()


@app.command(epilog="Example: puzzle admin turn-off publishing")
def turn_off(feature: Feature, url: DatabaseUrl = None) -> None:
    """Stop taking submissions, or published levels and packs, all editing together, or daily levels."""
    _switch(url, feature, on=False)


@app.command(epilog="Example: puzzle admin turn-on submissions")
def turn_on(feature: Feature, url: DatabaseUrl = None) -> None:
    """Undo turn-off."""
    _switch(url, feature, on=True)


def _switch(url: str | None, feature: Feature, *, on: bool) -> None:
    with opened(url) as database, database.writing(alone=True) as connection:
        from puzzle.leaderboard.storage import closed_features

        closed_features.set_open(connection, feature, on)
    say(f"Turned {'on' if on else 'off'} {feature}.")
