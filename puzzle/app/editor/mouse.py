"""The mouse on the editor's board. A gesture is shown as a preview, and becomes one command when it ends."""

from contextlib import suppress
from enum import Enum

from puzzle.editor import commands, painting
from puzzle.editor.document import LevelDraft, PackDraft
from puzzle.editor.painting import SPIKE_BRUSHES, Bounds, Brush, Rows
from puzzle.editor.undo import Command
from puzzle.engine.errors import PuzzleError
from puzzle.engine.move import Cell
from puzzle.engine.turning import mirrored, rotated


class Shape(Enum):
    """Which cells a drag paints."""

    FREEHAND = "Pen"
    LINE = "Line"
    RECTANGLE = "Rectangle"
    HOLLOW_RECTANGLE = "Hollow rectangle"
    FILL = "Fill"


class EditorMouse:
    """The chosen tool, the selection, and the gesture under way."""

    def __init__(self) -> None:
        self.brush: Brush | None = Brush.WALL
        """`None` means that the selection tool is active."""
        self.spikes = Brush.SPIKES_RIGHT
        """The way that the spike brush points, also while another is chosen."""
        self.shape = Shape.FREEHAND
        self.at: Cell | None = None
        self.selection: Bounds | None = None
        self.floating_rows: Rows | None = None
        self._grip: Cell = (0, 0)
        self._lifted_from: Bounds | None = None
        self._path: list[Cell] = []
        self._is_erasing = False
        self._preview: tuple[object, LevelDraft] | None = None

    def choose(self, brush: Brush | None) -> None:
        self.cancel()
        self.brush = brush

    def choose_spikes(self) -> None:
        """Chooses the spike brush, or turns it if it is chosen already."""
        if self.brush is self.spikes:
            self._turn_spikes(1)
        self.choose(self.spikes)

    def choose_shape(self, shape: Shape) -> None:
        self.choose(self.brush or Brush.WALL)
        self.shape = shape

    def cancel(self) -> None:
        self.selection = self.floating_rows = self._lifted_from = None
        self._path = []

    def carry(self, rows: Rows) -> None:
        """Makes the rows follow the pointer until a click puts them down."""
        self.cancel()
        self.floating_rows, self._grip = rows, (len(rows[0]) // 2, len(rows) // 2)

    def turn(self, draft: LevelDraft, *, mirrors: bool) -> None:
        """Turns the floating rows, or else the spike brush. A selection is picked up first."""
        if not self.floating_rows and (area := self.selection):
            self.carry(painting.copy_rows(draft, area))
            self._lifted_from = area
        if rows := self.floating_rows:
            x, y = self._grip
            self._grip = (len(rows[0]) - 1 - x, y) if mirrors else (len(rows) - 1 - y, x)
            self.floating_rows = mirrored(rows) if mirrors else rotated(rows)
        elif self.brush is self.spikes:
            self._turn_spikes(2 if mirrors else 1)

    def _turn_spikes(self, quarters: int) -> None:
        self.brush = self.spikes = SPIKE_BRUSHES[(SPIKE_BRUSHES.index(self.spikes) + quarters) % 4]

    def press(self, draft: LevelDraft, cell: Cell, *, erases: bool = False) -> None:
        if erases and (self.floating_rows or self._path):
            self.cancel()
            return
        self.at, self._path = cell, [cell]
        self._is_erasing = erases
        area = self.selection
        if area and not erases and area[0] <= cell[0] < area[2] and area[1] <= cell[1] < area[3]:
            self.floating_rows, self._lifted_from = painting.copy_rows(draft, area), area
            self._grip = cell[0] - area[0], cell[1] - area[1]
        self.selection = None

    def move(self, cell: Cell | None) -> None:
        self.at = cell or (self.at if self._path or self.floating_rows else None)
        if cell and self._path:
            self._path += painting.line(self._path[-1], cell)

    def release(self, index: int, draft: LevelDraft) -> Command | None:
        if not self._path:
            return None
        command, outline, keeps_selection = self._command(index, draft), self.outline, self._selects
        self.cancel()
        self.selection = outline if keeps_selection else None
        return command

    @property
    def outline(self) -> Bounds | None:
        """The bounds of what is selected, floating or being dragged out."""
        if self.floating_rows and self.at:
            left, top = self.at[0] - self._grip[0], self.at[1] - self._grip[1]
            return left, top, left + len(self.floating_rows[0]), top + len(self.floating_rows)
        if self._path and (self._selects or self.shape in (Shape.RECTANGLE, Shape.HOLLOW_RECTANGLE)):
            return painting.bounds_of([self._path[0], self._path[-1]])
        return self.selection

    def preview(self, draft: LevelDraft) -> LevelDraft:
        state = (
            draft,
            self.at,
            len(self._path),
            self._path[:1],
            self.floating_rows,
            self.brush,
            self.shape,
            self._is_erasing,
        )
        if not self._preview or self._preview[0] != state:
            self._preview = state, draft
            if command := self._command(0, draft):
                with suppress(PuzzleError):
                    self._preview = state, command.change(PackDraft(levels=(draft,))).levels[0]
        return self._preview[1]

    @property
    def _selects(self) -> bool:
        return self.brush is None and not self._is_erasing

    def _command(self, index: int, draft: LevelDraft) -> Command | None:
        brush, outline = Brush.ERASER if self._is_erasing else self.brush, self.outline
        if self.floating_rows and outline:
            if outline == self._lifted_from and self.floating_rows == painting.copy_rows(draft, outline):
                return None
            return commands.place(index, self.floating_rows, outline[:2], self._lifted_from)
        if not (brush and self._path):
            return None
        if brush is Brush.PLAYER or self.shape is Shape.FREEHAND:
            return commands.paint(index, brush, list(self._path))
        if self.shape is Shape.LINE:
            return commands.paint(
                index, brush, [self._path[0], *painting.line(self._path[0], self._path[-1])]
            )
        if self.shape is Shape.FILL or not outline:
            return commands.paint(index, brush, painting.fill_region(draft, self._path[-1]))
        cells_of = painting.cells_in if self.shape is Shape.RECTANGLE else painting.border_of
        return commands.paint(index, brush, cells_of(outline))
