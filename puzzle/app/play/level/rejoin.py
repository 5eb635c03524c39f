"""The player's solutions as lines to rejoin, and the words for what rejoining would come to."""

from collections.abc import Iterator

from puzzle.app.play.progress.autosave import Progress
from puzzle.engine.level import Level
from puzzle.engine.limits import MAX_MOVES
from puzzle.engine.solution_string import parse_records
from puzzle.engine.wording import counted
from puzzle.history.history import History
from puzzle.history.meetings import Line
from puzzle.history.packed_moves import encode
from puzzle.history.rejoining import Rest


def solution_lines(level: Level, progress: Progress) -> Iterator[Line]:
    """Yields the stored solutions, the shortest first. None is read until the first is asked for."""
    solutions = progress.all_solutions(level)
    best = next((each for each in solutions if not each.is_assisted), None)
    for each in solutions:
        codes = encode(level.player, parse_records(each.solution, MAX_MOVES))
        name = "your best" if each is best else "a solution"
        yield Line(level.player, level.boxes, codes, each.is_assisted, name)


def outcome(history: History, rest: Rest) -> str:
    """Says what the line would come to: "your best, 12 moves shorter: a win in 831"."""
    level, line = history.game.level, rest.line
    total = len(history.packed_moves) + len(rest.codes)
    if not rest.wins:
        text = f"{line.name}, which goes on for {counted(len(rest.codes), 'move')} and is unfinished"
    elif (line.player, line.boxes) != (level.player, level.boxes):
        text = f"{line.name}: a win in {counted(total, 'move')}"
    elif saved := len(line.codes) - total:
        change = f"{counted(abs(saved), 'move')} {'shorter' if saved > 0 else 'longer'}"
        text = f"{line.name}, {change}: a win in {total:,}"
    else:
        text = f"{line.name}, just as long: a win in {total:,}"
    return f"{text} (assisted)" if line.is_assisted else text
