"""Pushback: a block-pushing puzzle in which no move is ever lost."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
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

# Each name is imported when it is first used, since every command starts by importing this package.
_HOMES = {
    "Direction": "engine.move",
    "Entry": "formats.pack",
    "Game": "engine.game",
    "IllegalMoveError": "engine.errors",
    "Level": "engine.level",
    "LevelError": "engine.errors",
    "LimitError": "engine.errors",
    "NotSolvedError": "engine.errors",
    "NotationError": "engine.errors",
    "Pack": "formats.pack",
    "PuzzleError": "engine.errors",
    "Replay": "engine.solutions.replay",
    "Score": "engine.solutions.score",
    "read_pack": "formats.reading",
    "verify": "engine.solutions.replay",
}

if not TYPE_CHECKING:  # a type checker that saw `__getattr__` would accept any name

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
