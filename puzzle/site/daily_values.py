"""What the home page and a level's page show of the daily levels."""

from contextlib import suppress
from typing import Any

from sqlalchemy import Connection

from puzzle.leaderboard import clock, daily
from puzzle.leaderboard.service import Leaderboard
from puzzle.leaderboard.storage import accounts, days
from puzzle.protocol.errors import RefusedError
from puzzle.protocol.links import DAILY_PREFIX
from puzzle.protocol.shapes import Daily, LevelDetail


def todays_if_any(
    connection: Connection, leaderboard: Leaderboard, player: accounts.Player | None
) -> Daily | None:
    with suppress(RefusedError):
        return daily.todays(connection, leaderboard, player.id if player else None)
    return None


def of_level(
    connection: Connection, leaderboard: Leaderboard, level: LevelDetail, player: accounts.Player | None
) -> dict[str, Any]:
    """Returns what a daily level's page has more than, or in place of, another level's."""
    is_daily = level.pack.startswith(DAILY_PREFIX) and daily.is_offered(connection, leaderboard)
    if not (day := is_daily and days.of_level(connection, level.id)):
        return {}
    previous, following = (each and f"/levels/{each.id}" for each in days.neighbours(connection, day))
    return {
        "day": day,
        "daily": todays_if_any(connection, leaderboard, player) if day.date == str(clock.today()) else None,
        "previous": previous,
        "next": following,
        "go_on": ("#daily", "Share"),
    }
