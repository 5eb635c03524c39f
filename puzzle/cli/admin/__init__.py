"""puzzle admin: the leaderboard operator's commands. They work on the database while servers run.

Each imports its storage module inside `opened`, so that `--help` works without the `server` extra.
"""

import typer

from puzzle.cli import contest
from puzzle.cli.admin import backups, lists, naming, removing, switches

app = typer.Typer(help="Look after a leaderboard.")
for _part in (lists, naming, removing, switches, backups):
    app.add_typer(_part.app)
app.add_typer(contest.app, name="contest")
