"""The open dialogs. Only the top one is seen."""

from puzzle.app.dialogs.dialog import Dialog


class DialogStack:
    def __init__(self) -> None:
        self._open: list[Dialog] = []

    @property
    def top(self) -> Dialog | None:
        self._open = [dialog for dialog in self._open if not dialog.is_closed]
        return self._open[-1] if self._open else None

    def open(self, dialog: Dialog) -> None:
        self._open.append(dialog)

    def close_all(self) -> None:
        self._open = []
