"""Carrying a level's solutions, starts and address over to the board that its publisher has edited it into.

Only a level's owner can, and only on to another board that they own. A solution moves, and so keeps its id,
which settles ties. It is copied instead if another pack still needs it, or if it now wins sooner.
"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, Select, bindparam, insert, select, update

from puzzle.engine.limits import MAX_CARRIED_MOVES, MAX_CARRIED_SOLUTIONS
from puzzle.engine.wording import counted, excerpt
from puzzle.leaderboard import carrying
from puzzle.leaderboard.carrying import Stored, Version
from puzzle.leaderboard.publication import CheckedPack
from puzzle.leaderboard.storage import listings, rebuild, submissions
from puzzle.leaderboard.storage.accounts import not_banned
from puzzle.leaderboard.storage.catalog import COMMUNITY
from puzzle.leaderboard.storage.schema import bests, levels, pack_levels, solutions
from puzzle.leaderboard.verifier import Verified
from puzzle.protocol.errors import RefusedError

_MOST_LATE_SOLUTIONS, _MOST_LATE_MOVES = 100, 20_000  # they are replayed while other writers wait
_MOST_TITLES = 2  # a client shows 300 characters of a refusal

_LISTINGS = select(pack_levels.c.pack).where(
    pack_levels.c.level_id == levels.c.id, pack_levels.c.pack != COMMUNITY
)
_IS_OPERATORS = _LISTINGS.where(pack_levels.c.since.is_(None)).exists()
_IS_HELD = levels.c.since.is_not(None) | _LISTINGS.where(pack_levels.c.pack != bindparam("in_pack")).exists()
"""Holds for a board that is published alone, or is in another pack than the one being updated."""

IS_UNCLAIMED = levels.c.owner_id.is_(None) & (levels.c.solvers == 0) & ~_IS_HELD
"""Holds for a stored board that belongs to whoever publishes it."""


class Change(NamedTuple):
    """The publisher's own boards that an update takes out and puts in, and others that no pack will hold."""

    leaving: list[Version]
    joining: list[Version]
    abandoned: list[Version]


@dataclass
class Plan:
    """What an update will carry over, worked out before its transaction. Levels are given by their ids."""

    change: Change
    successors: dict[str, str] = field(default_factory=dict)
    boards: dict[str, tuple[str, str]] = field(default_factory=dict)
    results: dict[int, Verified | None] = field(default_factory=dict)
    past_the_limit: set[int] = field(default_factory=set)

    def confirm(self, change: Change) -> None:
        """Takes the change as it is in the transaction. Refuses if the plan no longer fits it."""
        joining = {each.level_id for each in change.joining}
        if change.leaving != self.change.leaving or not joining.issuperset(self.successors.values()):
            raise _overtaken()
        self.change = change


def change_of(connection: Connection, name: str, pack: CheckedPack, publisher_id: int) -> Change:
    """Compares the stored pack of this name with its new version."""
    before = {each.level_id: each for each in listings.of_pack(connection, name)}
    after = {each.proof.level_id: (number, each) for number, each in enumerate(pack.levels, 1)}
    facts = select(
        *levels.c["id", "board", "is_removed"],
        ((levels.c.owner_id == publisher_id) & ~_IS_OPERATORS).label("is_own"),
        _IS_HELD.label("is_held"),
        IS_UNCLAIMED.label("is_unclaimed"),
    ).where(levels.c.id.in_(before.keys() ^ after.keys()))
    known = {row.id: row for row in connection.execute(facts, {"in_pack": name})}
    change = Change([], [], [])
    for level_id, listing in before.items():
        if (row := known.get(level_id)) and not row.is_removed and (row.is_own or not row.is_held):
            version = Version(level_id, row.board, listing.title, listing.number)
            (change.leaving if row.is_own else change.abandoned).append(version)
    for level_id, (number, level) in after.items():
        if level_id not in before and (not (row := known.get(level_id)) or row.is_own or row.is_unclaimed):
            change.joining.append(Version(level_id, level.proof.board, level.title, number))
    return change


