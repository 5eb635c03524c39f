"""An arcade window with pyglet 2.1's faults worked around, most of them under X11."""

import sys
import time
from typing import Any

import arcade
import pyglet

from puzzle.engine.errors import UserError
from puzzle.ui.window import macos

_CLIPBOARD_SECONDS = 1.0
_SCREEN_MARGIN = 40, 120  # in points: room for the frame, the title and a task bar


def size_on_screen(wanted: tuple[int, int]) -> tuple[int, int]:
    """Shrinks a size in points to fit the screen. pyglet scales it up by the density, and never checks."""
    screen = pyglet.display.get_display().get_default_screen()
    scale = 1.0 if sys.platform == "darwin" else screen.get_scale()  # macOS measures its screens in points
    return (
        min(wanted[0], int(screen.width / scale) - _SCREEN_MARGIN[0]),
        min(wanted[1], int(screen.height / scale) - _SCREEN_MARGIN[1]),
    )


class PatchedWindow(arcade.Window):
    """A window whose clipboard, file drops and keys can be relied on."""

    _clipboard_deadline: float | None = None
    x11_layout_group = 0
    """Which of the user's keyboard layouts the latest key came from."""

    def set_update_rate(self, rate: float) -> None:
        super().set_update_rate(rate)
        if sys.platform == "darwin":
            macos.time_next_tick()

    def get_clipboard_text(self) -> str:
        self._clipboard_deadline = time.monotonic() + _CLIPBOARD_SECONDS
        try:
            return str(super().get_clipboard_text())
        except UnicodeDecodeError:
            raise UserError("it does not hold text") from None
        except (NotImplementedError, OSError):
            raise UserError("this system offers no clipboard") from None
        finally:
            self._clipboard_deadline = None

    def set_clipboard_text(self, text: str) -> None:
        try:
            super().set_clipboard_text(text)
        except (NotImplementedError, OSError):
            raise UserError("this system offers no clipboard") from None

    def dispatch_platform_event(self, event: Any) -> None:
        # pyglet calls this in a loop, with no time limit, while it waits for the clipboard's owner.
        if self._clipboard_deadline and time.monotonic() > self._clipboard_deadline:
            raise UserError("the program that holds it does not answer")
        super().dispatch_platform_event(event)

    def forget_pressed_keys(self, *, keep: set[int]) -> None:
        """Clears pyglet's held keys, or it would swallow the next press of one whose release it missed."""
        getattr(self, "pressed_keys", set()).intersection_update(keep)

    def _create(self) -> None:
        self._file_drops = True  # arcade's constructor has no way to ask for them
        super()._create()

    def _event_text_symbol(self, event: Any) -> Any:
        """Sends keys to the outer window, since dead keys do not compose in the inner one."""
        event.xany.window = self._window
        self.x11_layout_group = event.xkey.state >> 13 & 3
        return super()._event_text_symbol(event)

    def _event_drag_enter(self, event: Any) -> None:
        """Reads a drag that offers at most three types, on which pyglet crashes."""
        source, flags, *offered = event.xclient.data.l
        has_longer_list = flags & 1
        if has_longer_list:
            super()._event_drag_enter(event)
            return
        file_list = self._xdnd_atoms["text/uri-list"]
        self._xdnd_source, self._xdnd_version = source, flags >> 24
        self._xdnd_format = file_list if file_list in offered else None
