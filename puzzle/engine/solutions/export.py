"""A solution in each notation that can be printed."""

from enum import StrEnum

from puzzle.engine import run_length
from puzzle.engine.solution_string import format_records
from puzzle.engine.solutions.score import Score


class Notation(StrEnum):
    """A way to write a solution. `PUSHES` is the solution string without its walks."""

    STRING = "string"
    PUSHES = "pushes"
    LURD = "lurd"
    RUN_LENGTH = "rle"


def export(score: Score, notation: Notation) -> str:
    match notation:
        case Notation.STRING:
            return score.solution
        case Notation.PUSHES:
            return format_records(score.push_records)
        case Notation.LURD:
            return score.lurd
        case Notation.RUN_LENGTH:
            return run_length.compress(score.lurd)
