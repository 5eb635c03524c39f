"""Today's level, for the API and the pages alike."""

from sqlalchemy import Connection

from puzzle.leaderboard import clock
from puzzle.leaderboard.features import Feature
from puzzle.leaderboard.histogram import histogram
from puzzle.leaderboard.service import Leaderboard
from puzzle.leaderboard.storage import best_counts, closed_features, days
from puzzle.protocol.errors import RefusedError
from puzzle.protocol.shapes import Daily

NOT_READY = "not_ready"


def is_offered(connection: Connection, leaderboard: Leaderboard) -> bool:
    """A server that hides every solution is there for its own packs alone."""
    return not leaderboard.hides_solutions and closed_features.is_open(connection, Feature.DAILY)


def require_offered(connection: Connection, leaderboard: Leaderboard) -> None:
    if not is_offered(connection, leaderboard):
        raise RefusedError(404, "not_found", "this leaderboard has no daily levels")


def todays(connection: Connection, leaderboard: Leaderboard, player_id: int | None) -> Daily:
    require_offered(connection, leaderboard)
    today = clock.today()
    if day := days.find(connection, today, player_id):
        streak = days.streak(days.solved_on_their_day(connection, player_id), today) if player_id else None
        bars = histogram(best_counts.players_by_moves(connection, day.id), day.moves)
        return Daily(**vars(day), streak=streak, seconds_left=clock.seconds_until(day.closes), histogram=bars)
    if days.first_missing(connection, today, today):
        raise RefusedError(503, NOT_READY, "today's level is being made: try again soon", retry_after=3)
    raise RefusedError(404, "not_found", "the operator has removed today's level")
