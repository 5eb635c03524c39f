"""Repeating what is held down. Keys, on-screen buttons and the gamepad share this one timer."""

from collections.abc import Callable, Hashable

_EXTRA_FIRST_DELAY = 0.1
_LONGEST_TICK = 0.075


class KeyRepeat:
    """Repeats what is held down. Of several keys or buttons, the one pressed last repeats."""

    def __init__(self) -> None:
        self.held: dict[Hashable, Callable[[], None]] = {}
        self._waited = 0.0

    def hold(self, source: Hashable, repeat: Callable[[], None]) -> None:
        self.held.pop(source, None)
        self.held[source] = repeat
        self._waited = -_EXTRA_FIRST_DELAY

    def release(self, source: Hashable) -> None:
        if self.held and source == next(reversed(self.held)):
            self._waited = -_EXTRA_FIRST_DELAY
        self.held.pop(source, None)

    def release_all(self) -> None:
        self.held.clear()

    def tick(self, seconds: float, interval: float | None) -> None:
        if self.held and interval:
            # After a stall the release may still be waiting in the queue, so lost time is not made up.
            self._waited += min(seconds, _LONGEST_TICK)
            if self._waited >= interval:
                self._waited %= interval
                next(reversed(self.held.values()))()
