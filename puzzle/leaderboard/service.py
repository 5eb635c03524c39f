"""What changes a leaderboard, and what a contest hides, for the API and the pages alike."""

from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Annotated

from fastapi import Depends
from sqlalchemy import Connection
from starlette.requests import HTTPConnection

from puzzle.leaderboard import carrying, clock
from puzzle.leaderboard.features import Feature
from puzzle.leaderboard.publication import CheckedPack, check_level, check_pack
from puzzle.leaderboard.rate_limits import Rate, RateLimiter, network_of
from puzzle.leaderboard.storage import (
    accounts,
    catalog,
    closed_features,
    contests,
    edits,
    feedback,
    listings,
    proofs,
    publishing,
    rankings,
    submissions,
)
from puzzle.leaderboard.storage.database import Database
from puzzle.leaderboard.storage.seasons import Seasons
from puzzle.leaderboard.verifier import Verified, Verifier
from puzzle.protocol import names
from puzzle.protocol.errors import RefusedError, not_found
from puzzle.protocol.shapes import (
    LevelDetail,
    NewLevel,
    NewPack,
    NewPackLevel,
    PackSummary,
    Publication,
    Published,
    Receipt,
    Solution,
)


@dataclass
class Leaderboard:
    """What one server process shares among its requests, and the operations that they call."""

    database: Database
    packs: list[str]
    rate_limiter: RateLimiter
    hides_solutions: bool = False
    verifier: Verifier = field(default_factory=Verifier)
    seasons: Seasons = field(default_factory=Seasons)
    looks: dict[str, str] = field(default_factory=dict)
    """The bundled pack whose look a level has, by the level's id."""
    address: str = ""
    """Whom the request's costs are charged to. Each request has its own copy."""
    arrived: str = ""
    """When the request had been received whole, which decides whether it is in time for a contest."""

    def listed_packs(self, connection: Connection) -> list[PackSummary]:
        """Returns the packs that the home page lists. With hidden solutions, only its own."""
        listed = [name for name in self.packs if not (self.hides_solutions and name == catalog.COMMUNITY)]
        return catalog.packs_with_levels(connection, listed)

    def published(self, connection: Connection, search: str, limit: int, offset: int) -> Published:
        """Searches what players have published. With hidden solutions, it finds nothing."""
        return Published() if self.hides_solutions else catalog.published(connection, search, limit, offset)

    def storing(
        self, player: accounts.Player | None = None, *, alone: bool = False
    ) -> AbstractContextManager[Connection]:
        """Returns a transaction under the database's ceiling, whose new rows are charged to the visitor."""
        return self.database.storing(partial(self._spend_bytes, player), alone=alone)

    def charge(self, connection: Connection, size: int, player: accounts.Player | None = None) -> None:
        """Counts bytes that are about to be stored. Refuses past the visitor's limit or the ceiling."""
        self.database.require_room(connection)
        self._spend_bytes(player, size)

    def register(self, name: str, token: str | None = None) -> tuple[str, str]:
        with self.storing() as connection:
            account = accounts.register(connection, name, token)
            # Last, so that trying a name that is taken costs nothing.
            self.rate_limiter.spend(Rate.NAMES_BY_ADDRESS, self.address)
            return account

    def require_token(self, token: str) -> None:
        with self.database.reading() as connection:
            accounts.by_token(connection, token)

    def submit(self, token: str, level_id: str, solution: str) -> Receipt:
        with self.database.reading() as connection:
            player = self._admit(connection, token, Feature.SUBMISSIONS)
            level = catalog.find_level(connection, self.packs, level_id)
            board = (
                "\n".join(level.board) if level else catalog.earlier_board(connection, self.packs, level_id)
            )
        self.rate_limiter.spend(Rate.SOLUTIONS_BY_TOKEN, str(player.id))
        verified = self.verifier.verify(board, solution, player.id)
        if not level or level.publisher:
            return self._submit_published(player, verified)
        with self.storing(player) as connection:
            return submissions.record(connection, player.id, verified, self.arrived or clock.now())

    def publish(self, token: str, level: NewLevel) -> str:
        player = self._admit_publisher(token)
        sent = NewPackLevel(
            level.board, level.solution, names.clean(level.title, "title", names.LONGEST_TITLE)
        )
        title, _, _, proof, _ = self.verifier.run_in_worker(player.id, check_level, sent)
        with self.storing(player, alone=True) as connection:
            publishing.publish_level(
                connection, self.packs, proof, title, accounts.by_token(connection, token)
            )
        return proof.level_id

    def publish_pack(self, token: str, sent: NewPack) -> Publication:
        """Publishes or updates a pack, whole or not at all."""
        player = self._admit_publisher(token)
        pack = self.verifier.run_in_worker(player.id, check_pack, sent)
        plan = self._plan(player, pack)
        with self.storing(player, alone=True) as connection:
            return publishing.publish_pack(connection, pack, accounts.by_token(connection, token), plan)

    def count_start(self, level_id: str) -> None:
        self.rate_limiter.spend(Rate.STARTS_BY_ADDRESS, self.address)
        with self.database.writing() as connection:
            if not (level := catalog.find_current(connection, self.packs, level_id)):
                raise not_found("level")
            if level.publisher:
                feedback.count_start(connection, level.id)

    def withdraw_pack(self, token: str, name: str) -> str:
        """Hides the token's own pack, given its name or its key, and returns its name."""
        with self.database.reading() as connection:
            player = accounts.by_token(connection, token)
            name, is_withdrawn = publishing.own_pack(connection, self.packs, name, player)
        # Only a change holds up other writers, so the rate of publishing bounds this too.
        if not is_withdrawn:
            with self.database.writing(alone=True) as connection:
                listings.set_hidden(connection, name, is_withdrawn=True)
        return name

    def is_secret(self, connection: Connection, level_id: str) -> bool:
        """Whether a level's solutions are shown only to their own players, and it gets no help."""
        return self.hides_solutions or contests.is_secret(connection, level_id)

    def solution(self, solution_id: int, asker: accounts.Player | None) -> tuple[Solution, LevelDetail]:
        """Returns a solution and its level, if the asker may see it. No string leaves by another way."""
        if self.hides_solutions:
            raise RefusedError(403, "hidden", "this leaderboard keeps its solutions secret")
        with self.database.reading(snapshot=True) as connection:
            found = rankings.solution(connection, solution_id)
            level = catalog.level(connection, self.packs, found.level_id)
            if contests.is_secret(connection, level.id) and not (asker and asker.name == found.player):
                raise RefusedError(403, "hidden", "this solution is secret until its contest closes")
        return found, level

    def _submit_published(self, player: accounts.Player, sent: Verified) -> Receipt:
        """Records a solution on the board that its level has now. It may be edited at any moment."""
        arrived = self.arrived or clock.now()
        replayed: dict[str, Verified | None] = {sent.level_id: sent}
        while True:
            with self.storing(player) as connection:
                level = catalog.find_current(connection, self.packs, sent.level_id)
                if not level or level.id in replayed:
                    won = replayed[level.id] if level else sent
                    if level and level.publisher == player.name:
                        proofs.require_better(connection, player.id, won or sent)
                    receipt = submissions.record(connection, player.id, won or sent, arrived)
                    break
            boards = {sent.level_id: (sent.board, "\n".join(level.board))}
            stored = [carrying.Stored(0, sent.level_id, sent.solution)]
            replayed[level.id] = self.verifier.run_in_worker(player.id, carrying.replay, boards, stored)[0]
        if not won:
            cause = "the level has been edited, and this solution does not win the new board"
            raise RefusedError(422, "edited", f"{cause}. It is kept with the old one")
        return receipt

    def _plan(self, player: accounts.Player, pack: CheckedPack) -> edits.Plan:
        """Works out what an update will carry over, while others go on writing."""
        with self.database.reading(snapshot=True) as connection:
            name, change = publishing.change_in(connection, pack, player)
        plan, in_worker = edits.Plan(change), partial(self.verifier.run_in_worker, player.id)
        if change.leaving and change.joining:
            plan.successors = in_worker(carrying.pair, change.leaving, change.joining)
            with self.database.reading(snapshot=True) as connection:
                stored = edits.to_replay(connection, name, plan)
            plan.results = in_worker(carrying.replay, plan.boards, stored)
        return plan

    def _admit_publisher(self, token: str) -> accounts.Player:
        with self.database.reading() as connection:
            player = self._admit(connection, token, Feature.PUBLISHING)
        self.rate_limiter.spend(Rate.PUBLICATIONS_BY_TOKEN, str(player.id))
        self.rate_limiter.spend(Rate.PUBLICATIONS_BY_ADDRESS, self.address)
        return player

    def _admit(self, connection: Connection, token: str, feature: Feature) -> accounts.Player:
        """Returns the token's player, or refuses before any replay what could not be stored after it."""
        player = accounts.by_token(connection, token)
        closed_features.require_open(connection, feature)
        self.charge(connection, 0, player)
        return player

    def _spend_bytes(self, player: accounts.Player | None, size: int) -> None:
        if player:  # first, so that what one name is refused costs its neighbours nothing
            self.rate_limiter.spend(Rate.BYTES_BY_TOKEN, str(player.id), size)
        self.rate_limiter.spend(Rate.BYTES_BY_ADDRESS, self.address, size)


async def leaderboard_of(request: HTTPConnection) -> Leaderboard:
    leaderboard: Leaderboard = request.app.state.leaderboard
    return replace(leaderboard, address=network_of(request.client), arrived=request.scope.get("arrived", ""))


LeaderboardDep = Annotated[Leaderboard, Depends(leaderboard_of)]
