"""The map: choosing a level of the journey, and celebrating the end of a chapter."""

from collections.abc import Mapping, Sequence

from puzzle.app.dialogs.dialog import Dialog
from puzzle.app.play.packs.library import GameScreen
from puzzle.app.play.packs.navigation import PackLevel
from puzzle.app.services import Services
from puzzle.engine.solutions.medals import Medal, medal_for
from puzzle.library import journey
from puzzle.library.chapters import CHAPTERS, Chapter, Stop
from puzzle.library.journey import STOPS
from puzzle.player.solution_store import BestCounts

NOT_OPEN = "That level is not open yet. Solve one of the three before it."


class JourneyProgress:
    """Which stops are solved and open, and their medals."""

    def __init__(self, solved: Mapping[str, BestCounts]) -> None:
        ids = {stop: journey.level_id(stop) for stop in STOPS}
        self.bests = {stop: solved[level_id] for stop, level_id in ids.items() if level_id in solved}
        self.open = {*STOPS[: journey.reach(stop in self.bests for stop in STOPS)], *self.bests}

    def medal(self, stop: Stop) -> Medal | None:
        if not (best := self.bests.get(stop)):
            return None
        return medal_for(best.moves, journey.entry_of(stop).par, is_assisted=best.is_assisted)

    def count(self, stops: Sequence[Stop]) -> int:
        return sum(stop in self.bests for stop in stops)

    def next_from(self, start: Stop) -> Stop:
        """Returns the first stop from this one on that is open and unsolved, or else the first of all."""
        stops = [*STOPS[STOPS.index(start) :], *STOPS]
        return next((stop for stop in stops if stop in self.open and stop not in self.bests), start)


class JourneyMap(Dialog):
    """Shows one chapter at a time, with one stop chosen. A chapter just `finished` is celebrated first."""

    fills_window = closes_by_its_key = True

    def __init__(self, screen: GameScreen, services: Services, finished: Chapter | None = None) -> None:
        self._screen, self._services, self.finished = screen, services, finished
        self.progress = JourneyProgress(screen.solved)
        here = screen.place.stop
        is_to_do = here and not screen.open_level.win
        self.chosen = here if here and is_to_do else self.progress.next_from(here or STOPS[0])

    @property
    def chapter(self) -> Chapter:
        return self.finished or journey.chapter_of(self.chosen)

    def choose(self, stop: Stop) -> None:
        self.chosen, self.finished = stop, None

    def choose_chapter(self, chapter: Chapter) -> None:
        stop = self.progress.next_from(chapter.stops[0])
        self.choose(stop if stop in chapter.stops else chapter.stops[0])

    def turn(self, step: int) -> None:
        """Goes to the next chapter, or with -1 to the one before."""
        if 0 <= (index := CHAPTERS.index(self.chapter) + step) < len(CHAPTERS):
            self.choose_chapter(CHAPTERS[index])

    def go_on(self) -> None:
        """Ends a celebration, or else plays the chosen stop."""
        if self.finished:
            self.choose(self.chosen)
        else:
            self.play(self.chosen)

    def play(self, stop: Stop) -> None:
        self.choose(stop)
        if stop in self.progress.open:
            self._screen.open(PackLevel.on_journey(stop))
            self._services.notices.clear()
            self._services.dialogs.close_all()
        else:
            self._services.notices.warn(NOT_OPEN)

    def key(self, chord: str) -> None:
        if chord in ("Enter", "Space"):
            self.go_on()
        elif chord in ("Left", "Right"):
            stop = journey.neighbour(self.chosen, 1 if chord == "Right" else -1)
            self.choose(self.chosen if self.finished or not stop else stop)
        elif chord in ("Down", "PgDn", "Tab"):
            self.turn(1)
        elif chord in ("Up", "PgUp", "Shift+Tab"):
            self.turn(-1)
        elif chord == "L":
            self._screen.open_browser()
        else:
            super().key(chord)
