"""Finding how far back a line of play can still be won."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from puzzle.engine.game import Game
from puzzle.engine.move import Move, mark_pushes
from puzzle.engine.rules import may_be_one_way
from puzzle.solver.budget import OutOfBudgetError
from puzzle.solver.solve import Solutions, Solver, without_collector

_FIRST_EFFORT = 2_000


class WinnableRange(NamedTuple):
    """The last move proved winnable and the first proved lost, which is fatal if they are neighbours."""

    last_winnable: int | None
    first_lost: int | None


def find_fatal_move(solver: Solver, moves: Sequence[Move], known: Solutions = ()) -> WinnableRange:
    """Finds where a line stops being winnable, as closely as the budget allows.

    Before a winnable position all are winnable, and after a lost one all are lost, so this bisects.
    """
    level = solver.level
    game = Game.after(level, moves)
    marked = enumerate(mark_pushes(level.player, moves), 1)
    stops = [0, *(number for number, (move, is_push) in marked if is_push or may_be_one_way(level, move))]
    won = -1
    lost = len(stops)
    effort = _FIRST_EFFORT

    def is_decided(index: int) -> bool:
        nonlocal won, lost
        game.seek(stops[index])
        position = search.position_of(game)
        if search.is_settled(position) or (position, effort) not in solver.tried_in_vain:
            with solver.budget.sub_budget(effort):
                if search.path_from(position):
                    won = index
                else:
                    lost = index
                return True
            solver.tried_in_vain.add((position, effort))
        return False

    def bisect_both_edges() -> None:
        """Raises `won` and lowers `lost` as far as this effort allows.

        Positions too hard to decide may lie between the two, so each edge has a bisection of its own,
        which treats an undecided position as lying beyond that edge.
        """
        ceiling = lost
        while won + 1 < (ceiling := min(ceiling, lost)):
            # The latest position comes first: if it can be won, nothing else need be searched.
            middle = ceiling - 1 if ceiling == len(stops) else (won + ceiling) // 2
            if not is_decided(middle):
                ceiling = middle
        floor = ceiling
        while (floor := max(floor, won)) + 1 < lost:
            middle = (floor + lost) // 2
            if not is_decided(middle):
                floor = middle

    with without_collector(), suppress(OutOfBudgetError):
        search = solver.portfolio(known)
        while won + 1 < lost:
            bisect_both_edges()
            effort *= 4
    # Any other walk can be walked back, so a position is winnable up to the move before the next stop.
    ends = [stop - 1 for stop in stops[1:]] + [len(moves)]
    return WinnableRange(ends[won] if won >= 0 else None, stops[lost] if lost < len(stops) else None)
