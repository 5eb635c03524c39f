"""pyglet 2.1's faults on macOS, worked around."""

import signal
from collections.abc import Callable
from typing import Any

import pyglet

_TERMINATE_CANCEL, _TERMINATE_NOW = 0, 1
_LONGEST_SLEEP = 1.0


def ask_before_terminating(ask_to_quit: Callable[[], None], save: Callable[[], None]) -> None:
    """Makes Cmd+Q, the Dock's Quit and logging out act as the close button does.

    All three end the process inside AppKit, so the event loop never returns and no `finally` runs.
    """
    from pyglet.app.cocoa import _AppDelegate_Implementation

    def applicationShouldTerminate_(delegate: Any, sender: Any) -> int:
        ask_to_quit()
        if not pyglet.app.event_loop.has_exit:  # the player is being asked about unsaved work
            return _TERMINATE_CANCEL
        save()
        return _TERMINATE_NOW

    # The function's name is the selector, and "Q@" says that it takes an object and returns a number.
    _AppDelegate_Implementation._AppDelegate.method("Q@")(applicationShouldTerminate_)
    # pyglet's handler stops its timer before it terminates, which would freeze the question.
    signal.signal(signal.SIGINT, lambda *_: pyglet.app.exit())


def sleep_between_ticks() -> None:
    """Stops the event loop that pyglet uses on M1 chips from polling the clock every 0.1 ms."""
    loop: Any = pyglet.app.platform_event_loop
    step = loop.nsapp_step

    def step_and_sleep() -> None:
        step()
        time_next_tick()

    loop.nsapp_step = step_and_sleep


def time_next_tick() -> None:
    """Sets that loop's timer for when the clock is next due. The usual loop has no timer."""
    from pyglet.app.cocoa import NSDate

    loop: Any = pyglet.app.platform_event_loop
    if loop._timer:
        seconds = pyglet.clock.get_sleep_time(True)
        seconds = _LONGEST_SLEEP if seconds is None else min(seconds, _LONGEST_SLEEP)
        loop._timer.setFireDate_(NSDate.dateWithTimeIntervalSinceNow_(seconds))
