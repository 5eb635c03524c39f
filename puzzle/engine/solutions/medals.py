"""Medals, which compare a win with par."""

from enum import StrEnum

from puzzle.engine.solutions.score import Score

_SILVER_SHARE = 1.25


class Medal(StrEnum):
    """How a win compares with par."""

    GOLD = "Gold"
    SILVER = "Silver"
    BRONZE = "Bronze"


def medal_limits(par_moves: int) -> tuple[int, int]:
    """Returns the most moves that earn gold, and silver. Any other win earns bronze."""
    return par_moves, int(par_moves * _SILVER_SHARE)


def medal_for(moves: int, par: Score | None, *, is_assisted: bool) -> Medal | None:
    if is_assisted or not par:
        return None
    gold, silver = medal_limits(par.moves)
    if moves <= gold:
        return Medal.GOLD
    return Medal.SILVER if moves <= silver else Medal.BRONZE
