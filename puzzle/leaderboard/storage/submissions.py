"""Recording a verified solution, and bringing the derived tables up to date with it.

Rows are locked in one order (player, level, contest, packs by name), so submissions queue and never deadlock.
The statements are few and are built once, since building and sending them costs more than running them.
"""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, Integer, Row, Text, bindparam, delete, insert, select, true, update

from puzzle.engine.limits import MAX_BEATEN_MOVES, MAX_BEATEN_SOLUTIONS
from puzzle.engine.solutions.score import Metric
from puzzle.leaderboard import clock
from puzzle.leaderboard.storage import best_counts, contest_standings
from puzzle.leaderboard.storage.batch import Batch
from puzzle.leaderboard.storage.catalog import IS_HIDDEN
from puzzle.leaderboard.storage.contests import IS_CONTEST
from puzzle.leaderboard.storage.schema import (
    bests,
    contests,
    levels,
    pack_levels,
    packs,
    players,
    solutions,
    standings,
)
from puzzle.leaderboard.verifier import Verified
from puzzle.protocol.errors import not_found, unknown_token
from puzzle.protocol.shapes import Outcome, Receipt

Key = tuple[int, int]
"""A solution's two counts as `Metric.key` orders them. Lower is better."""

_PLAYER = bindparam("player", type_=Integer)
_LEVEL = bindparam("level", type_=Text)
_PACKS_OF_LEVEL = select(pack_levels.c.pack).where(pack_levels.c.level_id == _LEVEL)
_OWN_SOLUTIONS = select(solutions.c.id).where(
    solutions.c.player_id == _PLAYER, solutions.c.level_id == _LEVEL
)
_IS_OWN_BEST = (bests.c.player_id == _PLAYER) & (bests.c.level_id == _LEVEL)
_HAS_STANDING = select(standings).where(standings.c.player_id == _PLAYER, standings.c.pack == packs.c.name)
_UNSTARTED_PACKS = select(packs.c.name).where(
    packs.c.name.in_(_PACKS_OF_LEVEL), ~IS_HIDDEN, ~IS_CONTEST, ~_HAS_STANDING.exists()
)

_LOCK_PLAYER_AND_LEVEL = (
    select(levels.c.is_removed)
    .join_from(players, levels, true())
    .where(players.c.id == _PLAYER, players.c.ban_reason.is_(None), levels.c.id == _LEVEL)
    .with_for_update(key_share=True)
)


def _select_earlier() -> Any:
    """Returns the query for one row with all that decides what becomes of a solution."""
    query: Any = (
        select(
            *contests.c["pack", "opens", "closes", "metric"],
            _OWN_SOLUTIONS.where(solutions.c.digest == bindparam("digest")).label("copy_id"),
            _UNSTARTED_PACKS.exists().label("starts_a_pack"),
        )
        .outerjoin_from(levels, contests, contests.c.pack.in_(_PACKS_OF_LEVEL))
        .where(levels.c.id == _LEVEL)
    )
    for metric in Metric:
        ranking = select(*bests.c["major", "minor", "solution_id"]).where(
            bests.c.level_id == _LEVEL, bests.c.metric == metric.value
        )
        own = ranking.where(bests.c.player_id == _PLAYER).subquery(f"own_{metric}")
        first = ranking.order_by(bests.c.major, bests.c.minor).limit(1).subquery(f"record_{metric}")
        for best in (own, first):
            query = query.outerjoin(best, true())
            query = query.add_columns(*(each.label(f"{best.name}_{each.name}") for each in best.c))
    return query


_EARLIER = _select_earlier()
_SHORTEST_FIRST = _OWN_SOLUTIONS.order_by(solutions.c.moves, solutions.c.id)
_BEATEN = _SHORTEST_FIRST.add_columns(solutions.c.moves).where(
    solutions.c.id.not_in(select(bests.c.solution_id).where(_IS_OWN_BEST)),
    solutions.c.id != _SHORTEST_FIRST.limit(1).correlate(None).scalar_subquery(),  # it dates the standings
    solutions.c.submitted_at >= bindparam("since"),
)

_ADD_SOLUTION = insert(solutions)
_ARRIVAL = select(solutions.c.submitted_at).where(solutions.c.id == bindparam("earlier"))
_DATE_BACK = (
    update(solutions)
    .where(solutions.c.id == bindparam("earlier"), solutions.c.submitted_at > bindparam("arrived"))
    .values(submitted_at=bindparam("arrived"))
)
_DROP_SOLUTION = delete(solutions).where(solutions.c.id == bindparam("dropped"))

