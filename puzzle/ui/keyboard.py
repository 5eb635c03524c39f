"""From pyglet's key codes to the names that the buttons show."""

import sys

from pyglet.window import key

_NAMES = {"PAGEUP": "PgUp", "PAGEDOWN": "PgDn", "RETURN": "Enter", "ESCAPE": "Esc"}
_NAMES |= {"PLUS": "+", "ADD": "+", "MINUS": "-", "SUBTRACT": "-", "EQUAL": "=", "QUESTION": "?"}
# Several keypad keys have two names, and pyglet reports only one of them.
_KEYPAD = {key.NUM_PAGE_UP: key.PAGEUP, key.NUM_PAGE_DOWN: key.PAGEDOWN}
# Under X11, Shift+Tab and letters that are not Latin arrive as the number of the physical key.
_X11_ROWS = {23: "\tqwertyuiop", 38: "asdfghjkl", 52: "zxcvbnm"}
_PHYSICAL = {
    key.user_key(code): key.TAB if letter == "\t" else ord(letter)
    for first, row in _X11_ROWS.items()
    for code, letter in enumerate(row, first)
    if sys.platform == "linux"
}
MODIFIERS = {key.LSHIFT, key.RSHIFT, key.LCTRL, key.RCTRL, key.LALT, key.RALT, key.LCOMMAND, key.RCOMMAND}
MODIFIERS |= {key.LWINDOWS, key.RWINDOWS, key.LMETA, key.RMETA, key.CAPSLOCK, key.NUMLOCK}


def chord(symbol: int, modifiers: int) -> str:
    """For example "Ctrl+Shift+Z". Cmd counts as Ctrl, and the lock keys do not count."""
    symbol = _PHYSICAL.get(symbol) or _KEYPAD.get(symbol, symbol)
    name = key.symbol_string(symbol).removeprefix("NUM_").lstrip("_")
    held = [("Ctrl+", key.MOD_CTRL | key.MOD_ACCEL), ("Alt+", key.MOD_ALT), ("Shift+", key.MOD_SHIFT)]
    return "".join(prefix for prefix, mask in held if modifiers & mask) + _NAMES.get(name, name.capitalize())
