"""An estimate of how hard a level is for a person."""

import math

from puzzle.engine.solutions.score import Score


def difficulty(score: Score) -> float:
    """Returns an estimate from 1 to 10, from how often a short solution changes its box or its direction."""
    return round(min(10.0, 1 + 1.25 * math.log2(max(1, score.box_changes + score.box_lines / 3))), 1)
