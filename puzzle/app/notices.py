"""The one line of news above the board."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from puzzle.engine.errors import PuzzleError
from puzzle.engine.printable import printable
from puzzle.library.database import StorageError


class Notice(NamedTuple):
    text: str
    is_problem: bool


class Notices:
    """A notice lasts until the next action. One about the player's data lasts until it is dismissed."""

    def __init__(self) -> None:
        self._passing: Notice | None = None
        self._lasting: Notice | None = None
        self._dismissed: Notice | None = None

    @property
    def shown(self) -> Notice | None:
        return self._passing or self._lasting

    def say(self, text: str, *, is_problem: bool = False) -> None:
        self._passing = Notice(printable(text), is_problem)

    def clear(self, *, lasting_too: bool = False) -> None:
        self._passing = None
        if lasting_too and self._lasting:
            self._dismissed, self._lasting = self._lasting, None

    def withdraw(self, start: str) -> None:
        """For a lasting problem that has gone away."""
        if self._lasting and self._lasting.text.startswith(start):
            self._lasting = None

    @contextmanager
    def catching(self, heading: str = "That did not work") -> Iterator[None]:
        """Play goes on, whatever is wrong with the input or the disk."""
        try:
            yield
        except PuzzleError as error:
            self.say(f"{heading}: {error}", is_problem=True)
        except StorageError as error:
            notice = Notice(f"{heading}: {error}. Esc hides this.", is_problem=True)
            if notice not in (self._dismissed, self._lasting):
                self._passing, self._lasting = None, notice