_SOLUTION = bindparam("added", type_=Integer)
_NEW_BESTS = {
    metric: {
        "major": bindparam(f"{metric}_major", type_=Integer),
        "minor": bindparam(f"{metric}_minor", type_=Integer),
        "solution_id": _SOLUTION,
    }
    for metric in Metric
}
_IN_STANDINGS = update(standings).where(
    standings.c.player_id == _PLAYER, standings.c.pack.in_(_PACKS_OF_LEVEL)
)
_ADD_TO_STANDINGS = _IN_STANDINGS.values(
    moves=standings.c.moves + bindparam("change"), reached_with=_SOLUTION
)
_ADD_SOLVER = Batch(
    *(
        insert(bests).values(player_id=_PLAYER, level_id=_LEVEL, metric=metric.value, **best)
        for metric, best in _NEW_BESTS.items()
    ),
    *best_counts.ADD_PLAYER,
    update(levels).where(levels.c.id == _LEVEL).values(solvers=levels.c.solvers + 1),
    _ADD_TO_STANDINGS.values(solved=standings.c.solved + 1),
)
_IMPROVE_BEST = {
    metric: update(bests).where(_IS_OWN_BEST, bests.c.metric == metric.value).values(best)
    for metric, best in _NEW_BESTS.items()
}
_COUNT_BESTS, _UNCOUNT_BESTS = Batch(*best_counts.ADD_PLAYER), Batch(*best_counts.REMOVE_PLAYER)

_LOCK_UNSTARTED_PACKS = _UNSTARTED_PACKS.order_by(packs.c.name).with_for_update(key_share=True)
_ADD_STANDING = insert(standings)
_COUNT_PACK_SOLVER = (
    update(packs).where(packs.c.name == bindparam("in_pack")).values(solvers=packs.c.solvers + 1)
)


def record(connection: Connection, player_id: int, verified: Verified, arrived: str) -> Receipt:
    """Ranks a solution, and enters it for its level's contest if it arrived before that closed."""
    submission = _Submission(connection, player_id, verified, arrived)
    solution_id = submission.store()
    return Receipt(
        solution_id, verified.moves, verified.pushes, submission.outcomes, *submission.enter_for_contest()
    )


def digest_of(solution: str) -> str:
    return hashlib.sha256(solution.encode()).hexdigest()[:32]


