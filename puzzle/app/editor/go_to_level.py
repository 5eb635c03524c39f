"""Finding a level by its number or its title."""

from collections.abc import Callable

from puzzle.app.dialogs.dialog import Dialog
from puzzle.app.input.list_cursor import ListCursor
from puzzle.app.input.text_box import TextBox
from puzzle.editor.document import PackDraft


class GoToLevel(Dialog):
    """A text box, and the levels that match it. The chosen one stays chosen if the pack changes."""

    has_text_box = True

    def __init__(
        self, document: Callable[[], PackDraft], go_to: Callable[[int], None], open_key: str
    ) -> None:
        self.box, self.cursor = TextBox(), ListCursor(0)
        self.document, self._go_to = document, go_to
        self._search(open_key)

    @property
    def matches(self) -> list[str]:
        """The keys of the level with the typed number, and then of those whose titles have every typed word.

        The search is made again when the text or the order of the levels changes, and not for other edits.
        """
        if self._searched_text != self.box.text:
            self._search("")
        elif self._searched_order is not self.document().indexes:
            self._search(self._matches[self.cursor.index] if self._matches else "")
        return self._matches

    def key(self, chord: str) -> None:
        if chord == "Enter":
            if self.matches:
                self.choose(self.matches[self.cursor.index])
        elif chord in ("Up", "Down", "PgUp", "PgDn") and self.matches:
            self.cursor.key(chord)
        else:
            self.box.key(chord)
            super().key(chord)

    def type(self, text: str) -> None:
        self.box.type(text)

    def choose(self, key: str) -> None:
        self.close()
        self._go_to(self.document().indexes[key])

    def _search(self, chosen_key: str) -> None:
        text, document = self.box.text, self.document()
        self._searched_text, self._searched_order = text, document.indexes
        found = list(document.levels)
        for word in text.casefold().split():
            found = [draft for draft in found if word in draft.title.casefold()]
        keys = [draft.key for draft in found]
        if text.strip().isdecimal() and 1 <= int(text) <= len(document.levels):
            numbered = document.levels[int(text) - 1].key
            keys = [numbered, *(key for key in keys if key != numbered)]
        self._matches: list[str] = keys
        self.cursor.count = len(keys)
        self.cursor.go_to(keys.index(chosen_key) if chosen_key in keys else 0)
