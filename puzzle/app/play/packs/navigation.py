"""Where in which pack the player is, and where to start."""

from __future__ import annotations

from collections.abc import Collection
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from puzzle.engine.board_text import board_id
from puzzle.engine.errors import LevelError, PuzzleError
from puzzle.engine.level import Level
from puzzle.formats.pack import Entry, Pack
from puzzle.library import journey
from puzzle.library.chapters import Stop
from puzzle.library.packs import PackSource, bundled_packs, bundled_source, find_pack, library_packs


class PackLevel(NamedTuple):
    """A level, with the pack that it is in. It has a `stop` while the player follows the journey."""

    source: PackSource
    pack: Pack
    entry: Entry
    stop: Stop | None = None

    @classmethod
    def on_journey(cls, stop: Stop) -> PackLevel:
        return cls(bundled_source(stop.pack), journey.pack_of(stop.pack), journey.entry_of(stop), stop)

    @property
    def look(self) -> str:
        return journey.chapter_of(self.stop).look if self.stop else self.source.bundled_name

    @property
    def tip(self) -> str:
        return (self.stop and self.stop.tip) or self.entry.tip

    @property
    def ends_chapter(self) -> bool:
        return self.stop is not None and self.stop == journey.chapter_of(self.stop).stops[-1]

    @property
    def group(self) -> list[Entry]:
        """The levels that are finished together: its chapter's, or else its pack's."""
        if self.stop:
            return list(map(journey.entry_of, journey.chapter_of(self.stop).stops))
        return self.pack.entries

    @property
    def level(self) -> Level:
        if self.entry.level is None:
            raise LevelError(f"level {self.entry.number} is not playable: {'; '.join(self.entry.problems)}")
        return self.entry.level

    def neighbour(self, step: int) -> PackLevel | None:
        """The nearest playable level that way. The bundled packs run on into each other."""
        if self.stop:
            stop = journey.neighbour(self.stop, step)
            return self.on_journey(stop) if stop else None
        entries = self.pack.entries
        indexes = range(self.entry.number - 1 + step, len(entries) if step > 0 else -1, step)
        nearest = next((entries[index] for index in indexes if entries[index].level), None)
        return self._replace(entry=nearest) if nearest else _in_adjoining_pack(self.source, step)

    def as_stored(self) -> dict[str, str]:
        pack = self.source.name if self.source in library_packs() else str(self.source.path.absolute())
        stored = {"pack": pack, "level": self.level.id, "number": str(self.entry.number)}
        stored |= {"journey": "yes"} if self.stop else {}
        return stored | {"encoding": self.source.encoding} if self.source.encoding else stored


@lru_cache(maxsize=2)
def _in_adjoining_pack(source: PackSource, step: int) -> PackLevel | None:
    if not (adjoining := dict(pairwise(bundled_packs()[::step])).get(source)):
        return None
    pack = adjoining.read_with_solutions()
    return PackLevel(adjoining, pack, pack.entries[::step][0])


def start_of(source: PackSource, pack: Pack, stored: dict[str, str], solved: Collection[str]) -> PackLevel:
    """The level that the player left off at, or else the first unsolved one, or else the first."""
    ids = [(entry, board_id(entry.board)) for entry in pack.entries]
    candidates = [entry for entry, level_id in ids if level_id == stored.get("level")]
    candidates.sort(key=lambda entry: str(entry.number) != stored.get("number"))  # a board may be repeated
    candidates += [entry for entry, level_id in ids if level_id not in solved] + pack.entries
    return PackLevel(source, pack, next((entry for entry in candidates if entry.level), pack.entries[0]))


def last_place(stored: dict[str, str], solved: Collection[str]) -> PackLevel:
    """Returns the level played last, or if that is gone, the journey's first that is unsolved."""
    with suppress(PuzzleError, KeyError):
        source = next((each for each in library_packs() if each.name == stored["pack"]), None)
        source = source or find_pack(stored["pack"], stored.get("encoding"))
        pack = source.read_with_solutions() if source.can_be_read_again else Pack()
        if any(entry.level for entry in pack.entries):
            place = start_of(source, pack, stored, solved)
            stop = journey.stop_at(source.bundled_name, place.entry.number)
            return place._replace(stop=stop if "journey" in stored else None)
    unsolved = (stop for stop in journey.STOPS if journey.level_id(stop) not in solved)
    return PackLevel.on_journey(next(unsolved, journey.STOPS[0]))
