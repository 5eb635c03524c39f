"""A solution in each notation that can be printed."""

from enum import StrEnum

from puzzle.engine import runlength
from puzzle.engine.lurd import format_lurd
from puzzle.engine.move import mark_pushes
from puzzle.engine.notation import format_records
from puzzle.engine.score import Score


class Notation(StrEnum):
    STRING = "string"
    PUSHES = "pushes"
    LURD = "lurd"
    RUN_LENGTH = "rle"


def export(score: Score, notation: Notation) -> str:
    player = score.level.player
    match notation:
        case Notation.STRING:
            return score.solution
        case Notation.PUSHES:
            return format_records(move for move, is_push in mark_pushes(player, score.records) if is_push)
        case Notation.LURD:
            return format_lurd(player, score.records)
        case Notation.RUN_LENGTH:
            return runlength.compress(format_lurd(player, score.records))
