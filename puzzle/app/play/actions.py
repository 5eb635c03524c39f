"""What the player can ask for. A value is the action's name in the help and the settings."""

from enum import Enum, auto

from puzzle.engine.move import Direction


class Action(Enum):
    UP = "Up"
    DOWN = "Down"
    LEFT = "Left"
    RIGHT = "Right"
    UNDO = "Undo"
    REDO = "Redo"
    UNDO_PUSH = "Undo a push"
    REDO_PUSH = "Redo a push"
    RESTART = "Restart"
    REDO_ALL = "Redo everything"
    UNDO_TO_SAFETY = "Undo to safety"
    HINT = "Hint"
    SHOW_SOLUTION = "Show solution"
    BRANCHES = "Branches"
    BOOKMARK = "Name this line"
    PREVIOUS_LEVEL = "Previous level"
    NEXT_LEVEL = "Next level"
    BROWSE = "Levels"
    COPY = "Copy your moves"
    PASTE = "Paste moves or a board"
    WATCH = "Watch your solution"
    WATCH_FEWEST_PUSHES = "Watch fewest pushes"
    EDIT = "Edit"
    ZOOM_IN = "Zoom in"
    ZOOM_OUT = "Zoom out"
    ZOOM_TO_FIT = "Whole board"
    FULL_SCREEN = "Full screen"
    SETTINGS = "Settings"
    HELP = "Help"
    SAVE_FILE = "Save as file"
    SUBMIT = "Submit"
    CHANGE_ACCOUNT = "Change server or name"
    FEWER_MOVES = "Fewer moves"
    FEWER_PUSHES = "Fewer pushes"
    PLAY_OR_PAUSE = "Play or pause"
    FASTER = "Faster"
    SLOWER = "Slower"
    TAKE_OVER = "Take over from here"
    CANCEL = "Back"


class Mode(Enum):
    PLAYING = auto()
    WON = auto()
    WATCHING = auto()


STEPS = {Action[direction.name]: direction for direction in Direction}
REPEATING = {*STEPS, Action.UNDO, Action.REDO, Action.UNDO_PUSH, Action.REDO_PUSH}
