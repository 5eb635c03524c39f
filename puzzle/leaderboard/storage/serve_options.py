"""The options that the latest server was started with, which a backup of its database is served with.

An option from a backup holds, over any number of restarts, until a start gives that option itself.
"""

import json
from collections.abc import Mapping
from typing import Any

from sqlalchemy import Connection, delete, insert, select

from puzzle.leaderboard.storage.schema import serve_options


def from_backup(connection: Connection) -> dict[str, Any]:
    rows = connection.execute(select(serve_options).where(serve_options.c.is_from_backup))
    return {row.name: json.loads(row.value) for row in rows}


def store(connection: Connection, options: Mapping[str, object]) -> None:
    """Stores options as this database's own, which the next start does not take over."""
    for name, value in options.items():
        connection.execute(delete(serve_options).where(serve_options.c.name == name))
        connection.execute(
            insert(serve_options).values(name=name, value=json.dumps(value), is_from_backup=False)
        )
