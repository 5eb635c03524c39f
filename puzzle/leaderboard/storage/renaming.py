"""Giving a player another name, or a pack another title. Each needs a transaction that writes alone."""

from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from puzzle.engine.errors import UserError
from puzzle.engine.wording import printable
from puzzle.leaderboard.storage import accounts, listings
from puzzle.leaderboard.storage.contests import IS_CONTEST
from puzzle.leaderboard.storage.schema import former_names, packs, players
from puzzle.protocol import names
from puzzle.protocol.errors import not_found


def rename_player(connection: Connection, player: accounts.Player, wanted: str) -> str:
    """Returns the new name. The old one stays the player's, since games, browsers and links still use it."""
    name = names.clean(wanted, "name", names.LONGEST_NAME)
    if (holder := accounts.find(connection, name)) and holder.id != player.id:
        raise UserError(f"the name {name} is taken, by {holder.name}")
    former = {"player_id": player.id, "name": player.name, "name_key": names.name_key(player.name)}
    connection.execute(insert(former_names).values(former))
    connection.execute(delete(former_names).filter_by(player_id=player.id, name=name))
    keys = {"name_key": names.name_key(name), "visible_key": None}
    connection.execute(update(players).where(players.c.id == player.id).values(name=name, **keys))
    _update_search(connection, packs.c.publisher_id == player.id)
    return name


def rename_pack(connection: Connection, name: str, wanted: str) -> str:
    """Returns the new title, which lasts until the pack's file gives another than it does now."""
    title, is_meant = names.clean(wanted, "title", names.LONGEST_TITLE), packs.c.name == printable(name)
    if not (
        pack := connection.execute(select(packs, IS_CONTEST.label("is_contest")).where(is_meant)).first()
    ):
        raise not_found("pack")
    if pack.is_contest:
        raise UserError(f"{name} is a contest: use puzzle admin contest edit {name} --title")
    own_title = pack.title if pack.replaced_title is None else pack.replaced_title
    connection.execute(update(packs).where(is_meant).values(title=title, replaced_title=own_title))
    _update_search(connection, is_meant)
    return title


def _update_search(connection: Connection, is_meant: ColumnElement[bool]) -> None:
    texts = select(packs.c.name, players.c.name, *packs.c["title", "author", "description"])
    published = texts.outerjoin_from(packs, players).where(is_meant, packs.c.key.is_not(None))
    for name, *heading in connection.execute(published).all():
        titles = (each.title for each in listings.of_pack(connection, name))
        text = names.search_text(name, *filter(None, heading), *titles)
        connection.execute(update(packs).where(packs.c.name == name).values(search_text=text))
