"""What the game and the editor share."""

from collections.abc import Callable
from typing import Protocol

from puzzle.app.background_job import BackgroundJob
from puzzle.app.dialogs.dialog import Dialog
from puzzle.app.dialogs.stack import DialogStack
from puzzle.app.input.key_repeat import KeyRepeat
from puzzle.app.notices import Notices
from puzzle.app.online.submitter import Submitter
from puzzle.app.preferences import Preferences


class Clipboard(Protocol):
    def get_clipboard_text(self) -> str: ...
    def set_clipboard_text(self, text: str) -> None: ...


class Services:
    def __init__(self) -> None:
        self.notices = Notices()
        self.preferences = Preferences(self.notices)
        self.submitter = Submitter(self.notices)
        self.key_repeat = KeyRepeat()
        self.background = BackgroundJob()
        self.dialogs = DialogStack()
        self.clipboard: Clipboard | None = None

    @property
    def dialog(self) -> Dialog | None:
        return self.dialogs.top

    def tick_services(self, seconds: float) -> bool:
        """Returns whether the screen may have changed."""
        is_repeating = bool(self.key_repeat.held)
        self.key_repeat.tick(seconds, self.preferences.repeat_seconds)
        self.preferences.tick(seconds)
        return self.submitter.tick(seconds) or is_repeating

    def paste_into(self, type_text: Callable[[str], None]) -> None:
        if self.clipboard:
            with self.notices.showing_errors("Cannot use the clipboard"):
                type_text(self.clipboard.get_clipboard_text().strip())
