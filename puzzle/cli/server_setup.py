"""What `puzzle serve` and `puzzle admin` share."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from puzzle import folders
from puzzle.cli.output import fail
from puzzle.formats.files import errors_naming_file

if TYPE_CHECKING:
    from puzzle.leaderboard.storage.database import Database

DatabaseUrl = Annotated[
    str | None,
    typer.Option(
        "--database",
        metavar="URL",
        envvar="PUZZLE_DATABASE",
        help="A postgresql:// URL or an SQLite file. By default, leaderboard.sqlite3 in the data folder.",
    ),
]


@contextmanager
def opened(url: str | None, *, create: bool = False, migrate: bool = True) -> Iterator[Database]:
    """Yields the database. A fault in it, or a missing extra, ends the command with one sentence."""
    with _naming_missing_extra():
        from sqlalchemy.exc import DBAPIError

        from puzzle.leaderboard.storage.database import Database

        if not url and create:
            with errors_naming_file(folders.home()):
                folders.home().mkdir(parents=True, exist_ok=True)
        with closing(Database(url or str(folders.home() / "leaderboard.sqlite3"))) as database:
            shown = database.url.database if database.is_sqlite else database.url.set(query={})
            if database.is_sqlite and not os.path.isfile(str(shown)):
                if not create:
                    fail(f"there is no database at {shown}")
                with suppress(OSError):  # SQLite names the cause
                    Path(str(shown)).touch(0o600)  # it holds shared packs and a contest's solutions
            try:
                if migrate:
                    database.migrate()
                yield database
            except DBAPIError as error:
                fail(f"cannot use the database {shown}: {str(error.orig).splitlines()[0]}")


@contextmanager
def _naming_missing_extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        package = (error.name or "").partition(".")[0]
        if package == "puzzle":
            raise
        extra = "postgres" if package == "psycopg" else "server"
        fail(f'this needs the `{extra}` extra: in a clone of Pushback, run pip install ".[{extra}]"')
