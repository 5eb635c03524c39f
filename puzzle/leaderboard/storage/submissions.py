"""Recording a verified solution, and bringing the derived tables up to date with it.

Rows are locked in one order (player, level, contest, packs by name), so submissions queue and never deadlock.
The statements are built once, since building them costs more than running them.
"""

import hashlib
from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import (
    Connection,
    Integer,
    Text,
    bindparam,
    delete,
    insert,
    literal,
    select,
    union_all,
    update,
)

from puzzle.engine.limits import MAX_BEATEN_MOVES, MAX_BEATEN_SOLUTIONS
from puzzle.engine.solutions.score import Metric
from puzzle.leaderboard import clock
from puzzle.leaderboard.storage import contest_standings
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
_LOCK_PLAYER = select(players.c.id).where(players.c.id == _PLAYER).with_for_update(key_share=True)
_LOCK_LEVEL = select(levels.c.is_removed).where(levels.c.id == _LEVEL).with_for_update(key_share=True)
_SENT_BEFORE = select(solutions.c.id).where(
    solutions.c.player_id == _PLAYER,
    solutions.c.level_id == _LEVEL,
    solutions.c.digest == bindparam("digest"),
)
_ADD_SOLUTION = insert(solutions)
_BEST_IDS = select(bests.c.solution_id).where(bests.c.player_id == _PLAYER, bests.c.level_id == _LEVEL)
_BEST_ID = _BEST_IDS.where(bests.c.metric == Metric.MOVES.value)
_SHORTEST_FIRST = (
    select(solutions.c.id)
    .where(solutions.c.player_id == _PLAYER, solutions.c.level_id == _LEVEL)
    .order_by(solutions.c.moves, solutions.c.id)
)
_BEATEN = _SHORTEST_FIRST.add_columns(solutions.c.moves).where(
    solutions.c.id.not_in(_BEST_IDS),
    solutions.c.id != _SHORTEST_FIRST.limit(1).correlate(None).scalar_subquery(),  # it dates the standings
    solutions.c.submitted_at >= bindparam("since"),
)
_DATE_BACK = (
    update(solutions)
    .where(solutions.c.id == bindparam("earlier"), solutions.c.submitted_at > bindparam("arrived"))
    .values(submitted_at=bindparam("arrived"))
)
_DROP_SOLUTION = delete(solutions).where(solutions.c.id == bindparam("dropped"))
_KEYS = select(bests.c.metric, bests.c.major, bests.c.minor).where(bests.c.level_id == _LEVEL)
_TO_BEAT = union_all(
    _KEYS.add_columns(literal(True)).where(bests.c.player_id == _PLAYER),
    *(
        select(
            _KEYS.where(bests.c.metric == metric.value)
            .order_by(bests.c.major, bests.c.minor)
            .limit(1)
            .subquery(),
            literal(False),
        )
        for metric in Metric
    ),
)
_ADD_BEST = insert(bests)
_IMPROVE_BEST = update(bests).where(
    bests.c.player_id == _PLAYER, bests.c.level_id == _LEVEL, bests.c.metric == bindparam("of_metric")
)
_COUNT_LEVEL_SOLVER = update(levels).where(levels.c.id == _LEVEL).values(solvers=levels.c.solvers + 1)
_PACKS_OF_LEVEL = select(pack_levels.c.pack).where(pack_levels.c.level_id == _LEVEL)
_CONTEST = select(contests).where(contests.c.pack.in_(_PACKS_OF_LEVEL))
_HAS_STANDING = select(standings).where(standings.c.player_id == _PLAYER, standings.c.pack == packs.c.name)
_LOCK_UNSTARTED_PACKS = (
    select(packs.c.name)
    .where(packs.c.name.in_(_PACKS_OF_LEVEL), ~IS_HIDDEN, ~IS_CONTEST, ~_HAS_STANDING.exists())
    .order_by(packs.c.name)
    .with_for_update(key_share=True)
)
_ADD_STANDING = insert(standings)
_IMPROVE_STANDING = (
    update(standings)
    .where(standings.c.player_id == _PLAYER, standings.c.pack.in_(_PACKS_OF_LEVEL))
    .values(
        solved=standings.c.solved + bindparam("newly_solved"), moves=standings.c.moves + bindparam("change")
    )
)
_COUNT_PACK_SOLVER = (
    update(packs).where(packs.c.name == bindparam("in_pack")).values(solvers=packs.c.solvers + 1)
)


