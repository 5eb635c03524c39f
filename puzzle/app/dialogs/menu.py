"""A question or a list, and what each answer does."""

from collections.abc import Callable, Sequence

from puzzle.app.dialogs.dialog import Dialog
from puzzle.app.input.list_cursor import ListCursor
from puzzle.app.notices import Notices

Choice = tuple[str, Callable[[], object]]


class Menu(Dialog):
    """A question or a list. Each choice is a label and what it does."""

    def __init__(
        self,
        title: str,
        text: str,
        choices: list[Choice],
        notices: Notices,
        index: int = 0,
        *,
        keys: Sequence[str] = (),
    ) -> None:
        """`keys` has a chord for each choice, or is empty."""
        self.title, self.text, self.choices, self.keys = title, text, choices, keys
        self.cursor = ListCursor(len(choices), index)
        self._notices = notices

    def key(self, chord: str) -> None:
        if chord == "Enter":
            self.choose(self.cursor.index)
        elif chord in self.keys:
            self.choose(self.keys.index(chord))
        else:
            self.cursor.key("Down" if chord == "Tab" else chord)
            super().key(chord)

    def choose(self, index: int) -> None:
        self.close()
        with self._notices.showing_errors():
            self.choices[index][1]()
