"""Long work in a thread, and the dialog that shows how far it has got."""

import gc
import sys
from collections.abc import Callable
from concurrent.futures import Future, wait
from threading import Thread
from typing import Any

from puzzle.app.dialogs.dialog import Dialog
from puzzle.app.notices import Notices
from puzzle.engine.progress import WATCHED, Progress

PATIENCE: float | None = 0.2
"""Work that takes fewer seconds than this shows no dialog."""
# Each call to OpenGL hands the interpreter's lock to the work, by default for 5 ms, and a frame has hundreds.
_SWITCH_SECONDS = 0.0002
_FRAME_SECONDS = 0.125  # each frame takes time from the work


class Waiting(Dialog):
    """Work that the user waits for. Closing it stops the work, and drops its result."""

    def __init__(
        self, title: str, work: Callable[[], Any], use: Callable[[Any], object], notices: Notices
    ) -> None:
        self.title, self.progress, self.seconds = title, Progress(), 0.0
        self._use, self._notices = use, notices
        self._result: Future[Any] = Future()
        sys.setswitchinterval(_SWITCH_SECONDS)
        Thread(target=self._run, args=[work], daemon=True).start()  # a daemon, so that quitting never waits
        self._finish_within(PATIENCE)

    def tick(self, seconds: float) -> bool:
        """Uses the result if it has come, and returns whether a frame is due."""
        before, self.seconds = self.seconds, self.seconds + seconds
        with self._notices.showing_errors(f"{self.title} failed"):
            self._finish_within(0)
        return self.is_closed or before // _FRAME_SECONDS != self.seconds // _FRAME_SECONDS

    def close(self) -> None:
        self.is_closed = self.progress.is_stopped = True

    def _finish_within(self, seconds: float | None) -> None:
        if wait([self._result], seconds).done:
            self.close()
            self._use(self._result.result())

    def _run(self, work: Callable[[], Any]) -> None:
        WATCHED.set(self.progress)
        gc.disable()  # each pass over a large pack would hold up the window for a second
        try:
            self._result.set_result(work())
        except Exception as error:  # the window's thread raises it
            self._result.set_exception(error)
        finally:
            gc.freeze()
            gc.unfreeze()  # together they count all that is new as old, with no pass over it
            gc.enable()
