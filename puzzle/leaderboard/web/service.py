"""The three things that change a leaderboard, for the API and the pages alike."""

from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Depends, Request
from sqlalchemy import RowMapping

from puzzle.leaderboard import names
from puzzle.leaderboard.errors import RefusedError
from puzzle.leaderboard.features import Feature
from puzzle.leaderboard.storage import accounts, catalog, closed_features, rankings, submissions
from puzzle.leaderboard.storage.database import Database
from puzzle.leaderboard.verifier import Verifier
from puzzle.leaderboard.web.rate_limits import Rate, RateLimiter


@dataclass
class Leaderboard:
    """What one server process shares among its requests, and the operations that they call."""

    database: Database
    packs: list[str]
    rate_limiter: RateLimiter
    hides_solutions: bool = False
    verifier: Verifier = field(default_factory=Verifier)

    def register(self, name: str, address: str) -> tuple[str, str]:
        self.rate_limiter.spend(Rate.NAMES_BY_ADDRESS, address)
        with self.database.writing() as connection:
            return accounts.register(connection, name)

    def require_token(self, token: str) -> None:
        with self.database.reading() as connection:
            accounts.by_token(connection, token)

    def submit(self, token: str, level_id: str, solution: str) -> submissions.Receipt:
        with self.database.reading() as connection:
            player = accounts.by_token(connection, token)
            closed_features.require_open(connection, Feature.SUBMISSIONS)
            level = catalog.level(connection, self.packs, level_id)
        self.rate_limiter.spend(Rate.SOLUTIONS_BY_TOKEN, str(player.id))
        verified = self.verifier.verify(level.board, solution, player.id)
        with self.database.writing() as connection:
            return submissions.record(connection, player.id, verified)

    def publish(self, token: str, title: str, rows: list[str], solution: str) -> str:
        with self.database.reading() as connection:
            player = accounts.by_token(connection, token)
            closed_features.require_open(connection, Feature.PUBLISHING)
        self.rate_limiter.spend(Rate.LEVELS_BY_TOKEN, str(player.id))
        title = names.clean(title, "title", names.LONGEST_TITLE)
        proof = self.verifier.verify("\n".join(rows), solution, player.id, is_new_board=True)
        with self.database.writing(alone=True) as connection:
            catalog.publish(connection, self.packs, proof, title, accounts.by_token(connection, token).id)
            # The proof is ranked only while submissions are open, or publishing would bypass a deadline.
            if closed_features.is_open(connection, Feature.SUBMISSIONS):
                submissions.record(connection, player.id, proof)
        return proof.level_id

    def solution(self, solution_id: int) -> tuple[RowMapping, catalog.ListedLevel]:
        """Returns a solution and its level, unless they are hidden. No string leaves by another way."""
        if self.hides_solutions:
            raise RefusedError(403, "hidden", "this leaderboard keeps its solutions secret")
        with self.database.reading() as connection:
            row = rankings.solution(connection, solution_id)
            return row, catalog.level(connection, self.packs, row["level_id"])


async def leaderboard_of(request: Request) -> Leaderboard:
    leaderboard: Leaderboard = request.app.state.leaderboard
    return leaderboard


LeaderboardDep = Annotated[Leaderboard, Depends(leaderboard_of)]
