"""Choosing a pack and a level."""

from functools import partial

from puzzle.app.dialogs.dialog import Dialog
from puzzle.app.input.list_cursor import ListCursor
from puzzle.app.input.text_box import TextBox
from puzzle.app.play.packs.library import GameScreen, PlayerLibrary
from puzzle.app.play.packs.navigation import PackLevel
from puzzle.app.play.packs.pack_progress import PackProgress, total_of
from puzzle.app.services import Services
from puzzle.engine.board_text import board_id
from puzzle.engine.errors import PuzzleError
from puzzle.formats.pack import Entry, Pack
from puzzle.library.packs import PackSource
from puzzle.player.solution_store import BestCounts

_MOST_LEVELS_TO_READ = 1000


class LevelBrowser(Dialog):
    """The packs and their levels. Only the levels in view are checked or drawn, so size hardly matters."""

    has_text_box = True

    def __init__(self, screen: GameScreen, library: PlayerLibrary, services: Services) -> None:
        self._screen, self.library = screen, library
        self._services, self._warn = services, services.notices.warn
        self.search = TextBox()
        self.pack_cursor = ListCursor(0)
        self._typed_number = ""
        self._read_library(screen.place.source)
        self.cursor.go_to(screen.place.entry.number - 1)

    @property
    def chosen(self) -> PackProgress | None:
        return self.packs[self.pack_cursor.index] if self.packs else None

    def best_of(self, entry: Entry) -> BestCounts | None:
        return self._screen.solved.get(board_id(entry.board))

    def is_started(self, entry: Entry) -> bool:
        return board_id(entry.board) in self._started

    def choose_pack(self, index: int) -> None:
        self.pack_cursor.go_to(index % max(1, len(self.packs)))
        listed = self.chosen
        if listed and listed.source not in self._contents:
            self._show(Pack(listed.title), "Choose it again to read it.")
            self._services.wait_for(
                f"Opening {listed.title}", partial(_contents_of, listed), partial(self._keep, listed)
            )
        else:
            self._show(*(self._contents[listed.source] if listed else (Pack(), "Nothing matches.")))

    def _keep(self, listed: PackProgress, contents: tuple[Pack, str]) -> None:
        self._contents[listed.source] = contents
        self._show(*contents)

    def _show(self, pack: Pack, problem: str) -> None:
        self.pack, self.problem = pack, problem
        self.entries = self._matching_levels(self.pack)
        unsolved = (index for index, entry in enumerate(self.entries) if not self.best_of(entry))
        self.cursor = ListCursor(len(self.entries), next(unsolved, 0))

    def choose(self, index: int) -> None:
        self.cursor.go_to(index)
        if self.chosen:
            with self._services.notices.showing_errors("Cannot play that"):
                self._screen.open(PackLevel(self.chosen.source, self.pack, self.entries[index]))
                self._services.dialogs.close_all()

    @property
    def can_rename(self) -> bool:
        return bool(self.chosen and self.chosen.source.is_imported)

    @property
    def can_remove(self) -> bool:
        return bool(self.chosen and not self.chosen.source.bundled_name)

    @property
    def can_clear(self) -> bool:
        return bool(
            self.chosen and (self.chosen.solved or not self._started.isdisjoint(self.chosen.level_ids))
        )

    def ask_to_rename(self) -> None:
        if self.chosen and self.can_rename:
            self.library.ask_to_rename(self.chosen, self._read_library)
        else:
            self._warn("Only an imported pack can be renamed.")

    def ask_to_remove(self) -> None:
        if self.chosen and self.can_remove:
            self.library.ask_to_remove(self.chosen, lambda: self._read_library(self._screen.place.source))
        else:
            self._warn("The packs that come with the game cannot be removed.")

    def ask_to_clear(self) -> None:
        if (pack := self.chosen) and self.can_clear:
            self.library.ask_to_clear(
                f"all of {pack.title}",
                pack.level_ids,
                lambda: self._read_library(pack.source),
                None if pack.source.bundled_name else self.pack,
            )
        else:
            self._warn("You have no progress in this pack to clear.")

    def key(self, chord: str) -> None:
        if not chord.removeprefix("Shift+").isdigit() and not chord.startswith("Shift"):
            self._typed_number = ""
        shortcuts = {
            "Ctrl+O": self.library.ask_to_open,
            "Ctrl+I": self.library.ask_to_import,
            "F2": self.ask_to_rename,
            "Delete": self.ask_to_remove,
            "Ctrl+Delete": self.ask_to_clear,
        }
        if chord in shortcuts:
            shortcuts[chord]()
        elif chord == "Enter" and self.entries:
            self.choose(self.cursor.index)
        elif chord in ("Tab", "Shift+Tab"):
            self.choose_pack(self.pack_cursor.index + (1 if chord == "Tab" else -1))
        elif self.search.text and chord in ("Backspace", "Ctrl+Backspace", "Ctrl+A", "Esc"):
            if chord == "Esc":
                self.search = TextBox()
            self.search.key(chord)
            self._list_packs(self.chosen.source if self.chosen else self._screen.place.source)
        else:
            self.cursor.key(chord)
            super().key(chord)

    def type(self, text: str) -> None:
        """Searches, or with nothing searched for, goes to the level whose number is being typed."""
        if text.isdecimal() and len(text) < 9 and not self.search.text:
            is_in_range = int(self._typed_number + text) <= self.cursor.count
            self._typed_number = (self._typed_number + text if is_in_range else text)[-9:]
            self.cursor.go_to(int(self._typed_number) - 1)
        elif text.strip() or (text == " " and self.search.text):
            self.search.type(text)
            self._list_packs(self.chosen.source if self.chosen else self._screen.place.source)

    def _read_library(self, choice: PackSource) -> None:
        place = self._screen.place
        self._all_packs, self._started = self.library.packs(), self.library.autosave.started_levels()
        self._contents = {place.source: (place.pack, "")}
        self.total = total_of(self._all_packs, self._screen.solved)
        self._list_packs(choice)

    def _list_packs(self, choice: PackSource) -> None:
        self.packs = [pack for pack in self._all_packs if not self.search.text or self._has_match(pack)]
        self.pack_cursor.count = len(self.packs)
        self.choose_pack(next((index for index, pack in enumerate(self.packs) if pack.source == choice), 0))

    def _has_match(self, listed: PackProgress) -> bool:
        """A large file that is not in the library is slow to read, so only its title is searched."""
        source = listed.source
        if (
            source in self._contents
            or source.is_imported
            or 0 < len(listed.level_ids) <= _MOST_LEVELS_TO_READ
        ):
            if source not in self._contents:
                self._contents[source] = _contents_of(listed)
            return bool(self._matching_levels(self._contents[source][0]))
        return all(word in listed.title.casefold() for word in self.search.text.casefold().split())

    def _matching_levels(self, pack: Pack) -> list[Entry]:
        """Returns those that have each word of the search in their title or author, or in the pack's."""
        entries, of_pack = pack.entries, f"{pack.title} {pack.author}".casefold()
        for word in self.search.text.casefold().split():
            if word not in of_pack:
                entries = [each for each in entries if word in f"{each.title} {each.author}".casefold()]
        return entries


def _contents_of(listed: PackProgress) -> tuple[Pack, str]:
    """Returns the pack, and why it is empty if it could not be read."""
    try:
        return listed.source.read_with_solutions(), ""
    except PuzzleError as error:
        return Pack(listed.title), str(error)