def to_replay(connection: Connection, name: str, plan: Plan) -> list[Stored]:
    """Fills in the plan's boards, and returns as many of their solutions as the limits allow, ranked first.

    What an earlier edit left behind gets another chance.
    """
    new_boards = {each.level_id: each.board for each in plan.change.joining}
    is_edited = levels.c.id.in_(plan.successors)
    is_earlier = levels.c.successor_id.in_(plan.successors) & ~_IS_HELD & ~_LISTINGS.exists()
    sources = select(*levels.c["id", "board", "successor_id"]).where(
        is_edited | is_earlier, ~levels.c.is_removed, levels.c.id.not_in(new_boards)
    )
    for row in connection.execute(sources, {"in_pack": name}):
        new_id = plan.successors.get(row.id) or plan.successors[row.successor_id]
        plan.boards[row.id] = row.board, new_boards[new_id]
    is_ranked = solutions.c.id.in_(select(bests.c.solution_id).where(bests.c.level_id.in_(plan.successors)))
    every = select(*solutions.c["id", "moves"]).where(solutions.c.level_id.in_(plan.boards))
    chosen: list[int] = []
    room = MAX_CARRIED_MOVES
    for solution_id, moves in connection.execute(every.order_by(~is_ranked, *solutions.c["moves", "id"])):
        if moves <= room and len(chosen) < MAX_CARRIED_SOLUTIONS:
            chosen.append(solution_id)
            room -= moves
        else:
            plan.past_the_limit.add(solution_id)
    return _stored(connection, chosen)


def carry(
    connection: Connection, name: str, plan: Plan, publisher_id: int, may_leave_behind: bool
) -> tuple[int, int]:
    """Carries out a plan, before the pack's list is replaced.

    Returns how many of other players' solutions carry over, and how many are left behind.
    """
    gone = {each.level_id: each.title for each in (*plan.change.leaving, *plan.change.abandoned)}
    held = set(
        connection.scalars(select(levels.c.id).where(levels.c.id.in_(gone), _IS_HELD), {"in_pack": name})
    )
    ids = {*plan.boards, *(gone.keys() - held)}
    facts: Select[Any] = select(
        *solutions.c["id", "level_id", "player_id", "moves", "submitted_at"],
        not_banned(solutions.c.player_id).label("is_shown"),
    )
    rows = connection.execute(facts.where(solutions.c.level_id.in_(ids)).order_by(solutions.c.id)).all()
    _replay_late_ones(connection, plan, rows)
    winning = [(row, won) for row in rows if (won := plan.results.get(row.id))]
    of_others = [row for row in rows if row.player_id != publisher_id and row.is_shown]
    carried = sum(bool(plan.results.get(row.id)) for row in of_others)
    left = [row for row in of_others if row.level_id in gone and not plan.results.get(row.id)]
    if left and not may_leave_behind:
        raise _would_leave_behind(left, carried, gone, plan)
    for old_id, new_id in plan.successors.items():
        _hand_on(connection, old_id, new_id)
    if winning:
        _store(connection, winning, held)
        _rebuild(connection, name, {*plan.boards, *plan.successors.values()} - held)
    return carried, len(left)


def _overtaken() -> RefusedError:
    message = "the pack or its solutions changed while this update was being checked: try again"
    return RefusedError(429, "busy", message, retry_after=3)


def _stored(connection: Connection, ids: Collection[int]) -> list[Stored]:
    # Written into the statement, since SQLite before 3.32 takes only 999 values.
    is_meant = solutions.c.id.in_(bindparam("ids", list(ids), expanding=True, literal_execute=True))
    query = select(*solutions.c["id", "level_id", "solution"]).where(is_meant)
    return [Stored(*row) for row in connection.execute(query)]


