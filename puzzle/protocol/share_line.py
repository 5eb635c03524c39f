"""The line that a player shares after winning a daily level. `site/static/core/share-line.js` is its twin."""

from puzzle.engine.solutions.medals import medal_limits


def share_line(server: str, date: str, moves: int, par: int, streak: int) -> str:
    """Returns counts and a link, and no move. Give a `streak` of 0 for a past day."""
    gold, silver = medal_limits(par)
    medal = "★★★" if moves <= gold else "★★" if moves <= silver else "★"
    in_a_row = f", {streak:,} days in a row" if streak > 1 else ""
    return f"Pushback {date} {medal} {moves:,} moves (par {par}){in_a_row} {server}/daily/{date}"