class _Submission:
    """A solution, compared with the earlier ones while its player and its level are locked."""

    def __init__(self, connection: Connection, player_id: int, verified: Verified, arrived: str) -> None:
        self._connection, self._player_id = connection, player_id
        self._verified, self._arrived = verified, arrived
        self._who = {"player": player_id, "level": verified.level_id}
        self._digest = digest_of(verified.solution)
        self._earlier = self._lock_and_read()
        closes = self._earlier.closes
        # Once a contest has closed, what arrived in time is kept for good.
        self._kept_before: str = closes if closes and closes <= clock.now() else ""
        self._keys = {metric: metric.key(verified.moves, verified.pushes) for metric in Metric}
        self._own, records = _keys_in(self._earlier, "own"), _keys_in(self._earlier, "record")
        self.outcomes = {
            metric: _outcome(key, self._own.get(metric), records.get(metric))
            for metric, key in self._keys.items()
        }

    def store(self) -> int:
        """Stores it, if it is new and there is room. Returns its id, or else its copy's or the best's."""
        is_kept = self._arrived < self._kept_before
        if copy_id := self._earlier.copy_id:
            if is_kept:  # a late copy may have been replayed sooner
                self._connection.execute(_DATE_BACK, {"earlier": copy_id, "arrived": self._arrived})
            return int(copy_id)

        improved = [metric for metric, outcome in self.outcomes.items() if outcome is not Outcome.NO_BETTER]
        if not (improved or is_kept) and _past_the_limits([*self._beaten(), (0, self._verified.moves)]):
            return int(self._earlier.own_moves_solution_id)

        solution_id = self._insert()
        if not self._own:
            self._add_solver(solution_id)
        elif improved:
            self._improve(solution_id, improved)
        return solution_id

    def enter_for_contest(self) -> tuple[str | None, bool]:
        """Returns the name of the level's contest, if it has one, and whether that had closed."""
        contest = self._earlier
        is_late = bool(contest.pack) and self._arrived >= contest.closes
        if contest.pack and not is_late:
            metric = Metric(contest.metric)
            contest_standings.update_player(self._connection, contest.pack, metric, self._player_id)
        if is_late and contest.copy_id:  # sent again, it counts as it did before
            is_late = self._connection.scalar(_ARRIVAL, {"earlier": contest.copy_id}) >= contest.closes
        return contest.pack, is_late

    def _lock_and_read(self) -> Row[Any]:
        """Refuses if the player or the level was taken down during the replay, or a contest took it."""
        is_removed = self._connection.scalar(_LOCK_PLAYER_AND_LEVEL, self._who)
        if is_removed is None:  # a level's row is never deleted
            raise unknown_token()
        # A statement of its own, to see what the locks' last holders wrote.
        earlier = self._connection.execute(_EARLIER, {**self._who, "digest": self._digest}).one()
        if is_removed or (earlier.pack and earlier.opens > clock.now()):
            raise not_found("level")
        return earlier

    def _beaten(self) -> Sequence[Row[Any]]:
        return self._connection.execute(_BEATEN, {**self._who, "since": self._kept_before}).all()

    def _insert(self) -> int:
        row = {
            "player_id": self._player_id,
            "level_id": self._verified.level_id,
            "digest": self._digest,
            "moves": self._verified.moves,
            "pushes": self._verified.pushes,
            "submitted_at": self._arrived,
            "solution": self._verified.solution,
        }
        added: Any = self._connection.execute(_ADD_SOLUTION, row).inserted_primary_key
        return int(added.id)

    def _add_solver(self, solution_id: int) -> None:
        connection, moves = self._connection, self._verified.moves
        _ADD_SOLVER.run(connection, {**self._values(self._keys), "added": solution_id, "change": moves})
        if self._earlier.starts_a_pack:
            # All at once, since any number of published packs may hold the level.
            unstarted = connection.scalars(_LOCK_UNSTARTED_PACKS, self._who).all()
            first = {"player_id": self._player_id, "solved": 1, "moves": moves, "reached_with": solution_id}
            connection.execute(_ADD_STANDING, [{"pack": pack, **first} for pack in unstarted])
            connection.execute(_COUNT_PACK_SOLVER, [{"in_pack": pack} for pack in unstarted])

    def _improve(self, solution_id: int, improved: Sequence[Metric]) -> None:
        connection = self._connection
        values = self._values(self._own | {metric: self._keys[metric] for metric in improved})
        for metric in improved:
            connection.execute(_IMPROVE_BEST[metric], {**values, "added": solution_id})
        _UNCOUNT_BESTS.run(connection, self._values(self._own))
        _COUNT_BESTS.run(connection, values)
        if (change := self._verified.moves - self._own[Metric.MOVES][0]) < 0:
            connection.execute(_ADD_TO_STANDINGS, {**self._who, "added": solution_id, "change": change})
        if dropped := _past_the_limits(self._beaten()):
            connection.execute(_DROP_SOLUTION, [{"dropped": each} for each in dropped])

    def _values(self, keys: Mapping[Metric, Key]) -> dict[str, object]:
        values = dict(self._who)
        for metric, (major, minor) in keys.items():
            values |= {f"{metric}_major": major, f"{metric}_minor": minor}
        return values


def _keys_in(earlier: Row[Any], whose: str) -> dict[Metric, Key]:
    row = earlier._mapping
    keys = {metric: (row[f"{whose}_{metric}_major"], row[f"{whose}_{metric}_minor"]) for metric in Metric}
    return {metric: key for metric, key in keys.items() if None not in key}


def _outcome(submitted: Key, own_best: Key | None, record: Key | None) -> Outcome:
    """Compares counts. Between equals, the earlier submission stays ahead."""
    if record is None or submitted < record:
        return Outcome.RECORD
    if own_best is None or submitted < own_best:
        return Outcome.PERSONAL_BEST
    return Outcome.NO_BETTER


def _past_the_limits(beaten: Iterable[Sequence[int]]) -> list[int]:
    """Returns the ids that there is no room for, given the id and moves of a player's beaten solutions."""
    total, ids = 0, []
    for count, (solution_id, moves) in enumerate(beaten, 1):
        total += moves
        if count > MAX_BEATEN_SOLUTIONS or total > MAX_BEATEN_MOVES:
            ids.append(solution_id)
    return ids
