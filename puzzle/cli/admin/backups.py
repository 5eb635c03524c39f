"""puzzle admin backup and restore"""

from pathlib import Path

import typer

from puzzle.cli.arguments import Force, output_path
from puzzle.cli.output import say, warn
from puzzle.cli.server_setup import DatabaseUrl, opened
from puzzle.engine.wording import printable

app = typer.Typer()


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
