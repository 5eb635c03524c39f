"""What `puzzle serve` and `puzzle admin` share."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.util import find_spec
from typing import TYPE_CHECKING, Annotated

import typer

from puzzle.cli.output import fail
from puzzle.formats.files import errors_naming_file
from puzzle.library import folders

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
_SERVER_MODULES = ("alembic", "fastapi", "jinja2", "limits", "python_multipart", "sqlalchemy", "uvicorn")


@contextmanager
def opened(url: str | None, *, create: bool = False) -> Iterator[Database]:
    """The migrated database. Whatever goes wrong with it ends the command with one sentence."""
    _require_extra("server", *_SERVER_MODULES)
    if url and url.startswith("postgres") and "://" in url:
        _require_extra("postgres", "psycopg")
    from sqlalchemy.exc import DBAPIError

    from puzzle.leaderboard.storage.database import Database

    if not url and create:
        with errors_naming_file(folders.home()):
            folders.home().mkdir(parents=True, exist_ok=True)
    with closing(Database(url or str(folders.home() / "leaderboard.sqlite3"))) as database:
        shown = database.url.database if database.is_sqlite else database.url.set(query={})
        if database.is_sqlite and not create and not os.path.isfile(str(shown)):
            fail(f"there is no database at {shown}")
        try:
            database.migrate()
            yield database
        except DBAPIError as error:
            fail(f"cannot use the database {shown}: {str(error.orig).splitlines()[0]}")


def _require_extra(extra: str, *modules: str) -> None:
    if not all(map(find_spec, modules)):
        fail(f'this needs the `{extra}` extra: in a clone of Pushback, run pip install ".[{extra}]"')
