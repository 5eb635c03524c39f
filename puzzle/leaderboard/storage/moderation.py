"""What an operator can take down. Each needs a transaction that writes alone."""

from sqlalchemy import Connection, delete, select, update

from puzzle.engine.wording import printable
from puzzle.leaderboard.errors import not_found
from puzzle.leaderboard.storage import accounts, rankings, rebuild
from puzzle.leaderboard.storage.schema import levels, pack_levels, players, solutions


def remove_player(connection: Connection, name: str) -> None:
    player = accounts.by_name(connection, name)
    connection.execute(delete(solutions).where(solutions.c.player_id == player.id))
    rebuild.rebuild_player(connection, player.id)
    connection.execute(delete(players).where(players.c.id == player.id))


def remove_solution(connection: Connection, solution_id: int) -> None:
    """Removes one submission. The player's next best takes its place."""
    player_id = rankings.solution(connection, solution_id)["player_id"]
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
