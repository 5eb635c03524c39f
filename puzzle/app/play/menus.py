"""The title, and the menu that Esc opens."""

from collections.abc import Mapping, Sequence
from functools import partial

from puzzle.app.dialogs.menu import Choice, Menu
from puzzle.app.input.actions import Action
from puzzle.app.play.screen import PlayScreen

Actions = Sequence[Action[PlayScreen]]


class Title(Menu):
    """The game's front door. It stays open behind what it opens, until a level is chosen."""

    fills_window = True

    def __init__(self, play: PlayScreen, actions: Actions, *, is_first_visit: bool) -> None:
        choices: list[Choice] = [("Play" if is_first_visit else "Continue", self.close)]
        choices += [(action.label, partial(play.perform, action)) for action in actions]
        super().__init__("Pushback", "", choices, play.notices, keys=["", *map(play.keymap.label, actions)])
        self.is_first_visit = is_first_visit

    def choose(self, index: int) -> None:
        self.cursor.go_to(index)
        self.choices[index][1]()


class GameMenu(Menu):
    """All that can be done now and has no button, in columns. It is also a gamepad's way to those."""

    def __init__(self, play: PlayScreen, columns: Mapping[str, Actions]) -> None:
        choices: list[Choice] = [("Back to the game", lambda: None)]
        keys, start = [""], 0
        self.columns: dict[str, range] = {}
        for heading, actions in columns.items():
            for action in filter(play.can, actions):
                choices.append((action.label, partial(play.perform, action)))
                keys.append(play.keymap.label(action))
            self.columns[heading], start = range(start, len(choices)), len(choices)
        super().__init__("Menu", "", choices, play.notices, keys=keys)

    def key(self, chord: str) -> None:
        if chord in ("Left", "Right"):
            columns, index = list(filter(None, self.columns.values())), self.cursor.index
            here = next(number for number, column in enumerate(columns) if index in column)
            there = columns[(here + (1 if chord == "Right" else -1)) % len(columns)]
            self.cursor.go_to(there[min(index - columns[here].start, len(there) - 1)])
        else:
            super().key(chord)
