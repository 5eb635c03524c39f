"""Seasons, which add up contests.

Points come from the players whom you beat, and not from the levels, so a contest in which everyone finds the
best solution is worth little, and one that few can solve is worth much to those few.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sqlalchemy import Connection, func, select

from puzzle.engine.wording import printable
from puzzle.leaderboard.storage.contests import NOW
from puzzle.leaderboard.storage.schema import contest_standings, contests, packs, players
from puzzle.protocol.errors import not_found
from puzzle.protocol.shapes import SeasonStanding, SeasonStandings

RULE = (
    "In each closed contest you score a point for solving anything, "
    "and one for every player of the season whom you beat."
)

_Revisions = Sequence[tuple[str, int]]
_Place = tuple[int, int, int]
"""A rank, a player's id and their points."""


@dataclass
class Seasons:
    """Works out seasons' standings, and keeps each until those of its closed contests change."""

    _known: dict[str, tuple[_Revisions, list[_Place]]] = field(default_factory=dict)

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
        revisions = sorted((pack, revision) for pack, revision, is_closed in rows if is_closed)
        known = self._known.get(season)
        if not known or known[0] != revisions:
            known = self._known[season] = revisions, _add_up(connection, [pack for pack, _ in revisions])
        return known[1]


def _add_up(connection: Connection, closed: Sequence[str]) -> list[_Place]:
    """Returns the players by their points. Equal points share a rank."""
    row = contest_standings.c
    # By default a window reaches to the last row that ties, so this counts the player and their equals too.
    unbeaten = func.count().over(partition_by=row.pack, order_by=(row.solved.desc(), row.major, row.minor))
    each = select(row.player_id, unbeaten.label("unbeaten")).where(row.pack.in_(closed)).subquery().c
    totals = connection.execute(
        select(each.player_id, func.count(), func.sum(each.unbeaten)).group_by(each.player_id)
    ).all()
    points = {who: entered * (1 + len(totals)) - int(unbeaten) for who, entered, unbeaten in totals}
    places: list[_Place] = []
    for place, who in enumerate(sorted(points, key=lambda who: (-points[who], who)), 1):
        is_tie = places and places[-1][2] == points[who]
        places.append((places[-1][0] if is_tie else place, who, points[who]))
    return places
