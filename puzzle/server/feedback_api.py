"""The routes by which a publisher hears how their levels are doing."""

from puzzle.leaderboard.service import LeaderboardDep
from puzzle.leaderboard.storage import accounts, catalog, feedback, publishing
from puzzle.protocol import shapes
from puzzle.protocol.errors import RefusedError, not_found
from puzzle.server.api import Token, new_router

router = new_router()


@router.post("/levels/{id}/starts", status_code=204)
def count_start(id: str, leaderboard: LeaderboardDep) -> None:
    """Adds one to the starts of a published level. Nothing is stored of who sent it, or when."""
    leaderboard.count_start(id)


@router.get("/me/packs/{name}")
def get_own_pack(name: str, token: Token, leaderboard: LeaderboardDep) -> shapes.PackFeedback:
    """The token's own pack and its counts, given the `name` that it was sent under, or the server's."""
    with leaderboard.database.reading(snapshot=True) as connection:
        if found := publishing.find_own(connection, name, accounts.by_token(connection, token)):
            return shapes.PackFeedback(found.name, feedback.of_pack(connection, found.name))
    raise not_found("pack")


@router.get("/me/levels/{id}")
def get_own_level(id: str, token: Token, leaderboard: LeaderboardDep) -> shapes.LevelFeedback:
    """The counts of a level that is shown as the token's own."""
    with leaderboard.database.reading(snapshot=True) as connection:
        player = accounts.by_token(connection, token)
        level = catalog.level(connection, leaderboard.packs, id)
        if level.publisher != player.name:
            raise RefusedError(403, "not_yours", "only its publisher sees a level's counts")
        return feedback.of_level(connection, level)
