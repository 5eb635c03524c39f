"""What an author can ask for. A value is its name on a button and in the help, then its keys."""

from enum import Enum


class Request(Enum):
    WALL = "Wall", "1"
    FLOOR = "Floor", "2"
    GOAL = "Goal", "3"
    BOX = "Box", "4"
    PLAYER = "Player", "5"
    SELECT = "Select", "6"
    FREEHAND = "Pen", "P"
    RECTANGLE = "Rectangle", "R"
    FILL = "Fill", "G"
    SELECT_ALL = "Select all", "Ctrl+A"
    COPY = "Copy", "Ctrl+C"
    CUT = "Cut", "Ctrl+X"
    PASTE = "Paste", "Ctrl+V"
    CLEAR = "Clear the selection", "Delete", "Backspace"
    TURN = "Rotate before placing", "F"
    FLIP = "Mirror before placing", "Shift+F"
    CANCEL = "Let go", "Esc"
    UNDO = "Undo", "Ctrl+Z", "Z"
    REDO = "Redo", "Ctrl+Y", "Y", "Ctrl+Shift+Z"
    HISTORY = "History", "H"
    ROTATE = "Rotate", "O"
    MIRROR = "Mirror", "M"
    CROP = "Crop", "C"
    WALL_IN = "Wall in", "W"
    ZOOM_IN = "Zoom in", "+", "="
    ZOOM_OUT = "Zoom out", "-"
    ZOOM_TO_FIT = "Whole board", "0"
    PREVIOUS = "Previous level", "PgUp"
    NEXT = "Next level", "PgDn"
    ADD = "New level", "N"
    DUPLICATE = "Duplicate level", "D"
    REMOVE = "Remove level", "Ctrl+Delete"
    MOVE_UP = "Move level up", "Shift+PgUp"
    MOVE_DOWN = "Move level down", "Shift+PgDn"
    RENAME = "Type the title", "F2"
    TEST = "Test-play", "T"
    KEEP_SOLUTION = "Attach this solution", "K"
    OPEN = "Open", "Ctrl+O"
    SAVE = "Save", "Ctrl+S"
    SAVE_AS = "Save as", "Ctrl+Shift+S"
    PUBLISH = "Publish", "Ctrl+P"
    HELP = "Help", "F1", "?"
    LEAVE = "Close", "Ctrl+W"

    @property
    def label(self) -> str:
        return str(self.value[0])

    @property
    def key(self) -> str:
        return str(self.value[1])


BY_KEY = {key: request for request in Request for key in request.value[1:]}
REPEATING = {Request.UNDO, Request.REDO, Request.PREVIOUS, Request.NEXT}
