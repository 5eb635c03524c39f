"""How far the player is with each pack."""

from collections.abc import Container, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from puzzle.app.play.packs.navigation import PackLevel
from puzzle.engine.board_text import board_id
from puzzle.engine.errors import PuzzleError
from puzzle.library.file_summaries import noted_summary
from puzzle.library.packs import PackSource, library_packs, safe_name


class PackProgress(NamedTuple):
    """A pack's title and levels, and how many of them are solved."""

    source: PackSource
    title: str
    level_ids: list[str]
    solved: int

    @property
    def is_finished(self) -> bool:
        return 0 < self.solved == len(self.level_ids)


def progress_of_packs(
    place: PackLevel, recent: Mapping[str, str], solved: Container[str]
) -> list[PackProgress]:
    """Lists the recent files and the library. The open pack is always among them."""
    files = [PackSource(safe_name(name), Path(path)) for path, name in recent.items()]
    files = [source for source in files if source.can_be_read_again]
    here = place.source.path.absolute()
    sources = [place.source if each.path == here else each for each in [*files, *library_packs()]]
    if place.source not in sources:
        sources.insert(0, place.source)
    packs = []
    for source in sources:
        title, level_ids = _contents(source, place)
        packs.append(PackProgress(source, title, level_ids, sum(each in solved for each in level_ids)))
    return packs


def total_of(packs: list[PackProgress], solved: Container[str]) -> str:
    """Says how many levels are solved. A board that is in several packs counts once."""
    level_ids = {level_id for pack in packs for level_id in pack.level_ids}
    return f"{sum(each in solved for each in level_ids):,} of {len(level_ids):,} solved in all"


def _contents(source: PackSource, place: PackLevel) -> tuple[str, list[str]]:
    if source == place.source:
        return place.pack.title, [board_id(entry.board) for entry in place.pack.entries]
    summary = None  # choosing a pack that cannot be read says why
    with suppress(PuzzleError):
        if source.bundled_name:
            summary = _bundled_summary(source)
        else:
            summary = source.summary() if source.is_imported else noted_summary(source.path)
    return (summary.title, summary.level_ids.split()) if summary else (source.name, [])


_bundled_summary = cache(PackSource.summary)
