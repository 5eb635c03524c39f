"""Changing settings and keys."""

from collections.abc import Callable
from typing import Any

from puzzle.app.dialogs.dialog import Dialog
from puzzle.app.dialogs.menu import Choice
from puzzle.app.input.actions import Action, ActionTable
from puzzle.app.input.list_cursor import ListCursor
from puzzle.app.preferences import SETTINGS, Preferences, Setting

RESET_KEYS = "Reset all keys"


class SettingsMenu(Dialog):
    """Every setting, and then the keys of one screen."""

    closes_by_its_key = True

    def __init__(
        self, preferences: Preferences, table: type[ActionTable], confirm: Callable[[str, str, Choice], None]
    ) -> None:
        self.preferences, self.table, self._confirm = preferences, table, confirm
        rebindable = [action for action in table.all if action.is_rebindable]
        self.rows: list[Setting | str | Action[Any]] = [*SETTINGS, RESET_KEYS, *rebindable]
        self.cursor = ListCursor(len(self.rows))
        self.message = ""

    def key(self, chord: str) -> None:
        row = self.rows[self.cursor.index]
        if self.is_choosing_key and isinstance(row, Action):
            self._bind(row, chord)
        elif chord in ("Enter", "Space"):
            self.choose(self.cursor.index)
        elif chord in ("Left", "Right"):
            if isinstance(row, Setting):
                self.preferences.change(row, 1 if chord == "Right" else -1)
        else:
            self.cursor.key(chord)
            super().key(chord)

    def choose(self, index: int) -> None:
        self.cursor.go_to(index)
        row, self.message = self.rows[index], ""
        self.is_choosing_key = isinstance(row, Action)
        if isinstance(row, Setting):
            self.preferences.change(row)
        elif row == RESET_KEYS:
            text = "Every key that you chose is forgotten, in the game and in the editor."
            self._confirm("Reset all keys?", text, ("Reset them", self._reset_keys))

    def _reset_keys(self) -> None:
        self.preferences.reset_keys()
        self.message = "The keys are as they came."

    def _bind(self, action: Action[Any], chord: str) -> None:
        self.is_choosing_key = False
        if chord != "Esc":
            before = self.preferences.keymap(self.table)
            self.preferences.bind(self.table, action, chord)
            after, losers = self.preferences.keymap(self.table), dict[str, str]()
            for mode in self.table.modes:
                if (loser := before.action_for(chord, mode)) and loser is not after.action_for(chord, mode):
                    lack = "" if after.label(loser, mode) else " (now without a key)"
                    losers.setdefault(loser.label, loser.label + lack)
            if losers:
                self.message = f"{chord} no longer does: {', '.join(losers.values())}."
