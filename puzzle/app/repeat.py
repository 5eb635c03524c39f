"""Repeating what is held down. Keys and on-screen buttons share this one timer."""

from collections.abc import Hashable

from puzzle.app.actions import Action

FIRST_DELAY = 0.25
INTERVAL = 0.15


class Repeater:
    """Of several held sources, the one pressed last repeats."""

    def __init__(self) -> None:
        self.held: dict[Hashable, Action] = {}
        self._wait = 0.0

    def hold(self, source: Hashable, action: Action) -> None:
        self.held.pop(source, None)
        self.held[source] = action
        self._wait = FIRST_DELAY

    def release(self, source: Hashable) -> None:
        if self.held and source == next(reversed(self.held)):
            self._wait = FIRST_DELAY
        self.held.pop(source, None)

    def release_all(self) -> None:
        self.held.clear()

    def tick(self, seconds: float) -> Action | None:
        if not self.held:
            return None
        # After a stall the release may still be waiting in the queue, so lost time is not made up.
        self._wait -= min(seconds, INTERVAL / 2)
        if self._wait > 0:
            return None
        self._wait += INTERVAL
        return next(reversed(self.held.values()))
