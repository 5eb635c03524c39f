"""What a screen can ask the window to play."""

from enum import Enum, auto


class Sound(Enum):
    """Something to hear."""

    STEP = auto()
    PUSH = auto()
    GOAL = auto()
    UNDO = auto()
    WIN = auto()
    FANFARE = auto()
