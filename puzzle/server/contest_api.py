"""The routes of contests and seasons."""

from puzzle.leaderboard.service import LeaderboardDep
from puzzle.leaderboard.storage import contest_standings, contests
from puzzle.protocol import shapes
from puzzle.server.api import Limit, Offset, new_router

router = new_router()


@router.get("/contests")
def list_contests(
    leaderboard: LeaderboardDep, season: str | None = None, limit: Limit = 100, offset: Offset = 0
) -> shapes.Contests:
    """The contests, or those of one season, the last to open first. The daily levels are not among them."""
    with leaderboard.database.reading(snapshot=True) as connection:
        return contests.listed(connection, limit, offset, season)


@router.get("/contests/{name}")
def get_contest(name: str, leaderboard: LeaderboardDep) -> shapes.Contest:
    """Once it has opened, its levels are those of the pack of the same name."""
    with leaderboard.database.reading() as connection:
        return contests.contest(connection, name)


@router.get("/contests/{name}/standings")
def get_contest_standings(
    name: str, leaderboard: LeaderboardDep, limit: Limit = 50, offset: Offset = 0
) -> shapes.ContestStandings:
    """Players by most levels solved, then the contest's count in all, then the other count, then earliest."""
    with leaderboard.database.reading(snapshot=True) as connection:
        return contest_standings.standings(connection, contests.contest(connection, name), limit, offset)


@router.get("/seasons/{name}/standings")
def get_season_standings(
    name: str, leaderboard: LeaderboardDep, limit: Limit = 50, offset: Offset = 0
) -> shapes.SeasonStandings:
    """Players by their points in the season's closed contests. Equal points share a rank."""
    with leaderboard.database.reading(snapshot=True) as connection:
        return leaderboard.seasons.standings(connection, name, limit, offset)
