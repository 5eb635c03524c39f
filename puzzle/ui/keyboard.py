"""From pyglet's key codes to the names that the buttons show."""

from pyglet.window import key

_NAMES = {"PAGEUP": "PgUp", "PAGEDOWN": "PgDn", "RETURN": "Enter", "ESCAPE": "Esc"}
# Several keypad keys have two names, and pyglet reports only one of them.
_KEYPAD = {key.NUM_PAGE_UP: key.PAGEUP, key.NUM_PAGE_DOWN: key.PAGEDOWN}


def chord(symbol: int, modifiers: int) -> str:
    """For example "Ctrl+Shift+Z". Cmd counts as Ctrl, and the lock keys do not count."""
    name = key.symbol_string(_KEYPAD.get(symbol, symbol)).removeprefix("NUM_")
    held = [("Ctrl+", key.MOD_CTRL | key.MOD_ACCEL), ("Alt+", key.MOD_ALT), ("Shift+", key.MOD_SHIFT)]
    return "".join(prefix for prefix, mask in held if modifiers & mask) + _NAMES.get(name, name.capitalize())
