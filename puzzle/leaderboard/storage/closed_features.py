"""What the operator has closed. It is kept in the database, so every server process obeys at once."""

from sqlalchemy import Connection, bindparam, delete, insert, select

from puzzle.leaderboard.features import Feature
from puzzle.leaderboard.storage.schema import closed
from puzzle.protocol.errors import RefusedError

_IS_CLOSED = select(closed.c.feature).where(closed.c.feature == bindparam("feature"))


def is_open(connection: Connection, feature: Feature) -> bool:
    return connection.scalar(_IS_CLOSED, {"feature": feature.value}) is None


def require_open(connection: Connection, feature: Feature) -> None:
    if not is_open(connection, feature):
        raise RefusedError(403, "closed", f"the operator has turned off {feature}")


def set_open(connection: Connection, feature: Feature, should_be_open: bool) -> None:
    connection.execute(delete(closed).where(closed.c.feature == feature.value))
    if not should_be_open:
        connection.execute(insert(closed).values(feature=feature.value))
