"""A playable board."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from functools import cached_property

from puzzle.engine import symbols
from puzzle.engine.board_text import board_id, plain_rows
from puzzle.engine.errors import LevelError, Problem
from puzzle.engine.move import Cell
from puzzle.engine.symbols import WALL, any_of, symbol_for
from puzzle.engine.wording import counted, printable

_UNKNOWN_SYMBOL = re.compile(f"[^{re.escape(symbols.ALL)}]")
_PLAYER = re.compile(any_of(symbols.PLAYERS))
_BOX = re.compile(any_of(symbols.BOXES))
_GOAL = re.compile(any_of(symbols.GOALS))
_UNFINISHED = re.compile(any_of(symbols.BOX + symbols.GOAL))
_WALL = re.compile(any_of(WALL))
_IS_BLOCKED = bytes.maketrans(
    symbols.ALL.encode(), bytes(each.is_wall or each.has_box for each in symbols.CONTENTS.values())
)


class Level:
    """An immutable starting position. `x` grows to the right and `y` downward, from 0.

    `boxes`, `goals` and `floor` hold only what is inside the player's walls. Anything else in `rows`
    is scenery.
    """

    def __init__(self, lines: Iterable[str]) -> None:
        self.rows = tuple(plain_rows(lines.splitlines() if isinstance(lines, str) else lines))
        self.width = max(map(len, self.rows), default=0)
        self.height = len(self.rows)

        players = self._find(_PLAYER)
        # With no player, the loose pieces show which part of the board was meant for play.
        inside, gap = self._flood(players or self._find(_UNFINISHED) or self._find(_BOX))
        self.boxes = frozenset(inside.intersection(self._find(_BOX)))
        self.goals = frozenset(inside.intersection(self._find(_GOAL)))
        if problems := self._problems(players, gap):
            places = {str(problem): problem.cells for problem in problems}
            raise LevelError("the level is not playable: " + "; ".join(places), places, problems)
        self.player = players[0]
        self.id = board_id(self.rows)

    @classmethod
    def from_text(cls, text: str) -> Level:
        """Reads one board, plain or in run-length form. Raises `PuzzleError` unless it is playable."""
        return cls(text.removeprefix("\ufeff"))

    @cached_property
    def floor(self) -> frozenset[Cell]:
        return frozenset(self._flood([self.player])[0])

    @cached_property
    def walls(self) -> frozenset[Cell]:
        return frozenset(self._find(_WALL))

    def blocked_cells(self) -> list[bytearray]:
        """A new grid, indexed `[y][x]`, that is 1 wherever a wall or a box stands at the start."""
        return [bytearray(row.ljust(self.width), "ascii").translate(_IS_BLOCKED) for row in self.rows]

    def draw(self, player: Cell, boxes: Collection[Cell]) -> list[str]:
        """The rows of plain XSB for a later position."""
        grid = [list(row.ljust(self.width)) for row in self.rows]
        for x, y in (self.player, *self.boxes):
            grid[y][x] = symbol_for(is_goal=(x, y) in self.goals)
        for x, y in boxes:
            grid[y][x] = symbol_for(is_goal=(x, y) in self.goals, has_box=True)
        grid[player[1]][player[0]] = symbol_for(is_goal=player in self.goals, has_player=True)
        return ["".join(row).rstrip() for row in grid]

    def __setattr__(self, name: str, value: object) -> None:
        if name in self.__dict__:
            raise AttributeError(f"a level's {name} cannot be changed")
        super().__setattr__(name, value)

    def __str__(self) -> str:
        return "\n".join(self.rows)

    def __repr__(self) -> str:
        return f"<Level {self.id}, {self.width} by {self.height}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Level) and self.rows == other.rows

    def __hash__(self) -> int:
        return hash(self.id)

    def _find(self, symbol: re.Pattern[str]) -> list[Cell]:
        return [(match.start(), y) for y, row in enumerate(self.rows) for match in symbol.finditer(row)]

    def _flood(self, starts: list[Cell]) -> tuple[set[Cell], Cell | None]:
        """The cells that no wall parts from `starts`, and the nearest of them on the board's edge."""
        rows = [row.ljust(self.width) for row in self.rows]
        right, bottom = self.width - 1, self.height - 1
        inside, queue = set(starts), list(starts)
        gap = None
        for x, y in queue:
            neighbours = [(x, y - 1), (x, y + 1), (x - 1, y), (x + 1, y)]
            if not (0 < x < right and 0 < y < bottom):
                gap = gap or (x, y)
                neighbours = [(u, v) for u, v in neighbours if 0 <= u <= right and 0 <= v <= bottom]
            for cell in neighbours:
                if cell not in inside and rows[cell[1]][cell[0]] != WALL:
                    inside.add(cell)
                    queue.append(cell)
        return inside, gap

    def _problems(self, players: list[Cell], gap: Cell | None) -> list[Problem]:
        """Returns every reason why the board is not playable."""
        problems = []
        if unknown := self._find(_UNKNOWN_SYMBOL):
            x, y = unknown[0]
            problems.append(
                Problem(f"'{printable(self.rows[y][x])}' at {x},{y} is not a board symbol", unknown)
            )
        if len(players) != 1:
            summary = f"there are {len(players)} players" if players else "there is no player"
            problems.append(Problem(summary, players))
        if not self.boxes:
            walled_off = self._find(_BOX)
            summary = "there is no box that the player can reach" if walled_off else "there is no box"
            problems.append(Problem(summary, walled_off))
        if len(self.boxes) != len(self.goals):
            boxes, goals = counted(len(self.boxes), "box"), counted(len(self.goals), "goal")
            surplus = max(self.boxes - self.goals, self.goals - self.boxes, key=len)
            where = "the player's area" if players else "the board"
            problems.append(Problem(f"{where} has {boxes} but {goals}", sorted(surplus)))
        if gap:
            problems.append(
                Problem("the outer wall has a gap", [gap], f"the way is open to {gap[0]},{gap[1]}")
            )
        return problems
