"""Choosing a pack and a level."""

from collections.abc import Callable, Mapping
from pathlib import Path

from puzzle.app.dialogs.dialog import Dialog
from puzzle.app.input.list_cursor import ListCursor
from puzzle.app.play.navigation import PackLevel
from puzzle.engine.board_text import board_id
from puzzle.engine.errors import PuzzleError
from puzzle.formats.pack import Pack
from puzzle.library.packs import PackSource, library_packs, safe_name
from puzzle.library.solution_store import BestCounts


class LevelBrowser(Dialog):
    """The packs and their levels. Only those in view are checked or drawn, so size hardly matters."""

    closes_by_its_key = True

    def __init__(
        self,
        place: PackLevel,
        best: Mapping[str, BestCounts],
        recent: Mapping[str, str],
        open_place: Callable[[PackLevel], None],
    ) -> None:
        self._best, self._open_place = best, open_place
        files = [PackSource(safe_name(name), Path(path)) for path, name in recent.items()]
        files = [source for source in files if source.can_be_read_again]
        here = place.source.path.absolute()
        self.sources = [place.source if each.path == here else each for each in [*files, *library_packs()]]
        if place.source not in self.sources:
            self.sources.insert(0, place.source)
        self.pack_cursor = ListCursor(len(self.sources))
        self._packs = {place.source: place.pack}
        self._typed_number = ""
        self.choose_pack(self.sources.index(place.source))
        self.cursor.go_to(place.entry.number - 1)

    def choose_pack(self, index: int) -> None:
        self.pack_cursor.go_to(index % len(self.sources))
        source, self.problem = self.sources[self.pack_cursor.index], ""
        try:
            self.pack = self._packs[source] = self._packs.get(source) or source.read_with_solutions()
        except PuzzleError as error:
            self.pack, self.problem = Pack(source.name), str(error)
        self.counts = [self._best.get(board_id(entry.board)) for entry in self.pack.entries]
        self.cursor = ListCursor(len(self.counts), self.counts.index(None) if None in self.counts else 0)

    def key(self, chord: str) -> None:
        if not chord.removeprefix("Shift+").isdigit() and not chord.startswith("Shift"):
            self._typed_number = ""
        if chord == "Enter" and self.pack.entries:
            self.choose(self.cursor.index)
        elif chord in ("Tab", "Shift+Tab"):
            self.choose_pack(self.pack_cursor.index + (1 if chord == "Tab" else -1))
        else:
            self.cursor.key(chord)
            super().key(chord)

    def type(self, text: str) -> None:
        """Goes to the level whose number is being typed."""
        if text.isdecimal() and len(text) < 9:
            is_in_range = int(self._typed_number + text) <= self.cursor.count
            self._typed_number = (self._typed_number + text if is_in_range else text)[-9:]
            self.cursor.go_to(int(self._typed_number) - 1)

    def choose(self, index: int) -> None:
        self.cursor.go_to(index)
        if (entry := self.pack.entries[index]).level:
            self._open_place(PackLevel(self.sources[self.pack_cursor.index], self.pack, entry))
            self.close()
