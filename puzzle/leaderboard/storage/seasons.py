"""Seasons, which add up contests.

Points come from the players whom you beat, and not from the levels, so a contest in which everyone finds the
best solution is worth little, and one that few can solve is worth much to those few.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from sqlalchemy import Connection, bindparam, func, select

from puzzle.engine.wording import printable
from puzzle.leaderboard.storage.contests import NOW
from puzzle.leaderboard.storage.schema import contest_standings, contests, packs, players
from puzzle.protocol.errors import not_found
from puzzle.protocol.shapes import SeasonStanding, SeasonStandings

RULE = (
    "In each closed contest you score a point for solving anything, "
    "and one for every player of the season whom you beat."
)

_Revisions = frozenset[tuple[str, int]]
_Place = tuple[int, int, int]
"""A rank, a player's id and their points."""

_row = contest_standings.c
# By default a window reaches to the last row that ties, so this counts the player and their equals too.
_UNBEATEN = select(
    _row.player_id, func.count().over(order_by=(_row.solved.desc(), _row.major, _row.minor))
).where(_row.pack == bindparam("pack"))


@dataclass(frozen=True)
class _Totals:
    """Some contests added up: how many each player entered, and how many players they did not beat there."""

    contests: _Revisions = frozenset()
    entered: Counter[int] = field(default_factory=Counter)
    unbeaten: Counter[int] = field(default_factory=Counter)
    places: list[_Place] = field(default_factory=list)


@dataclass
class Seasons:
    """Works out seasons' standings, and keeps them. When a contest closes, only that one is read."""

    _known: dict[str, _Totals] = field(default_factory=dict)

    def standings(self, connection: Connection, season: str, limit: int, offset: int) -> SeasonStandings:
        """Returns one page. `connection` must be a snapshot."""
        places = self._places(connection, printable(season))
        page = places[offset : offset + limit]
        named = select(players.c.id, players.c.name).where(players.c.id.in_([each[1] for each in page]))
        names = dict(connection.execute(named).all())
        return SeasonStandings(len(places), [SeasonStanding(rank, names[who], n) for rank, who, n in page])

    def _places(self, connection: Connection, season: str) -> list[_Place]:
        query = select(contests.c.pack, contests.c.revision, contests.c.closes <= NOW).join(packs)
        rows = connection.execute(query.where(contests.c.season == season, ~packs.c.is_removed)).all()
        if not rows:
            raise not_found("season")
        closed = frozenset((pack, revision) for pack, revision, is_closed in rows if is_closed)
        totals = self._known.get(season)
        if not totals or totals.contests != closed:
            kept = totals if totals and totals.contests < closed else _Totals()
            totals = self._known[season] = _add_up(connection, kept, closed)
        return totals.places


def _add_up(connection: Connection, earlier: _Totals, closed: _Revisions) -> _Totals:
    """Adds the contests that `earlier` lacks. Each has its own statement, so that none takes long."""
    entered, unbeaten = earlier.entered.copy(), earlier.unbeaten.copy()
    for pack, _ in closed - earlier.contests:
        for who, count in connection.execute(_UNBEATEN, {"pack": pack}).all():
            entered[who] += 1
            unbeaten[who] += count
    points = {who: count * (1 + len(entered)) - unbeaten[who] for who, count in entered.items()}
    return _Totals(closed, entered, unbeaten, _in_order(points))


def _in_order(points: Mapping[int, int]) -> list[_Place]:
    """Returns the players by their points. Equal points share a rank."""
    places: list[_Place] = []
    for place, who in enumerate(sorted(points, key=lambda who: (-points[who], who)), 1):
        is_tie = places and places[-1][2] == points[who]
        places.append((places[-1][0] if is_tie else place, who, points[who]))
    return places
