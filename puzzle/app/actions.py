"""What the player can ask for, and the keys that ask for it."""

from enum import Enum, auto

from puzzle.engine.move import Direction


class Action(Enum):
    UP = auto()
    DOWN = auto()
    LEFT = auto()
    RIGHT = auto()
    UNDO = auto()
    REDO = auto()
    RESTART = auto()
    REDO_ALL = auto()
    PREVIOUS_LEVEL = auto()
    NEXT_LEVEL = auto()
    COPY = auto()
    PASTE = auto()
    SAVE_FILE = auto()
    WATCH = auto()
    PLAY_OR_PAUSE = auto()
    FASTER = auto()
    SLOWER = auto()
    TAKE_OVER = auto()
    LEAVE_REPLAY = auto()


class Mode(Enum):
    PLAYING = auto()
    WON = auto()
    WATCHING = auto()


STEPS = {Action[direction.name]: direction for direction in Direction}
REPEATING = {*STEPS, Action.UNDO, Action.REDO}

# An action's first key is the one that its button shows.
_EVERYWHERE = {
    Action.UNDO: ["Z", "U", "Backspace", "Ctrl+Z"],
    Action.REDO: ["Y", "Ctrl+Y", "Ctrl+Shift+Z"],
    Action.RESTART: ["R", "Home"],
    Action.REDO_ALL: ["End"],
    Action.PREVIOUS_LEVEL: ["PgUp"],
    Action.NEXT_LEVEL: ["PgDn"],
    Action.COPY: ["Ctrl+C"],
    Action.PASTE: ["Ctrl+V"],
    Action.WATCH: ["V"],
}
_KEYS = {
    Mode.PLAYING: {
        Action.UP: ["Up", "W"],
        Action.DOWN: ["Down", "S"],
        Action.LEFT: ["Left", "A"],
        Action.RIGHT: ["Right", "D"],
    },
    Mode.WON: {Action.NEXT_LEVEL: ["Enter"], Action.SAVE_FILE: ["Ctrl+S"]},
    Mode.WATCHING: {
        Action.UNDO: ["Left"],
        Action.REDO: ["Right"],
        Action.PLAY_OR_PAUSE: ["Space"],
        Action.FASTER: ["Up"],
        Action.SLOWER: ["Down"],
        Action.TAKE_OVER: ["T"],
        Action.LEAVE_REPLAY: ["Esc"],
    },
}


def keys_for(action: Action, mode: Mode) -> list[str]:
    return _KEYS[mode].get(action, []) + _EVERYWHERE.get(action, [])


def action_for(chord: str, mode: Mode) -> Action | None:
    """`chord` is a key as the buttons name it. Shift is ignored where it has no meaning of its own."""
    for candidate in (chord, chord.replace("Shift+", "")):
        for action in Action:
            if candidate in keys_for(action, mode):
                return action
    return None
