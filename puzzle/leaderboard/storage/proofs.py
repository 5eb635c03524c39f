"""Publishers' own solutions. A proof sets par, and is neither ranked nor served."""

from collections.abc import Iterable

from sqlalchemy import Connection, delete, insert, select

from puzzle.leaderboard.storage.schema import proofs
from puzzle.leaderboard.verifier import Verified
from puzzle.protocol.errors import RefusedError


def store(connection: Connection, player_id: int, sent: Iterable[Verified]) -> None:
    """Stores proofs in place of the player's earlier ones for those boards."""
    rows = {
        each.level_id: {"moves": each.moves, "pushes": each.pushes, "solution": each.solution}
        for each in sent
    }
    connection.execute(delete(proofs).where(proofs.c.player_id == player_id, proofs.c.level_id.in_(rows)))
    connection.execute(insert(proofs), [{"level_id": id, "player_id": player_id, **rows[id]} for id in rows])


def require_better(connection: Connection, publisher_id: int, solution: Verified) -> None:
    """Refuses a publisher's solution to their own level, unless it beats their proof by either count."""
    is_as_good = select(proofs.c.moves).where(
        proofs.c.level_id == solution.level_id,
        proofs.c.player_id == publisher_id,
        proofs.c.moves <= solution.moves,
        proofs.c.pushes <= solution.pushes,
    )
    if connection.scalar(is_as_good):
        message = "you published this level, so only a solution that beats your own par takes a rank"
        raise RefusedError(422, "own_level", message)
