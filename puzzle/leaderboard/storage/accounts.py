"""Players and their tokens."""

import hashlib
import secrets
from typing import NamedTuple

from sqlalchemy import Column, ColumnElement, Connection, bindparam, insert, select, update
from sqlalchemy.exc import IntegrityError

from puzzle.leaderboard.storage.schema import former_names, players
from puzzle.protocol import names
from puzzle.protocol.errors import RefusedError, banned, not_found, unknown_token

_BY_TOKEN = select(*players.c["id", "name", "ban_reason"]).where(
    players.c.token_hash == bindparam("token_hash")
)
_banned = players.alias()
BANNED = select(_banned.c.id).where(_banned.c.ban_reason >= "")  # a range, so that the index is used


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
    if find(connection, name):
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
    """Returns the token's player, if they may act."""
    player, ban_reason = holder_of(connection, token)
    if ban_reason is not None:
        raise banned(ban_reason)
    return player


def holder_of(connection: Connection, token: str) -> tuple[Player, str | None]:
    """Returns the token's player, and the reason for their ban if they are banned."""
    if row := connection.execute(_BY_TOKEN, {"token_hash": hash_of(token)}).first():
        return Player(row.id, row.name), row.ban_reason
    raise unknown_token()


def by_name(connection: Connection, name: str, *, even_if_banned: bool = False) -> Player:
    player = find(connection, name[: 4 * names.LONGEST_NAME])
    if player and (even_if_banned or not is_banned(connection, player.id)):
        return player
    raise not_found("player")


def is_banned(connection: Connection, player_id: int) -> bool:
    return connection.scalar(select(players.c.ban_reason).where(players.c.id == player_id)) is not None


def not_banned(player_id: Column[int]) -> ColumnElement[bool]:
    """Returns the condition that a column holds no banned player's id."""
    return player_id.is_(None) | player_id.not_in(BANNED)


def names_before(connection: Connection, player_id: int) -> list[str]:
    """Returns the names that a player had before the operator renamed them."""
    return sorted(connection.scalars(select(former_names.c.name).filter_by(player_id=player_id)))


def reissue_token(connection: Connection, name: str) -> str:
    token = new_token()
    player = by_name(connection, name, even_if_banned=True)
    connection.execute(update(players).where(players.c.id == player.id).values(token_hash=hash_of(token)))
    return token


def find(connection: Connection, name: str) -> Player | None:
    """Returns who has or had a name that looks like this one. Among look-alikes, the spelling decides."""
    key = names.name_key(name)
    named = select(players.c.id, players.c.name)
    has_it = named.where((players.c.name_key == key) | (players.c.visible_key == key)).order_by(
        players.c.name_key != names.name_key(name, keeps_unassigned=True), players.c.id
    )
    had_it = named.join(former_names).where(former_names.c.name_key == key).order_by(players.c.id)
    row = connection.execute(has_it).first() or connection.execute(had_it).first()
    return Player(*row) if row else None


def new_token() -> str:
    return secrets.token_hex(24)


def hash_of(token: str) -> str:
    # A token is random and long, so a slow or salted hash would add nothing.
    return hashlib.sha256(token.strip().encode(errors="replace")).hexdigest()