def _replay_late_ones(connection: Connection, plan: Plan, rows: Sequence[Row[Any]]) -> None:
    """Adds to the plan the solutions that arrived while the worker replayed the others."""
    seen = plan.results.keys() | plan.past_the_limit
    late = [row for row in rows if row.level_id in plan.boards and row.id not in seen]
    if len(late) > _MOST_LATE_SOLUTIONS or sum(row.moves for row in late) > _MOST_LATE_MOVES:
        raise _overtaken()
    boards = {row.level_id: plan.boards[row.level_id] for row in late}
    plan.results |= carrying.replay(boards, _stored(connection, [row.id for row in late]))


def _would_leave_behind(
    left: Sequence[Row[Any]], carried: int, titles: Mapping[str, str], plan: Plan
) -> RefusedError:
    parts = [
        f'{count:,} on "{excerpt(titles[level_id], 24)}"'
        + ("" if level_id in plan.successors else ", which is removed or replaced")
        for level_id, count in Counter(row.level_id for row in left).most_common()
    ]
    if len(parts) > _MOST_TITLES:
        parts[_MOST_TITLES:] = [f"others on {counted(len(parts) - _MOST_TITLES, 'more level')}"]
    message = (
        f"{counted(len(left), 'solution')} will not carry over ({'; '.join(parts)}), and {carried:,} will"
    )
    if untried := sum(row.id in plan.past_the_limit for row in left):
        message += f". One update cannot replay {untried:,} of them: edit fewer levels at once"
    return RefusedError(409, "leaves_solutions", message)


def _hand_on(connection: Connection, old_id: str, new_id: str) -> None:
    """Gives the new board the old one's starts, and the addresses of all its earlier versions."""
    old, new = (connection.execute(select(levels).where(levels.c.id == id)).one() for id in (old_id, new_id))
    is_earlier = (levels.c.id == old_id) | (levels.c.successor_id == old_id)
    connection.execute(update(levels).where(is_earlier).values(successor_id=new_id))
    # Not their sum, since a board that returns has given its starts to the one that it now replaces.
    starts = max(old.starts, old.solvers, new.starts)
    inherited = {"starts": starts, "original_id": old.original_id or old_id, "successor_id": None}
    connection.execute(update(levels).where(levels.c.id == new_id).values(inherited))


def _store(
    connection: Connection, winning: Sequence[tuple[Row[Any], Verified]], held: Collection[str]
) -> None:
    there = select(*solutions.c["player_id", "level_id", "digest"]).where(
        solutions.c.level_id.in_({won.level_id for _, won in winning})
    )
    present = set(map(tuple, connection.execute(there)))
    moved, copied = [], []
    for row, won in winning:
        digest = submissions.digest_of(won.solution)
        if (row.player_id, won.level_id, digest) in present:
            continue
        present.add((row.player_id, won.level_id, digest))
        counts = {"moves": won.moves, "pushes": won.pushes}
        values = {"level_id": won.level_id, "digest": digest, "solution": won.solution, **counts}
        if row.level_id in held or won.moves < row.moves:
            copied.append({**values, "player_id": row.player_id, "submitted_at": row.submitted_at})
        else:
            moved.append({**values, "moved": row.id})
    if moved:
        connection.execute(update(solutions).where(solutions.c.id == bindparam("moved")), moved)
    if copied:
        connection.execute(insert(solutions), copied)


def _rebuild(connection: Connection, name: str, level_ids: Collection[str]) -> None:
    """Ranks these levels afresh, also in any other pack that lists one. The caller sees to this pack."""
    rebuild.rebuild_levels(connection, level_ids)
    holders = select(pack_levels.c.pack).where(
        pack_levels.c.level_id.in_(level_ids), pack_levels.c.pack != name
    )
    for pack in connection.scalars(holders.distinct()).all():
        rebuild.rebuild_solvers_standings(connection, pack, level_ids)
