"""What the application hands to every screen."""

from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar

from puzzle.app.background_job import BackgroundJob
from puzzle.app.dialogs.dialog import DialogStack
from puzzle.app.dialogs.menu import Choice, Menu
from puzzle.app.dialogs.waiting import Waiting
from puzzle.app.input.key_repeat import KeyRepeat
from puzzle.app.notices import Notices
from puzzle.app.online.network import Network
from puzzle.app.online.submitter import Submitter
from puzzle.app.preferences import Preferences
from puzzle.engine.errors import UserError

Result = TypeVar("Result")


class Clipboard(Protocol):
    """The system's clipboard. The window is one."""

    def get_clipboard_text(self) -> str: ...
    def set_clipboard_text(self, text: str) -> None: ...


class Services:
    """The parts that outlive any one screen."""

    clipboard: Clipboard
    """The window sets this as it opens."""

    def __init__(self) -> None:
        self.notices = Notices()
        self.preferences = Preferences(self.notices)
        self.network = Network(self.notices)
        self.submitter = Submitter(self.network, self.notices)
        self.key_repeat = KeyRepeat()
        self.background = BackgroundJob()
        self.reviewing = BackgroundJob()  # apart, since a review goes on while the player moves
        self.dialogs = DialogStack()

    @property
    def waiting(self) -> Waiting | None:
        return top if isinstance(top := self.dialogs.top, Waiting) else None

    @property
    def is_busy(self) -> bool:
        jobs = self.network, self.background, self.reviewing
        return bool(self.key_repeat.held or self.waiting) or any(job.is_busy for job in jobs)

    def tick(self, seconds: float) -> bool:
        """Lets time pass, and returns whether the screen may have changed."""
        is_repeating = bool(self.key_repeat.held)
        self.key_repeat.tick(seconds, self.preferences.repeat_seconds)
        self.preferences.tick(seconds)
        has_progress = bool(self.waiting and self.waiting.tick(seconds))
        self.submitter.tick(seconds)
        with self.notices.showing_errors("Cannot review this win"):
            has_progress |= self.reviewing.tick()
        return self.network.tick() or is_repeating or has_progress

    def close(self) -> None:
        self.preferences.save()
        self.background.close()
        self.reviewing.close()

    def ask(
        self, title: str, text: str, choices: list[Choice], index: int = 0, *, keys: Sequence[str] = ()
    ) -> Menu:
        """Opens a menu, and returns it."""
        self.dialogs.open(menu := Menu(title, text, choices, self.notices, index, keys=keys))
        return menu

    def confirm(self, title: str, text: str, *choices: Choice) -> None:
        """Asks before something that cannot be undone. Enter alone cancels."""
        self.key_repeat.release_all()
        self.ask(title, text, [*choices, ("Cancel", lambda: None)], len(choices))

    def wait_for(self, title: str, work: Callable[[], Result], use: Callable[[Result], object]) -> None:
        """Does `work` in a thread, and gives its result to `use` on the window's.

        Quick work is used before this returns, and its errors are raised. Slow work shows its progress,
        can be stopped, and fails with a notice. `work` must change nothing that the window reads.
        """
        self.key_repeat.release_all()
        self.dialogs.open(Waiting(title, work, use, self.notices))

    def paste(self, use: Callable[[str], None]) -> None:
        """Gives the clipboard's text to `use`, or says why not."""
        with self.notices.showing_errors("Cannot paste"):
            if not (text := self.clipboard.get_clipboard_text()).strip():
                raise UserError("the clipboard holds no text")
            use(text)

    def paste_into(self, type_text: Callable[[str], None]) -> None:
        self.paste(lambda text: type_text(text.strip()))
