"""The routes of the daily levels."""

from puzzle.leaderboard import daily
from puzzle.leaderboard.service import LeaderboardDep
from puzzle.leaderboard.storage import days
from puzzle.protocol import shapes
from puzzle.server.api import Asker, Limit, Offset, new_router

router = new_router()


@router.get("/daily")
def get_daily(leaderboard: LeaderboardDep, asker: Asker) -> shapes.Daily:
    """Today's level, by UTC. A token adds its player's result and streak."""
    with leaderboard.database.reading(snapshot=True) as connection:
        return daily.todays(connection, leaderboard, asker.id if asker else None)


@router.get("/days")
def list_days(
    leaderboard: LeaderboardDep, asker: Asker, limit: Limit = 50, offset: Offset = 0
) -> shapes.Days:
    """The daily levels, from today's backwards. A token adds its player's results."""
    with leaderboard.database.reading(snapshot=True) as connection:
        daily.require_offered(connection, leaderboard)
        return days.listed(connection, asker.id if asker else None, limit, offset)
