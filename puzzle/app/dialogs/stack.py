"""The open overlays. Only the top one is seen."""

from puzzle.app.dialogs.dialog import Overlay


class Overlays:
    def __init__(self) -> None:
        self._open: list[Overlay] = []

    @property
    def top(self) -> Overlay | None:
        self._open = [overlay for overlay in self._open if not overlay.is_closed]
        return self._open[-1] if self._open else None

    def open(self, overlay: Overlay) -> None:
        self._open.append(overlay)

    def close_all(self) -> None:
        self._open = []
