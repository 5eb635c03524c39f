"""Players and their tokens."""

import hashlib
import secrets
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, insert, select, update
from sqlalchemy.exc import IntegrityError

from puzzle.leaderboard.storage.schema import players
from puzzle.protocol import names
from puzzle.protocol.errors import RefusedError, not_found, unknown_token

_BY_TOKEN = select(players.c.id, players.c.name).where(players.c.token_hash == bindparam("token_hash"))


class Player(NamedTuple):
    """A registered name, and its row's id."""

    id: int
    name: str


def register(connection: Connection, wanted_name: str, token: str | None = None) -> tuple[str, str]:
    """Adds a player. Returns the name as it will be shown, and its token, new unless given."""
    name = names.clean(wanted_name, "name", names.LONGEST_NAME)
    token = token or new_token()
    taken = RefusedError(
        409, "name_taken", f"the name {name} is taken: choose another, or use its sign-in link"
    )
    if _find(connection, name):
        raise taken
    if connection.execute(_BY_TOKEN, {"token_hash": hash_of(token)}).first():
        raise RefusedError(409, "token_taken", "that token is in use: make another")
    try:
        connection.execute(
            insert(players).values(name=name, name_key=names.name_key(name), token_hash=hash_of(token))
        )
    except IntegrityError:  # someone took it meanwhile
        raise taken from None
    return name, token


def by_token(connection: Connection, token: str) -> Player:
    if row := connection.execute(_BY_TOKEN, {"token_hash": hash_of(token)}).first():
        return Player(*row)
    raise unknown_token()


def by_name(connection: Connection, name: str) -> Player:
    if player := _find(connection, name[: 4 * names.LONGEST_NAME]):
        return player
    raise not_found("player")


def reissue_token(connection: Connection, name: str) -> str:
    token = new_token()
    player = by_name(connection, name)
    connection.execute(update(players).where(players.c.id == player.id).values(token_hash=hash_of(token)))
    return token


def _find(connection: Connection, name: str) -> Player | None:
    """Returns the player whose name looks like this one. Among look-alikes, the spelling decides."""
    key = names.name_key(name)
    row = connection.execute(
        select(players.c.id, players.c.name)
        .where((players.c.name_key == key) | (players.c.visible_key == key))
        .order_by(players.c.name_key != names.name_key(name, keeps_unassigned=True), players.c.id)
    ).first()
    return Player(*row) if row else None


def new_token() -> str:
    return secrets.token_hex(24)


def hash_of(token: str) -> str:
    # A token is random and long, so a slow or salted hash would add nothing.
    return hashlib.sha256(token.strip().encode(errors="replace")).hexdigest()
