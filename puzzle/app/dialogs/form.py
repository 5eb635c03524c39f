"""A few text fields and a button."""

from collections.abc import Callable

from puzzle.app.dialogs.dialog import Dialog
from puzzle.app.input.text_box import TextBox
from puzzle.engine.errors import UserError
from puzzle.engine.wording import sentence, without_secrets


class Field(TextBox):
    """A text box with a label, and a hint to show while it is empty."""

    def __init__(self, label: str, text: str = "", hint: str = "") -> None:
        super().__init__(text)
        self.label, self.hint = label, hint


class Form(Dialog):
    """Text fields and a button. `accept` gets their texts, and if it raises, the form shows why."""

    has_text_box = True

    def __init__(
        self, title: str, note: str, fields: list[Field], button: str, accept: Callable[..., object]
    ) -> None:
        self.title, self.note, self.fields, self.button = title, note, fields, button
        self.problem = ""
        self._accept = accept
        self.focus(0)

    def focus(self, index: int, caret: int | None = None) -> None:
        self.index = index % len(self.fields)
        field = self.fields[self.index]
        field.put_caret(len(field.text) if caret is None else caret)

    def key(self, chord: str) -> None:
        if chord == "Enter":
            self.confirm()
        elif chord in ("Tab", "Down", "Shift+Tab", "Up"):
            self.focus(self.index + (1 if chord in ("Tab", "Down") else -1))
        else:
            self.fields[self.index].key(chord)
            super().key(chord)

    def type(self, text: str) -> None:
        self.fields[self.index].type(text)

    def confirm(self) -> None:
        try:
            self._accept(*(field.text.strip() for field in self.fields))
            self.close()
        except UserError as error:
            self.problem = sentence(without_secrets(str(error)))
