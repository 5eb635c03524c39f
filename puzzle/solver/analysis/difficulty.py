"""An estimate of how hard a level is for a person, from a short solution.

Jarušek and Pelánek (2010) timed people, and found that two counts follow their times best: how often a
solution changes from one box to another, and how often it must change between two halves of the boxes.
"""

import math
from collections import Counter
from itertools import combinations, groupby, pairwise

from puzzle.engine.move import mark_pushes
from puzzle.engine.solutions.score import Score

_MOST_BOXES_SPLIT_EVERY_WAY = 10


def difficulty(score: Score) -> float:
    """Returns an estimate from 1 to 10. It rises by one and a quarter each time that the counts double."""
    effort = (score.box_changes + 2 * group_changes(score)) / 3
    return round(min(10.0, 1 + 1.25 * math.log2(effort) + _for_length(score)), 1)


def _for_length(score: Score) -> float:
    """Tells apart the levels that the two counts do not, such as all those with one box."""
    return 0.25 * math.log2(score.box_lines)


def group_changes(score: Score) -> int:
    """Counts the turns that two halves of the boxes take, for the split that has fewest. The first counts."""
    turns = _boxes_in_turn(score)
    boxes, changes = list(dict.fromkeys(turns)), Counter(pairwise(turns))
    half = len(boxes) // 2
    # With many, the boxes that are moved first are one half.
    halves = combinations(boxes, half) if len(boxes) <= _MOST_BOXES_SPLIT_EVERY_WAY else [boxes[:half]]
    return 1 + min(
        sum(count for (box, following), count in changes.items() if (box in group) != (following in group))
        for group in map(frozenset, halves)
    )


def _boxes_in_turn(score: Score) -> list[int]:
    """Returns a number for the box of each unbroken run of pushes of one box."""
    box_at = {cell: box for box, cell in enumerate(sorted(score.level.boxes))}
    pushed = []
    for (x, y, dx, dy), is_push in mark_pushes(score.level.player, score.records):
        if is_push:
            pushed.append(box_at.pop((x, y)))
            box_at[x + dx, y + dy] = pushed[-1]
    return [box for box, _ in groupby(pushed)]
