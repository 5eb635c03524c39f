"""Changing settings and keys."""

from puzzle.app.dialogs.dialog import Dialog, ListCursor
from puzzle.app.input.keymap import REBINDABLE
from puzzle.app.play.actions import Action, Mode
from puzzle.app.preferences import CHOICES, Preferences

RESET_KEYS = "Reset all keys"
ROWS: list[str | Action] = [*CHOICES, RESET_KEYS, *REBINDABLE]


class SettingsMenu(Dialog):
    def __init__(self, preferences: Preferences) -> None:
        self.preferences = preferences
        self.cursor = ListCursor(len(ROWS))
        self.message = ""

    def key(self, chord: str) -> None:
        row = ROWS[self.cursor.index]
        if self.wants_raw_keys and isinstance(row, Action):
            self._bind(row, chord)
        elif chord in ("Enter", "Space"):
            self.choose(self.cursor.index)
        elif chord in ("Left", "Right"):
            if isinstance(row, str) and row in CHOICES:
                self.preferences.change(row, 1 if chord == "Right" else -1)
        else:
            self.cursor.key(chord)
            super().key(chord)

    def choose(self, index: int) -> None:
        self.cursor.go_to(index)
        row, self.message = ROWS[index], ""
        self.wants_raw_keys = isinstance(row, Action)
        if row == RESET_KEYS:
            self.preferences.set("Keys", {})
            self.message = "The keys are as they came."
        elif isinstance(row, str):
            self.preferences.change(row)

    def _bind(self, action: Action, chord: str) -> None:
        self.wants_raw_keys = False
        if chord != "Esc":
            before = self._actions_with(chord)
            self.preferences.bind(action, chord)
            if losers := [each.value for each in before if each not in self._actions_with(chord)]:
                self.message = f"{chord} no longer does: {', '.join(losers)}."

    def _actions_with(self, chord: str) -> list[Action]:
        keymap = self.preferences.keymap
        return [each for each in Action if any(chord in keymap.keys_for(each, mode) for mode in Mode)]
