"""What an operator can take down. Each needs a transaction that writes alone."""

from sqlalchemy import Connection, delete, select, update

from puzzle.engine.errors import UserError
from puzzle.engine.wording import printable
from puzzle.leaderboard.storage import accounts, listings, rankings, rebuild
from puzzle.leaderboard.storage.catalog import IS_PUBLIC
from puzzle.leaderboard.storage.schema import levels, pack_levels, packs, players, solutions
from puzzle.protocol.errors import not_found


def solutions_of(connection: Connection, player: accounts.Player) -> list[dict[str, object]]:
    theirs = select(solutions).where(solutions.c.player_id == player.id).order_by(solutions.c.id)
    return [{**row, "player": player.name} for row in connection.execute(theirs).mappings()]


def remove_player(connection: Connection, name: str) -> list[str]:
    """Removes a name, its solutions and its packs. Returns the names of the packs that this hides."""
    player = accounts.by_name(connection, name, even_if_banned=True)
    if accounts.is_banned(connection, player.id):  # so that only `is_removed` is left to hide its packs
        set_ban(connection, player, None)
    theirs = select(packs.c.name).where(packs.c.publisher_id == player.id, IS_PUBLIC).order_by(packs.c.since)
    hidden = list(connection.scalars(theirs))
    for pack in hidden:
        set_pack_removed(connection, pack, True)
    for table in (packs, pack_levels):
        connection.execute(update(table).where(table.c.publisher_id == player.id).values(publisher_id=None))
    connection.execute(delete(solutions).where(solutions.c.player_id == player.id))
    rebuild.rebuild_player(connection, player.id)
    connection.execute(delete(players).where(players.c.id == player.id))
    return hidden


def set_ban(connection: Connection, player: accounts.Player, reason: str | None) -> list[str]:
    """Bans a player, or with no reason undoes that. Returns the names of their packs.

    Nothing is deleted but derived rows, so the undo puts every rank and tie back.
    """
    if reason is None and not accounts.is_banned(connection, player.id):
        raise UserError(f"{player.name} is not banned")
    connection.execute(update(players).where(players.c.id == player.id).values(ban_reason=reason))
    rebuild.rebuild_player(connection, player.id)
    theirs = select(packs.c.name).where(packs.c.publisher_id == player.id).order_by(packs.c.since)
    own_packs = list(connection.scalars(theirs))
    for pack in own_packs:
        listings.set_hidden(connection, pack, is_banned=reason is not None)
    alone = connection.scalars(select(levels.c.id).where(levels.c.publisher_id == player.id)).all()
    listings.update_community(connection, alone)
    return own_packs


def remove_solution(connection: Connection, solution_id: int) -> None:
    """Removes one submission. The player's next best takes its place."""
    rankings.solution(connection, solution_id)  # which refuses an unknown one
    player_id = connection.execute(
        select(solutions.c.player_id).where(solutions.c.id == solution_id)
    ).scalar_one()
    connection.execute(delete(solutions).where(solutions.c.id == solution_id))
    rebuild.rebuild_player(connection, player_id)


def set_level_removed(connection: Connection, level_id: str, is_removed: bool) -> None:
    """Marks a level removed, or clears the mark. Neither a restart nor publishing it clears it."""
    level_id = printable(level_id)
    if not connection.execute(
        update(levels).where(levels.c.id == level_id).values(is_removed=is_removed)
    ).rowcount:
        raise not_found("level")
    for pack in set(connection.scalars(select(pack_levels.c.pack).where(pack_levels.c.level_id == level_id))):
        rebuild.rebuild_standings(connection, pack)


def set_pack_removed(connection: Connection, name: str, is_removed: bool) -> None:
    """Marks a published pack removed, or clears the mark. Publishing it again does not clear it."""
    if not connection.scalar(select(packs.c.key).where(packs.c.name == printable(name))):
        raise not_found("published pack")
    listings.set_hidden(connection, name, is_removed=is_removed)
