"""Turning pyglet's key events into chords and typed text, the same on every platform.

For Shift and the US slash key, pyglet sends:

    X11      press(QUESTION), text("?")
    Windows  press(SLASH), text("?")
    macOS    text("?"), press(QUESTION)

While a key is held, only its text repeats.
"""

import sys

from pyglet.window import key

from puzzle.app.application import App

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
MODIFIERS |= {key.LOPTION, key.ROPTION, key.FUNCTION}
_KEYPAD_ARROWS = {key.NUM_8: key.UP, key.NUM_2: key.DOWN, key.NUM_4: key.LEFT, key.NUM_6: key.RIGHT}
_SIGNS = {"?": key.QUESTION, "+": key.PLUS, "-": key.MINUS, "=": key.EQUAL}


def chord(symbol: int, modifiers: int) -> str:
    """Names a key, such as "Ctrl+Shift+Z". Cmd counts as Ctrl, and the lock keys do not count."""
    symbol = _PHYSICAL.get(symbol) or _KEYPAD.get(symbol, symbol)
    name = key.symbol_string(symbol).removeprefix("NUM_").lstrip("_")
    held = [("Ctrl+", key.MOD_CTRL | key.MOD_COMMAND), ("Alt+", key.MOD_ALT), ("Shift+", key.MOD_SHIFT)]
    return "".join(prefix for prefix, mask in held if modifiers & mask) + _NAMES.get(name, name.capitalize())


class Keyboard:
    """Passes key events on to the application. It needs no window."""

    def __init__(self, app: App, platform: str = sys.platform) -> None:
        self._app, self._platform = app, platform
        self._key_repeat = app.services.key_repeat
        self._down: set[int | None] = set()
        self._awaiting_text: tuple[int, int] | None = None
        self._opener: int | None = None  # the held key that opened a form or a field
        self._latest_text = self._text_before_press = ""

    def press(self, symbol: int | None, modifiers: int) -> None:
        """Handles a key going down. On macOS, a letter outside ASCII has no symbol."""
        self._stop_awaiting_text()
        self._text_before_press, self._latest_text = self._latest_text, ""
        self._down.add(symbol)
        if symbol is not None and symbol not in MODIFIERS:
            if self._platform == "win32" and _may_type_a_sign(symbol, modifiers):
                self._awaiting_text = symbol, modifiers
            else:
                self._act(symbol, modifiers)
        if modifiers & key.MOD_COMMAND:  # macOS reports no release while Cmd is down
            self._let_go_of_all_but_modifiers()

    def release(self, symbol: int | None) -> None:
        """Handles a key coming up."""
        self._stop_awaiting_text()
        if symbol in self._down or symbol in MODIFIERS:
            self._let_go(symbol)
        else:  # Shift has changed the symbol since the press, so it could be any of them
            self._let_go_of_all_but_modifiers()

    def text(self, text: str) -> None:
        """Types the text, unless it comes from the key that opened the form."""
        self._stop_awaiting_text(text)
        # On macOS the next key's text comes before its press, so only the opener's own text is dropped.
        if self._opener is not None and (self._platform != "darwin" or text == self._text_before_press):
            return
        self._latest_text = text
        self._app.type(text)

    def release_all(self) -> None:
        """Forgets every key, for when no release will arrive."""
        self._down.clear()
        self._awaiting_text, self._opener = None, None
        self._key_repeat.release_all()

    def is_down(self, *symbols: int) -> bool:
        return not self._down.isdisjoint(symbols)

    def _act(self, symbol: int, modifiers: int, text: str = "") -> None:
        name, before = self._chord_for(symbol, modifiers, text), self._app.typed_into
        self._app.key_down(symbol, name)
        self._opener = symbol if self._app.typed_into != before else None

    def _chord_for(self, symbol: int, modifiers: int, text: str) -> str:
        """Names the key, or the key that it stands in for unless the player has given it an action."""
        app, name = self._app, chord(symbol, modifiers)
        if app.screen.keymap.is_chosen(name):
            return name
        if name == "Shift+Insert":
            return "Ctrl+V"
        if not app.wants_digits:
            symbol = _KEYPAD_ARROWS.get(symbol, symbol)
        return chord(_SIGNS.get(text, symbol), modifiers)

    def _stop_awaiting_text(self, text: str = "") -> None:
        pressed, self._awaiting_text = self._awaiting_text, None
        if pressed:
            self._act(*pressed, text)

    def _let_go_of_all_but_modifiers(self) -> None:
        for symbol in self._down - MODIFIERS:
            self._let_go(symbol)

    def _let_go(self, symbol: int | None) -> None:
        self._down.discard(symbol)
        self._key_repeat.release(symbol)
        if symbol == self._opener:
            self._opener = None


def _may_type_a_sign(symbol: int, modifiers: int) -> bool:
    """Returns whether this is a digit, punctuation or a national key, whose sign depends on the layout."""
    is_punctuation = key.SPACE < symbol <= key.ASCIITILDE and not chr(symbol).isalpha()
    return (is_punctuation or symbol >= key.user_key(1)) and not modifiers & (key.MOD_CTRL | key.MOD_ALT)
