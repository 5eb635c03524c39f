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
from puzzle.library.packs import PackSource, bundled_packs, find_pack, library_packs


class PackLevel(NamedTuple):
    """A level, with the pack that it is in."""

    source: PackSource
    pack: Pack
    entry: Entry

    @property
    def level(self) -> Level:
        if self.entry.level is None:
            raise LevelError(f"level {self.entry.number} is not playable: {'; '.join(self.entry.problems)}")
        return self.entry.level

    def neighbour(self, step: int) -> PackLevel | None:
        """The nearest playable level that way. The bundled packs run on into each other."""
        entries = self.pack.entries
        indexes = range(self.entry.number - 1 + step, len(entries) if step > 0 else -1, step)
        nearest = next((entries[index] for index in indexes if entries[index].level), None)
        return self._replace(entry=nearest) if nearest else _in_adjoining_pack(self.source, step)

    def as_stored(self) -> dict[str, str]:
        pack = self.source.name if self.source in library_packs() else str(self.source.path.absolute())
        stored = {"pack": pack, "level": self.level.id, "number": str(self.entry.number)}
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


def last_pack(stored: dict[str, str]) -> tuple[PackSource, Pack]:
    """Returns the pack played last, or if that is gone, the first bundled one."""
    with suppress(PuzzleError, KeyError):
        source = next((each for each in library_packs() if each.name == stored["pack"]), None)
        source = source or find_pack(stored["pack"], stored.get("encoding"))
        pack = source.read_with_solutions() if source.can_be_read_again else Pack()
        if any(entry.level for entry in pack.entries):
            return source, pack
    return bundled_packs()[0], bundled_packs()[0].read_with_solutions()
