"""Pushback: a block-pushing puzzle in which no move is ever lost."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from puzzle.engine.errors import IllegalMoveError as IllegalMoveError
    from puzzle.engine.errors import LevelError as LevelError
    from puzzle.engine.errors import LimitError as LimitError
    from puzzle.engine.errors import NotationError as NotationError
    from puzzle.engine.errors import NotSolvedError as NotSolvedError
    from puzzle.engine.errors import PuzzleError as PuzzleError
    from puzzle.engine.game import Game as Game
    from puzzle.engine.level import Level as Level
    from puzzle.engine.move import Direction as Direction
    from puzzle.engine.solutions.replay import Replay as Replay
    from puzzle.engine.solutions.replay import verify as verify
    from puzzle.engine.solutions.score import Score as Score
    from puzzle.formats.pack import Entry as Entry
    from puzzle.formats.pack import Pack as Pack
    from puzzle.public.packs import read_pack as read_pack
    from puzzle.public.packs import write_pack as write_pack
    from puzzle.public.solving import analyze as analyze
    from puzzle.public.solving import generate as generate
    from puzzle.public.solving import is_lost as is_lost
    from puzzle.public.solving import optimize as optimize
    from puzzle.public.solving import solve as solve
    from puzzle.solver.analysis.findings import Analysis as Analysis
    from puzzle.solver.optimize import Improved as Improved
    from puzzle.solver.solve import Answer as Answer

__version__ = "0.3.0"

# Each name is imported when it is first used, since every command starts by importing this package.
_HOMES = {
    "Analysis": "solver.analysis.findings",
    "Answer": "solver.solve",
    "Direction": "engine.move",
    "Entry": "formats.pack",
    "Game": "engine.game",
    "IllegalMoveError": "engine.errors",
    "Improved": "solver.optimize",
    "Level": "engine.level",
    "LevelError": "engine.errors",
    "LimitError": "engine.errors",
    "NotSolvedError": "engine.errors",
    "NotationError": "engine.errors",
    "Pack": "formats.pack",
    "PuzzleError": "engine.errors",
    "Replay": "engine.solutions.replay",
    "Score": "engine.solutions.score",
    "analyze": "public.solving",
    "generate": "public.solving",
    "is_lost": "public.solving",
    "optimize": "public.solving",
    "read_pack": "public.packs",
    "solve": "public.solving",
    "verify": "engine.solutions.replay",
    "write_pack": "public.packs",
}
__all__ = list(_HOMES)

if not TYPE_CHECKING:  # a type checker that saw `__getattr__` would accept any name

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
