"""The journey on the site. Pages treat it as a pack, though the database knows only its levels."""

from typing import Any, NamedTuple

from sqlalchemy import Connection

from puzzle.engine.solutions.medals import medal_limits
from puzzle.leaderboard.service import Leaderboard
from puzzle.leaderboard.storage import accounts, catalog
from puzzle.library import journey
from puzzle.library.chapters import CHAPTERS, Stop
from puzzle.site.playable import Listing

NAME = "~journey"
"""No pack's name has this first character."""
TITLE, ADDRESS = "the journey", "/journey"


class Journey(NamedTuple):
    """The stops that a server shows, each with the fewest moves that a visitor has ranked there."""

    bests: dict[Stop, int | None]

    @classmethod
    def of(
        cls, connection: Connection, leaderboard: Leaderboard, player: accounts.Player | None
    ) -> "Journey":
        """It is empty on a server that leaves out the bundled packs, or hides solutions."""
        if leaderboard.hides_solutions or not leaderboard.looks:
            return cls({})
        stops = {journey.level_id(stop): stop for stop in journey.STOPS}
        if not stops.keys() <= leaderboard.looks.keys():
            return cls({})
        bests = catalog.bests_among(connection, list(stops), player.id if player else None)
        return cls({stop: bests[level_id] for level_id, stop in stops.items() if level_id in bests})

    def progress(self) -> list[tuple[str, tuple[int, int] | None, int | None]]:
        """Returns the levels as `static/pages/progress.js` takes a pack's."""
        pars = {stop: listing(stop).par for stop in self.bests}
        return [
            (journey.level_id(stop), medal_limits(par) if par else None, self.bests[stop])
            for stop, par in pars.items()
        ]

    def values(self) -> dict[str, Any]:
        """Returns what the map and the home page's card show."""
        chapters = [
            (
                chapter,
                [
                    (journey.level_id(stop), listing(stop).title)
                    for stop in chapter.stops
                    if stop in self.bests
                ],
            )
            for chapter in CHAPTERS
        ]
        pack = {"name": NAME, "title": TITLE, "levels": len(self.bests)}
        return {"pack": pack, "chapters": chapters, "progress": self.progress()}

    def level_values(self, level_id: str) -> dict[str, Any]:
        """Returns what a level's page shows on the journey, or nothing if the level is not on it."""
        stops = list(self.bests)
        if not (stop := next((each for each in stops if journey.level_id(each) == level_id), None)):
            return {}
        index, chapter = stops.index(stop), journey.chapter_of(stop)
        previous, following = (
            f"/levels/{journey.level_id(stops[at])}?pack={NAME}" if 0 <= at < len(stops) else None
            for at in (index - 1, index + 1)
        )
        number = CHAPTERS.index(chapter) + 1
        go_on = (following, "Next level")
        if stop == chapter.stops[-1] or not following:
            go_on = (f"{ADDRESS}#chapter-{number}", "To the map")
        place = {
            "pack": {"name": NAME, "title": TITLE},
            "number": index + 1,
            "chapter": journey.chapter_name(chapter),
            "address": f"{ADDRESS}#chapter-{number}",
            "listing": listing(stop),
        }
        return {"previous": previous, "next": following, "go_on": go_on, "stop": place}


def listing(stop: Stop) -> Listing:
    entry, look = journey.entry_of(stop), journey.chapter_of(stop).look
    par = entry.par.moves if entry.par else None
    return Listing(tuple(entry.board), look, par, entry.title, "", stop.tip or entry.tip)
