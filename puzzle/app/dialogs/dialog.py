"""What all dialogs share, and the stack of open ones."""

# Held, these repeat.
MOVING_KEYS = {"Up", "Down", "Left", "Right", "PgUp", "PgDn", "Backspace", "Delete"}
PAD_AS_KEYS = {
    "Pad A": "Enter",
    "Pad B": "Esc",
    "Pad Start": "Esc",
    "Pad Back": "Esc",
    "Pad LB": "Shift+Tab",
    "Pad RB": "Tab",
}


class Dialog:
    """Something that lies over the screen, and gets its keys until it is closed."""

    is_closed = False
    fills_window = False
    """Whether it hides the screen, and stays in sight behind the dialogs that it opens."""
    has_text_box = False
    is_choosing_key = False
    """Whether the next chord is its own, whatever that would otherwise do."""
    closes_by_its_key = False
    lets_shortcuts_through = False
    """Whether the screen's actions that work while typing work in it too."""
    opened_by: object = None
    """The action that opened it."""

    def key(self, chord: str) -> None:
        if chord == "Esc":
            self.close()

    def type(self, text: str) -> None:
        """Takes letters as the keyboard's layout makes them, or pasted text."""

    def close(self) -> None:
        self.is_closed = True


class Help(Dialog):
    """The active screen's keys. The game shows the main ones first."""

    closes_by_its_key = True
    shows_all = False

    def turn_page(self) -> None:
        self.shows_all = not self.shows_all

    def key(self, chord: str) -> None:
        if chord in ("Esc", "Enter"):
            self.close()
        elif chord == "Tab":
            self.turn_page()


class DialogStack:
    """The open dialogs. Only the top one is seen, over the screen or the backdrop."""

    def __init__(self) -> None:
        self._open: list[Dialog] = []

    @property
    def top(self) -> Dialog | None:
        self._open = [dialog for dialog in self._open if not dialog.is_closed]
        return self._open[-1] if self._open else None

    @property
    def backdrop(self) -> Dialog | None:
        return next((each for each in reversed(self._open) if each.fills_window and not each.is_closed), None)

    def open(self, dialog: Dialog) -> None:
        self._open.append(dialog)

    def close_all(self) -> None:
        while self._open:
            self._open.pop().close()
