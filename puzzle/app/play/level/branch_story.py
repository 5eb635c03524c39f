"""What happened on a branch, in words.

Boxes are lettered in reading order of where they start, so a box has one letter on every branch.
"""

from collections.abc import Callable, Set
from functools import cached_property
from string import ascii_uppercase
from typing import NamedTuple

from puzzle.engine.move import Cell
from puzzle.engine.turning import Turn
from puzzle.engine.wording import counted
from puzzle.history.branches import Branch
from puzzle.history.history import History
from puzzle.history.packed_moves import PUSH


class _Haul(NamedTuple):
    """Where a box went from and to, and the number of its last move."""

    start: Cell
    end: Cell
    last: int


class Story:
    """A branch, played through. `game` is left at the move where the branch opens."""

    def __init__(
        self, history: History, branch: Branch, line: bytes, turn: Turn, is_stuck: Callable[[Set[Cell]], bool]
    ) -> None:
        """`line` is all of the branch's moves. Directions are said as `turn` shows them."""
        self._branch, self._line, self._turn = branch, line, turn
        game = self.game = history.game_after(line)
        level = game.level
        starts, self._homes = (level.goals, level.boxes) if game.is_backward else (level.boxes, level.goals)
        self._home = "on a start" if game.is_backward else "home"
        self._starts = sorted(starts, key=lambda cell: cell[::-1])
        stuck = "Ends stuck" if branch.position < game.moves else "Stuck"  # it may open before the fault
        self._ending = "Solved" if game.solved else stuck if is_stuck(game.boxes) else ""
        self._fork = branch.fork if branch.codes else 0  # with no moves of its own, all of it is told
        self._hauls = self._hauls_since(self._fork)
        in_order = list(self._hauls)
        self._named = in_order[:1] + sorted(in_order[1:], key=lambda box: self._hauls[box].last)[-1:]
        self._last_stand = game.player
        game.seek(self._fork)
        self._first_stand = game.player
        game.seek(branch.position)

    @property
    def title(self) -> str:
        """A bookmark's name, or else what happened. The number parts lines that did the same in two ways."""
        return self._branch.name or f"#{self._branch.id} {self.events}"

    @cached_property
    def events(self) -> str:
        """Where the first and the last box to move after the fork went, and how the line ends."""
        parts = []
        for box in self._named:
            start, end, _ = self._hauls[box]
            has_arrived = end in self._homes and end != start
            parts.append(f"{_letter(box)} {self._home if has_arrived else self._way(start, end)}")
        if parts[1:]:
            parts[1] = f"then {parts[1]}"
        if others := len(self._hauls) - len(parts):
            parts.insert(1, f"{others:,} more")
        if parts:
            text = f"box {', '.join(parts)}"
        else:
            text = (
                f"walked {self._way(self._first_stand, self._last_stand)}" if self._line else "no moves yet"
            )
        return f"{self._ending}: {text}" if self._ending else text[0].upper() + text[1:]

    @property
    def facts(self) -> list[str]:
        """A row of the counts at the move where it opens, and a row for anything else."""
        game, branch, boxes = self.game, self._branch, len(self._starts)
        counts = [
            f"{boxes - game.boxes_left:,} of {boxes:,} {self._home}",
            counted(game.moves, "move"),
            counted(game.pushes, "pull" if game.is_backward else "push"),
        ]
        notes = [
            f"forks at move {branch.fork:,}" if self._fork else "",
            f"{len(game.redo_stack):,} to redo" if game.redo_stack else "",
            "assisted" if branch.is_assisted else "",
        ]
        return [" · ".join(filter(None, row)) for row in (counts, notes) if any(row)]

    def letters(self, cells: Set[Cell]) -> dict[Cell, str]:
        """Returns the letters of the boxes on these cells, and of those that `events` names."""
        moved = self._hauls_since(0)
        places = (moved[box].end if box in moved else start for box, start in enumerate(self._starts))
        return {cell: _letter(box) for box, cell in enumerate(places) if cell in cells or box in self._named}

    def _hauls_since(self, first: int) -> dict[int, _Haul]:
        """Returns where each box has gone from and to since that move, in the order that they first moved."""
        box_at = {cell: box for box, cell in enumerate(self._starts)}
        hauls: dict[int, _Haul] = {}
        for index, (code, (x, y, dx, dy)) in enumerate(zip(self._line, self.game.undo_stack, strict=False)):
            if code & PUSH:
                source, target = (
                    ((x + dx, y + dy), (x, y)) if self.game.is_backward else ((x, y), (x + dx, y + dy))
                )
                box = box_at[target] = box_at.pop(source)
                if index >= first:
                    hauls[box] = _Haul(hauls[box].start if box in hauls else source, target, index)
        return hauls

    def _way(self, start: Cell, end: Cell) -> str:
        dx, dy = self._turn.step((end[0] - start[0], end[1] - start[1]))
        legs = (dx, "right"), (-dx, "left"), (dy, "down"), (-dy, "up")
        return " ".join(f"{way} {cells}" for cells, way in legs if cells > 0) or "out and back"


def _letter(box: int) -> str:
    """Returns A to Z, and then AA, AB and so on."""
    before, last = divmod(box, len(ascii_uppercase))
    return (_letter(before - 1) if before else "") + ascii_uppercase[last]
