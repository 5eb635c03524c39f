"""What `puzzle analyze` prints for people."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from puzzle.cli.output import say, say_table
from puzzle.engine.level import Level
from puzzle.engine.move import Cell, Direction, Move
from puzzle.engine.symbols import WALL
from puzzle.engine.wording import counted
from puzzle.formats.pack import Entry
from puzzle.solver.analysis.findings import Analysis
from puzzle.solver.solve import Status

_WIDEST_DRAWN, _MOST_LISTED = 58, 8
_LEAST_DROP = 1.0  # the estimate is too rough for a smaller one to mean much
_SPARE, _IDLE = "::", "?"


def say_report(results: Sequence[tuple[Entry, Analysis]]) -> None:
    for entry, found in results:
        say(f"Level {entry.number}{'' if entry.is_untitled else f': {entry.title}'}\n")
        if entry.level and entry.level.width <= _WIDEST_DRAWN:
            say("\n".join(f"  {row}".rstrip() for row in _drawn(entry.level, found)) + "\n")
        say("\n".join(f"  {each}" for each in _sentences(entry, found)) + "\n")
    if len(results) > 1:
        _say_curve(results)


def _drawn(level: Level, found: Analysis) -> Iterator[str]:
    """Yields the board at two characters a cell, with its coordinates and a key to its marks."""
    spare, idle = set(found.spare_floor or ()), {*(found.idle_tiles or ()), *(found.idle_boxes or ())}

    def drawn(cell: Cell, symbol: str) -> str:
        return (
            _SPARE if cell in spare else symbol + (WALL if symbol == WALL else _IDLE if cell in idle else " ")
        )

    yield "    " + "".join(f"{x % 10} " for x in range(level.width))
    for y, row in enumerate(level.rows):
        yield f"{y:>3} " + "".join(drawn((x, y), symbol) for x, symbol in enumerate(row))
    if key := [f"{_SPARE} spare floor"] * bool(spare) + [f"{_IDLE} idle"] * bool(idle):
        yield "    " + "   ".join(key)


def _sentences(entry: Entry, found: Analysis) -> Iterator[str]:
    if entry.problems:
        yield f"Not playable: {'; '.join(entry.problems)}."
    elif not found.score:
        is_proved = found.status is Status.UNSOLVABLE
        yield "It cannot be won." if is_proved else "No solution was found in the time: try more --seconds."
    else:
        if found.shortcut:
            yield f"SHORTCUT: {counted(found.score.pushes, 'push')} are enough, which is fewer than yours."
            yield f"  It parts from yours at push {found.shortcut_parts_at}. In full: {found.score.lurd}"
        counts = (found.fewest_pushes, "push"), (found.fewest_moves, "move")
        proved = [counted(count, unit) for count, unit in counts if count]
        yield f"Fewest: {' and '.join(proved)}." if proved else f"It can be won in {found.score.counts}."
        yield from _what_is_needless(found)
        yield from _what_is_the_point(found)
        yield f"Difficulty: about {found.difficulty} of 10, as an estimate."
        if found.unsettled:
            yield f"Not settled in the time: {', '.join(found.unsettled)}."


def _what_is_needless(found: Analysis) -> Iterator[str]:
    for kind in found.avoidable_tiles or ():
        yield f"It can be won without ever using {'' if kind.endswith('s') else 'a '}{kind}."
    if found.idle_tiles:
        yield f"Idle tiles, which could each be floor at no change in moves: {_cells(found.idle_tiles)}."
    if found.idle_boxes:
        yield f"Boxes that need never move: {_cells(found.idle_boxes)}."
    if found.spare_floor:
        cells = counted(len(found.spare_floor), "cell")
        yield f"Spare floor: {cells}, each of which could be a wall with the same fewest pushes."


def _what_is_the_point(found: Analysis) -> Iterator[str]:
    if found.forced_pushes is not None:
        yield (
            f"Every solution pushes: {_pushes(found.forced_pushes)}."
            if found.forced_pushes
            else "No push is forced."
        )
    if away := found.pushes_away:
        yield f"The shortest needs {counted(len(away), 'push')} away from the goals: {_pushes(away)}."
    elif away is not None:
        yield "The shortest needs no push away from the goals."
    if found.first_pushes and (losing := found.losing_first_pushes) is not None:
        yield f"First pushes that lose: {len(losing)} of {len(found.first_pushes)}."


def _cells(cells: Iterable[Cell]) -> str:
    return _listed([f"{x},{y}" for x, y in cells])


def _pushes(pushes: Sequence[Move]) -> str:
    """Names each straight run by its box's first cell: "3,2 right 2"."""
    runs: list[tuple[Move, int]] = []
    for x, y, dx, dy in pushes:
        if runs and runs[-1][0] == (x - dx * runs[-1][1], y - dy * runs[-1][1], dx, dy):
            runs[-1] = runs[-1][0], runs[-1][1] + 1
        else:
            runs.append(((x, y, dx, dy), 1))
    return _listed(
        [f"{x},{y} {Direction((dx, dy)).name.lower()} {length}" for (x, y, dx, dy), length in runs]
    )


def _listed(items: Sequence[str]) -> str:
    more = [f"and {len(items) - _MOST_LISTED:,} more"] if len(items) > _MOST_LISTED else []
    return "; ".join([*items[:_MOST_LISTED], *more])


def _say_curve(results: Sequence[tuple[Entry, Analysis]]) -> None:
    rated = [(entry.number, found.difficulty) for entry, found in results if found.difficulty]
    breaks = {
        number: f"easier than level {earlier}"
        for (earlier, before), (number, after) in pairwise(rated)
        if round(before - after, 1) >= _LEAST_DROP
    }
    rows = []
    for entry, found in results:
        bar = f"{found.difficulty:4.1f} {'#' * round(2 * found.difficulty)}" if found.difficulty else ""
        remarks = [
            "not playable" if entry.problems else "" if found.score else found.status,
            "shortcut" if found.shortcut else "",
            counted(len(found.idle_tiles), "idle tile") if found.idle_tiles else "",
            breaks.get(entry.number, ""),
        ]
        rows.append([entry.number, entry.title, bar, ", ".join(filter(None, remarks))])
    say_table(["Level", "Title", "Estimated difficulty", ""], rows)
    where = (
        f"drops by {_LEAST_DROP:.0f} or more at {counted(len(breaks), 'level')}"
        if breaks
        else "never drops much"
    )
    if len(rated) > 1:
        say(f"The estimate {where}.")
