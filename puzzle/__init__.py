"""Pushback: a block-pushing puzzle in which no move is ever lost."""

from puzzle.engine.errors import (
    IllegalMoveError,
    LevelError,
    LimitError,
    NotationError,
    NotSolvedError,
    PuzzleError,
)
from puzzle.engine.game import Game
from puzzle.engine.level import Level
from puzzle.engine.move import Direction
from puzzle.engine.solutions.replay import Replay, verify
from puzzle.engine.solutions.score import Score
from puzzle.formats.pack import Entry, Pack
from puzzle.formats.reading import read_pack

__all__ = [
    "Direction",
    "Entry",
    "Game",
    "IllegalMoveError",
    "Level",
    "LevelError",
    "LimitError",
    "NotSolvedError",
    "NotationError",
    "Pack",
    "PuzzleError",
    "Replay",
    "Score",
    "read_pack",
    "verify",
]
