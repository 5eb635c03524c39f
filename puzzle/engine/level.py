"""A playable board."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Mapping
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
_TILE = re.compile(any_of(symbols.TILES))


class Level:
    """An immutable starting position. `x` grows to the right and `y` downward, from 0.

    `boxes`, `goals`, `tiles` and `floor` hold only what is inside the player's walls. Anything else in
    `rows` is scenery. `tiles` has the symbol of each cell with spikes, a switch or a drawbridge.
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
        self.tiles: Mapping[Cell, str] = {
            (x, y): self.rows[y][x] for x, y in self._find(_TILE) if (x, y) in inside
        }
        self.switches = self.cells_with(symbols.SWITCH)
        if problems := self._problems(players, gap):
            raise LevelError("the level is not playable: " + "; ".join(map(str, problems)), problems)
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

    def cells_with(self, tiles: str) -> frozenset[Cell]:
        """Returns the cells that have one of these tiles."""
        return frozenset(cell for cell, tile in self.tiles.items() if tile in tiles)

    def with_symbols(self, changes: Mapping[Cell, str]) -> Level:
        """Returns the level with other symbols in some cells. Raises `LevelError` if it is not playable."""
        return Level(
            "".join(changes.get((x, y), symbol) for x, symbol in enumerate(row))
            for y, row in enumerate(self.rows)
        )

    def grid(self, table: bytes) -> list[bytearray]:
        """Returns a new grid, indexed `[y][x]`, with what a table for `translate` makes of each symbol."""
        return [row.translate(table) for row in self._padded_rows]

    @cached_property
    def _padded_rows(self) -> list[bytearray]:
        return [bytearray(row.ljust(self.width), "ascii") for row in self.rows]

    @property
    def warnings(self) -> list[Problem]:
        """What is probably a slip, though the level is playable."""
        bridges = self.cells_with(symbols.BRIDGES)
        if self.switches and not bridges:
            return [Problem("there is a switch, but no drawbridge for it to work", sorted(self.switches))]
        if bridges and not self.switches:
            return [Problem("there is a drawbridge, but no switch to work it", sorted(bridges))]
        return []

    def draw(self, player: Cell, boxes: Collection[Cell]) -> list[str]:
        """Returns the rows for a later position. A piece hides its tile, and a bridge shows as it is now."""
        grid = [list(row.ljust(self.width)) for row in self.rows]
        for x, y in self.cells_with(symbols.BRIDGES) if self.switches.intersection(boxes) else ():
            grid[y][x] = symbols.BRIDGES.replace(grid[y][x], "")
        for x, y in (self.player, *self.boxes):
            grid[y][x] = symbol_for(is_goal=(x, y) in self.goals)
        for x, y in boxes:
            grid[y][x] = symbol_for(is_goal=(x, y) in self.goals, has_box=True)
        grid[player[1]][player[0]] = symbol_for(is_goal=player in self.goals, has_player=True)
        return ["".join(row).rstrip() for row in grid]

    def picture(self, player: Cell, boxes: frozenset[Cell]) -> bytes:
        """Returns a position as a PNG. It is the one thing for which the engine calls on the game's art."""
        from puzzle.render.thumbnails import notebook_png

        return notebook_png(self, player, boxes)

    def _repr_png_(self) -> bytes:
        return self.picture(self.player, self.boxes)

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
