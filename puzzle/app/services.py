"""What the game and the editor share."""

from collections.abc import Callable
from typing import Protocol

from puzzle.app.background_job import Background
from puzzle.app.dialogs.dialog import Overlay
from puzzle.app.dialogs.stack import Overlays
from puzzle.app.input.key_repeat import Repeater
from puzzle.app.notices import Notices
from puzzle.app.online.submitter import Online
from puzzle.app.preferences import Preferences


class Clipboard(Protocol):
    def get_clipboard_text(self) -> str: ...
    def set_clipboard_text(self, text: str) -> None: ...


class Services:
    def __init__(self) -> None:
        self.notices = Notices()
        self.preferences = Preferences(self.notices)
        self.online = Online(self.notices)
        self.repeater = Repeater()
        self.background = Background()
        self.overlays = Overlays()
        self.clipboard: Clipboard | None = None

    @property
    def overlay(self) -> Overlay | None:
        return self.overlays.top

    def tick_services(self, seconds: float) -> bool:
        """Returns whether the screen may have changed."""
        is_repeating = bool(self.repeater.held)
        self.repeater.tick(seconds, self.preferences.repeat_seconds)
        self.preferences.tick(seconds)
        return self.online.tick(seconds) or is_repeating

    def paste_into(self, type_text: Callable[[str], None]) -> None:
        if self.clipboard:
            with self.notices.catching("Cannot use the clipboard"):
                type_text(self.clipboard.get_clipboard_text().strip())
