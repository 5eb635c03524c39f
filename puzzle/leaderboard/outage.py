"""Remembering that another service has stopped answering."""

import time


class Outage:
    """The seconds after a service fails, in which it is not tried, so that requests do not each wait."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._ends = time.monotonic()

    def begin(self) -> None:
        self._ends = time.monotonic() + self._seconds

    @property
    def is_on(self) -> bool:
        return time.monotonic() < self._ends
