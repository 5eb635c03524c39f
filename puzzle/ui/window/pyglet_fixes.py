"""An arcade window with pyglet 2.1's faults worked around, most of them under X11."""

import sys
import time
from ctypes import string_at
from functools import partial
from typing import Any, cast

import arcade
import pyglet

from puzzle.engine.errors import UserError
from puzzle.formats.files import check_size
from puzzle.ui.window import macos

_CLIPBOARD_SECONDS = 1.0
_NO_ANSWER = "the program that holds the clipboard does not answer"
_SCREEN_MARGIN = 40, 120  # in points: room for the frame, the title and a task bar


def size_on_screen(wanted: tuple[int, int]) -> tuple[int, int]:
    """Shrinks a size in points to fit the screen. pyglet scales it up by the density, and never checks."""
    screen = pyglet.display.get_display().get_default_screen()
    scale = 1.0 if sys.platform == "darwin" else screen.get_scale()  # macOS measures its screens in points
    return (
        min(wanted[0], int(screen.width / scale) - _SCREEN_MARGIN[0]),
        min(wanted[1], int(screen.height / scale) - _SCREEN_MARGIN[1]),
    )


def notches_up(scroll_x: float, scroll_y: float, is_shift_down: bool) -> float:
    """Returns how far the wheel turned away from the user.

    On macOS pyglet negates that, and the system reports it as sideways while Shift is down.
    """
    if sys.platform != "darwin":
        return scroll_y
    return scroll_x if is_shift_down and abs(scroll_x) > abs(scroll_y) else -scroll_y


class PatchedWindow(arcade.Window):
    """A window whose clipboard, file drops and keys can be relied on."""

    _clipboard_deadline: float | None = None
    x11_layout_group = 0
    """Which of the user's keyboard layouts the latest key came from."""

    def set_update_rate(self, rate: float) -> None:
        super().set_update_rate(rate)
        if sys.platform == "darwin":
            macos.time_next_tick()

    def wheel_point(self, x: float, y: float) -> tuple[float, float]:
        """Returns the wheel's place in points, as a click's is. On Windows pyglet gives it in pixels."""
        scale = self._mouse_scale if sys.platform == "win32" else 1
        return x / scale, y / scale

    def get_clipboard_text(self) -> str:
        self._clipboard_deadline, self._long_text = time.monotonic() + _CLIPBOARD_SECONDS, bytearray()
        try:
            self._open_clipboard()
            return str(super().get_clipboard_text()) or self._long_text.decode()
        except UnicodeDecodeError:
            raise UserError("the clipboard holds no text") from None
        except (NotImplementedError, OSError):
            raise UserError("this system offers no clipboard") from None
        finally:
            self._clipboard_deadline = None

    def set_clipboard_text(self, text: str) -> None:
        try:
            self._open_clipboard()
            # On Windows pyglet allows two bytes a character, and an emoji takes four.
            spare = (
                len(text.encode("utf-16-le", "replace")) // 2 - len(text) if sys.platform == "win32" else 0
            )
            super().set_clipboard_text(text + "\0" * spare)
        except (NotImplementedError, OSError):
            raise UserError("this system offers no clipboard") from None

    def _open_clipboard(self) -> None:
        """Waits for its turn on Windows, where pyglet gives up in silence. pyglet then closes it."""
        if sys.platform == "win32":
            from pyglet.libs.win32 import _user32

            deadline = time.monotonic() + _CLIPBOARD_SECONDS
            while not _user32.OpenClipboard(self._view_hwnd):
                if time.monotonic() > deadline:
                    raise UserError("another program is holding the clipboard, so try again")
                time.sleep(0.01)

    def get_single_property(self, window: Any, name: Any, kind: Any) -> tuple[Any, int, int]:
        """Reads a long text that X11's clipboard sends in pieces, which pyglet takes for no text."""
        from pyglet.libs.x11 import xlib

        read, display = partial(super().get_single_property, window, name, kind), self._x_display
        if (found := read())[2] != self._incr_atom or not self._clipboard_deadline:
            return cast(tuple[Any, int, int], found)
        size = 1
        while size:
            xlib.XFree(found[0])
            xlib.XDeleteProperty(display, window, name)  # which asks for the next piece
            deadline = time.monotonic() + _CLIPBOARD_SECONDS
            while not (found := read())[2]:
                if time.monotonic() > deadline:
                    raise UserError(_NO_ANSWER)
            self._long_text += string_at(found[0], size := found[1])
            check_size(len(self._long_text))
        xlib.XFree(found[0])
        xlib.XDeleteProperty(display, window, name)
        return None, 0, 0

    def dispatch_platform_event(self, event: Any) -> None:
        # pyglet calls this in a loop, with no time limit, while it waits for the clipboard's owner.
        if self._clipboard_deadline and time.monotonic() > self._clipboard_deadline:
            raise UserError(_NO_ANSWER)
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
