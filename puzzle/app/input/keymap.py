"""Which key or gamepad button asks for which action. A chord is named as the buttons show it: "Ctrl+Z"."""

from collections.abc import Mapping

from puzzle.app.play.actions import Action, Mode

# An action's first key is the one that its button shows.
_EVERYWHERE = {
    Action.UNDO: ["Z", "U", "Backspace", "Ctrl+Z", "Pad B"],
    Action.REDO: ["Y", "Ctrl+Y", "Ctrl+Shift+Z", "Pad X"],
    Action.UNDO_PUSH: ["Shift+Z", "Pad LB"],
    Action.REDO_PUSH: ["Shift+Y", "Pad RB"],
    Action.RESTART: ["R", "Home", "Pad Y"],
    Action.REDO_ALL: ["End"],
    Action.UNDO_TO_SAFETY: ["X"],
    Action.HINT: ["H"],
    Action.SHOW_SOLUTION: ["Shift+H"],
    Action.BRANCHES: ["B", "Pad Back"],
    Action.BOOKMARK: ["N"],
    Action.PREVIOUS_LEVEL: ["PgUp"],
    Action.NEXT_LEVEL: ["PgDn"],
    Action.BROWSE: ["L", "Pad Start"],
    Action.COPY: ["Ctrl+C"],
    Action.PASTE: ["Ctrl+V"],
    Action.WATCH: ["V"],
    Action.WATCH_FEWEST_PUSHES: ["P"],
    Action.SUBMIT: ["M"],
    Action.CHANGE_ACCOUNT: ["Shift+M"],
    Action.EDIT: ["E"],
    Action.ZOOM_IN: ["+", "="],
    Action.ZOOM_OUT: ["-"],
    Action.ZOOM_TO_FIT: ["0"],
    Action.FULL_SCREEN: ["F11"],
    Action.SETTINGS: ["O"],
    Action.HELP: ["F1", "?"],
    Action.CANCEL: ["Esc"],
}
_BY_MODE = {
    Mode.PLAYING: {
        Action.UP: ["Up", "W"],
        Action.DOWN: ["Down", "S"],
        Action.LEFT: ["Left", "A"],
        Action.RIGHT: ["Right", "D"],
    },
    Mode.WON: {
        Action.NEXT_LEVEL: ["Enter", "Pad A"],
        Action.SAVE_FILE: ["Ctrl+S"],
        Action.FEWER_MOVES: ["I"],
        Action.FEWER_PUSHES: ["Shift+I"],
    },
    Mode.WATCHING: {
        Action.UNDO: ["Left"],
        Action.REDO: ["Right"],
        Action.PLAY_OR_PAUSE: ["Space", "Pad A"],
        Action.FASTER: ["Up"],
        Action.SLOWER: ["Down"],
        Action.TAKE_OVER: ["T"],
    },
}
_ON_AZERTY = {"W": ["Z", "W"], "A": ["Q", "A"], "Z": []}  # what takes each usual key's place
QUIT = "Ctrl+Q"  # the window's own, so that it works on every screen
REBINDABLE = [action for action in Action if action is not Action.CANCEL]


def modes_of(action: Action) -> list[Mode]:
    return [mode for mode in Mode if action in _EVERYWHERE or action in _BY_MODE[mode]]


class Keymap:
    """The player's choice for an action comes before its usual keys, and takes that chord from any other."""

    is_azerty = False
    """Whether Z Q S D walk. The window sets it from the system's keyboard layout."""

    def __init__(self, chosen: Mapping[str, str]) -> None:
        self._chosen = {action: chosen[action.name] for action in REBINDABLE if action.name in chosen}

    def is_chosen(self, chord: str) -> bool:
        return chord in self._chosen.values()

    def keys_for(self, action: Action, mode: Mode | None = None) -> list[str]:
        """By default, in the first mode that has the action."""
        mode = mode or modes_of(action)[0]
        usual = _BY_MODE[mode].get(action, []) + _EVERYWHERE.get(action, [])
        if self.is_azerty:
            usual = [each for chord in usual for each in _ON_AZERTY.get(chord, [chord])]
        in_force = {each: chord for each, chord in self._chosen.items() if mode in modes_of(each)}
        own = [in_force[action]] if action in in_force else []
        return own + [chord for chord in usual if chord not in in_force.values()]

    def label(self, action: Action, mode: Mode | None = None) -> str:
        return next((chord for chord in self.keys_for(action, mode) if not chord.startswith("Pad ")), "")

    def action_for(self, chord: str, mode: Mode) -> Action | None:
        """Shift is ignored where it has no meaning of its own."""
        for candidate in (chord, chord.replace("Shift+", "")):
            for action in Action:
                if candidate in self.keys_for(action, mode):
                    return action
        return None
