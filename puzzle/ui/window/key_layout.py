"""Asking the system for the keyboard's layout, since pyglet's events do not say where a key is."""

import ctypes
import sys
from typing import Any

# Each system's number for the key that is W on a US keyboard.
_WINDOWS_SCAN_CODE, _MAC_KEY_CODE, _X11_KEY_CODE = 17, 13, 25


def is_azerty(window: Any) -> bool:
    """Returns whether Z is where a US keyboard has W."""
    if sys.platform == "win32":
        from pyglet.libs.win32 import _user32, constants

        letter = _user32.MapVirtualKeyW(_WINDOWS_SCAN_CODE, constants.MAPVK_VSC_TO_VK)
    elif sys.platform == "darwin":
        letter = _letter_on_macos()
    else:
        from pyglet.libs.x11 import xlib

        letter = xlib._lib.XkbKeycodeToKeysym(window._x_display, _X11_KEY_CODE, window.x11_layout_group, 0)
    return letter in (ord("z"), ord("Z"))


def _letter_on_macos() -> int:
    """Returns what the key would type, from an event that is made and never sent."""
    from pyglet.libs.darwin.cocoapy import cf, quartz

    quartz.CGEventCreateKeyboardEvent.restype = ctypes.c_void_p
    event = ctypes.c_void_p(quartz.CGEventCreateKeyboardEvent(None, _MAC_KEY_CODE, True))
    length, letter = ctypes.c_ulong(), ctypes.c_uint16()
    if event:
        room = ctypes.c_ulong(1)
        quartz.CGEventKeyboardGetUnicodeString(event, room, ctypes.byref(length), ctypes.byref(letter))
        cf.CFRelease(event)
    return letter.value
