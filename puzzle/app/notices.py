"""The one line of news above the board."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

from puzzle.engine.errors import StorageError, UserError
from puzzle.engine.wording import printable, sentence, without_secrets
from puzzle.player.errors import RepairedError

Result = TypeVar("Result")

RETRY_SECONDS = 10.0
"""How long to wait before trying again a write that failed."""


class Notice(NamedTuple):
    """One message for the user."""

    text: str
    is_problem: bool
    action: str = ""
    """The name of the action that answers it, for a button beside it."""


class Notices:
    """The message to show. It lasts until the next action, or if it is about saving, until dismissed."""

    def __init__(self) -> None:
        self._passing: Notice | None = None
        self._lasting: Notice | None = None
        self._dismissed: Notice | None = None
        self._lasting_heading = ""

    @property
    def shown(self) -> Notice | None:
        return self._passing or self._lasting

    def say(self, text: str, *, is_problem: bool = False, action: str = "") -> None:
        self._passing = Notice(printable(without_secrets(text)), is_problem, action)

    def warn(self, text: str) -> None:
        """Says what went wrong, or why a key or a button did nothing."""
        self.say(text, is_problem=True)

    def clear_problem(self) -> None:
        """Drops a passing problem, and leaves any news."""
        if self._passing and self._passing.is_problem:
            self._passing = None

    def clear(self, *, lasting_too: bool = False) -> None:
        self._passing = None
        if lasting_too and self._lasting:
            self._dismissed, self._lasting = self._lasting, None

    def attempt(self, heading: str, work: Callable[[], Result]) -> Result | None:
        """Reads or writes the player's data. A failure is shown until the same work succeeds."""
        with self.showing_errors(heading):
            try:
                result = work()
            except RepairedError as error:
                self._show_lasting("", sentence(str(error)))
                result = work()
            if self._lasting_heading == heading:
                self._lasting = None
            return result
        return None

    @contextmanager
    def showing_errors(self, heading: str = "That did not work") -> Iterator[None]:
        """Shows any `UserError` as a notice, so that play goes on."""
        try:
            yield
        except StorageError as error:
            self._show_lasting(heading, f"{heading}: {error}.")
        except UserError as error:
            self.warn(f"{heading}: {error}")

    def _show_lasting(self, heading: str, text: str) -> None:
        notice = Notice(f"{text} Esc hides this.", is_problem=True)
        if notice not in (self._dismissed, self._lasting):
            self._passing, self._lasting, self._lasting_heading = None, notice, heading
