"""How the daily levels climb through the week, and what they cost.

Run it as `python -m tests.benchmarks.daily_levels [WEEKS]`. It prints each level as it is made.
"""

import sys
import time
from calendar import day_name
from datetime import date, timedelta
from statistics import median

from puzzle import Level
from puzzle.engine.solutions.replay import verify
from puzzle.leaderboard.daily_levels import make_level

MONDAY = date(2027, 1, 4)


def measure(day, seed, is_in_a_hurry):
    """Returns the score of a new level, and the processor's seconds."""
    began = time.process_time()
    made = make_level(day, seed, is_in_a_hurry)
    return verify(Level(made.board), made.solution), time.process_time() - began


def main(weeks):
    rows = [[] for _ in day_name]
    for number in range(7 * weeks):
        day = MONDAY + timedelta(number)
        score, seconds = measure(day, str(number), False)
        row = score.box_changes, score.pushes, score.moves, seconds, measure(day, str(number), True)[1]
        rows[day.weekday()].append(row)
        print(f"{day:%A}: {score.box_changes} box changes, par {score.moves}\n{score.level}\n", flush=True)
    print("Median (least to most) of box changes, pushes, moves, seconds, and seconds in a hurry")
    for name, measured in zip(day_name, rows, strict=True):
        columns = zip(*measured, strict=True)
        print(
            name, *(f"{median(each):.3g} ({min(each):.3g} to {max(each):.3g})" for each in columns), sep=" | "
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 4)
