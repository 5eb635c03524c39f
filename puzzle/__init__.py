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
from puzzle.engine.replay import Replay, verify
from puzzle.engine.score import Score

__all__ = [
    "Direction",
    "Game",
    "IllegalMoveError",
    "Level",
    "LevelError",
    "LimitError",
    "NotSolvedError",
    "NotationError",
    "PuzzleError",
    "Replay",
    "Score",
    "verify",
]
