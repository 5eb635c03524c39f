"""The journey: one path through the best bundled levels, which opens as they are solved."""

from collections.abc import Iterable
from functools import cache

from puzzle.engine.board_text import board_id
from puzzle.formats.pack import Entry, Pack
from puzzle.library.chapters import CHAPTERS, Chapter, Stop
from puzzle.library.packs import bundled_source

STOPS = [stop for chapter in CHAPTERS for stop in chapter.stops]
_OPEN_AHEAD = 3


def stop_at(pack: str, number: int) -> Stop | None:
    return next((stop for stop in STOPS if (stop.pack, stop.number) == (pack, number)), None)


def neighbour(stop: Stop, step: int) -> Stop | None:
    index = STOPS.index(stop) + step
    return STOPS[index] if 0 <= index < len(STOPS) else None


def chapter_of(stop: Stop) -> Chapter:
    return next(chapter for chapter in CHAPTERS if stop in chapter.stops)


def chapter_name(chapter: Chapter) -> str:
    return f"Chapter {CHAPTERS.index(chapter) + 1}: {chapter.title}"


@cache
def pack_of(name: str) -> Pack:
    return bundled_source(name).read_with_solutions()


def entry_of(stop: Stop) -> Entry:
    return pack_of(stop.pack).entries[stop.number - 1]


@cache
def level_id(stop: Stop) -> str:
    return board_id(entry_of(stop).board)


def reach(solved: Iterable[bool]) -> int:
    """Returns how many stops are open, given whether each is solved. A solved one is open wherever it is.

    They open up to the first three in a row that are unsolved. `static/pages/progress.js` has the same rule.
    """
    count = unsolved = 0
    for is_solved in solved:
        count, unsolved = count + 1, 0 if is_solved else unsolved + 1
        if unsolved == _OPEN_AHEAD:
            break
    return count