def record(connection: Connection, player_id: int, verified: Verified, arrived: str) -> Receipt:
    """Ranks a solution, and enters it for its level's contest if it arrived before that closed."""
    who = {"player": player_id, "level": verified.level_id}
    # Either may have been removed while the solution was being replayed.
    if connection.scalar(_LOCK_PLAYER, who) is None:
        raise unknown_token()
    if connection.scalar(_LOCK_LEVEL, who):
        raise not_found("level")

    contest = connection.execute(_CONTEST, who).first()
    if contest and contest.opens > clock.now():  # it was added during the replay
        raise not_found("level")
    # Once a contest has closed, what arrived in time is kept for good.
    since = contest.closes if contest and contest.closes <= clock.now() else ""
    receipt = _rank(connection, player_id, verified, arrived, since)
    if contest and arrived < contest.closes:
        contest_standings.update_player(connection, contest.pack, Metric(contest.metric), player_id)
    return receipt


def digest_of(solution: str) -> str:
    return hashlib.sha256(solution.encode()).hexdigest()[:32]


def _rank(connection: Connection, player_id: int, verified: Verified, arrived: str, since: str) -> Receipt:
    """Stores a solution if there is room for it. None that arrived before `since` is dropped."""
    who = {"player": player_id, "level": verified.level_id}
    digest = digest_of(verified.solution)
    if earlier_id := connection.scalar(_SENT_BEFORE, {**who, "digest": digest}):
        if arrived < since:  # a late copy may have been replayed sooner
            connection.execute(_DATE_BACK, {"earlier": earlier_id, "arrived": arrived})
        return Receipt(earlier_id, verified.moves, verified.pushes, dict.fromkeys(Metric, Outcome.NO_BETTER))

    own: dict[str, Key] = {}
    records: dict[str, Key] = {}
    for name, major, minor, is_own in connection.execute(_TO_BEAT, who):
        (own if is_own else records)[name] = major, minor
    keys = {metric: metric.key(verified.moves, verified.pushes) for metric in Metric}
    outcomes = {metric: _outcome(key, own.get(metric), records.get(metric)) for metric, key in keys.items()}
    is_better = set(outcomes.values()) != {Outcome.NO_BETTER}
    droppable = {**who, "since": since}
    may_be_dropped = not is_better and arrived >= since
    if may_be_dropped and _past_the_limits([*connection.execute(_BEATEN, droppable), (0, verified.moves)]):
        return Receipt(
            connection.execute(_BEST_ID, who).scalar_one(), verified.moves, verified.pushes, outcomes
        )

    solution = {
        "player_id": player_id,
        "level_id": verified.level_id,
        "digest": digest,
        "moves": verified.moves,
        "pushes": verified.pushes,
        "submitted_at": arrived,
        "solution": verified.solution,
    }
    added: Any = connection.execute(_ADD_SOLUTION, solution).inserted_primary_key
    solution_id: int = added.id
    for metric, (major, minor) in keys.items():
        best = {"major": major, "minor": minor, "solution_id": solution_id}
        if not own:
            row = {"player_id": player_id, "level_id": verified.level_id, "metric": metric.value}
            connection.execute(_ADD_BEST, {**row, **best})
        elif outcomes[metric] is not Outcome.NO_BETTER:
            connection.execute(_IMPROVE_BEST, {**who, "of_metric": metric.value, **best})

    if not own:
        connection.execute(_COUNT_LEVEL_SOLVER, {"level": verified.level_id})
    change = verified.moves - own[Metric.MOVES][0] if own else verified.moves
    if not own or change < 0:
        _update_standings(connection, player_id, verified.level_id, solution_id, int(not own), change)
    if own and is_better and (dropped := _past_the_limits(connection.execute(_BEATEN, droppable))):
        connection.execute(_DROP_SOLUTION, [{"dropped": each} for each in dropped])
    return Receipt(solution_id, verified.moves, verified.pushes, outcomes)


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


def _update_standings(
    connection: Connection, player_id: int, level_id: str, solution_id: int, newly_solved: int, change: int
) -> None:
    # All packs at once, since any number of published ones may hold the level.
    who = {"player": player_id, "level": level_id}
    totals = {"newly_solved": newly_solved, "change": change, "reached_with": solution_id}
    connection.execute(_IMPROVE_STANDING, {**who, **totals})
    if unstarted := connection.scalars(_LOCK_UNSTARTED_PACKS, who).all():
        first = {"player_id": player_id, "solved": 1, "moves": change, "reached_with": solution_id}
        connection.execute(_ADD_STANDING, [{"pack": pack, **first} for pack in unstarted])
        connection.execute(_COUNT_PACK_SOLVER, [{"in_pack": pack} for pack in unstarted])
