"""A few text fields and a button."""

from collections.abc import Callable
from dataclasses import dataclass

from puzzle.app.overlays.base import Overlay
from puzzle.engine.errors import PuzzleError
from puzzle.leaderboard.refusals import RefusedError
from puzzle.library.database import StorageError

_LONGEST = 200


@dataclass
class Field:
    label: str
    text: str = ""
    hint: str = ""


class Form(Overlay):
    """`accept` gets each field's text. If it raises, the form shows why and stays open."""

    wants_raw_keys = True

    def __init__(
        self, title: str, note: str, fields: list[Field], button: str, accept: Callable[..., None]
    ) -> None:
        self.title, self.note, self.fields, self.button = title, note, fields, button
        self.problem = ""
        self._accept = accept
        self.focus(0)

    def focus(self, index: int) -> None:
        self.index = index % len(self.fields)
        self.caret = len(self.fields[self.index].text)

    def key(self, chord: str) -> None:
        length = len(self.fields[self.index].text)
        match chord:
            case "Enter":
                self.confirm()
            case "Tab" | "Down" | "Shift+Tab" | "Up":
                self.focus(self.index + (1 if chord in ("Tab", "Down") else -1))
            case "Left" | "Right" | "Home" | "End":
                step = {"Left": -1, "Right": 1, "Home": -length, "End": length}[chord]
                self.caret = max(0, min(self.caret + step, length))
            case "Backspace" | "Shift+Backspace":
                self._replace(max(0, self.caret - 1), self.caret, "")
            case "Ctrl+Backspace":
                self._replace(0, self.caret, "")
            case "Delete":
                self._replace(self.caret, self.caret + 1, "")
            case _:
                super().key(chord)

    def type(self, text: str) -> None:
        room = max(0, _LONGEST - len(self.fields[self.index].text))
        self._replace(self.caret, self.caret, "".join(filter(str.isprintable, text[:room])))

    def confirm(self) -> None:
        try:
            self._accept(*(field.text.strip() for field in self.fields))
            self.close()
        except (PuzzleError, RefusedError, StorageError) as error:
            self.problem = f"{str(error)[:1].upper()}{str(error)[1:]}."

    def _replace(self, start: int, end: int, text: str) -> None:
        field = self.fields[self.index]
        field.text, self.caret = field.text[:start] + text + field.text[end:], start + len(text)
