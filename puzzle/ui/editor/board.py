"""The draft on its grid, as squares of cells. A square's picture is made only when its own cells change."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from itertools import product

from PIL.Image import Image

from puzzle.app.editor.screen import EditorScreen
from puzzle.editor import painting
from puzzle.editor.document import LevelDraft
from puzzle.editor.painting import Bounds
from puzzle.engine.move import Cell
from puzzle.engine.symbols import PAINTED_FLOOR, VOID
from puzzle.render import tiles
from puzzle.render.board import draft_picture
from puzzle.render.cables import Cables, cables
from puzzle.render.palette import Colour
from puzzle.ui.editor import marks
from puzzle.ui.editor.authors import pointer_tag
from puzzle.ui.widgets import shapes
from puzzle.ui.widgets.frame import PlacedPicture
from puzzle.ui.widgets.rect import Rect
from puzzle.ui.widgets.view import View


def board(view: View, editor: EditorScreen, area: Rect) -> None:
    frame, palette, viewport, inspection = view.frame, view.palette, editor.viewport, editor.checks.inspection
    x, y, width, height = map(frame.pixels, (area.left, area.top, area.width, area.height))
    draft, size = editor.mouse.preview(editor.draft), viewport.tile
    left, top = x + viewport.origin[0], y + viewport.origin[1]
    (first_x, first_y), (last_x, last_y) = viewport.cell_at((0, 0)), viewport.cell_at((width, height))

    def put(cell: Cell, draw: Callable[..., Image], *arguments: Hashable) -> None:
        frame.pictures.append(PlacedPicture(draw, arguments, left + cell[0] * size, top + cell[1] * size))

    def outline(cells: Bounds, colour: Colour) -> None:
        thickness = max(1, frame.pixels(2))
        x0, x1 = (max(x - thickness, min(left + at * size, x + width + thickness)) for at in cells[::2])
        y0, y1 = (max(y - thickness, min(top + at * size, y + height + thickness)) for at in cells[1::2])
        sides = [(x0, at, x1 - x0, thickness) for at in (y0, y1 - thickness)]
        for side in sides + [(at, y0, thickness, y1 - y0) for at in (x0, x1 - thickness)]:
            if side[2] and side[3]:
                frame.pictures.append(PlacedPicture(shapes.panel, (*side[2:], 0, colour), *side[:2]))

    report = editor.checks.report_on(draft)  # nothing, during a stroke that changes the board
    shading = report.shading if editor.shows_marks else None
    side, bounds = max(2, min(32, 192 // size)), painting.bounds(draft)
    columns = range(max(first_x, bounds[0]) // side, min(last_x, bounds[2] - 1) // side + 1)
    for column, row in product(
        columns, range(max(first_y, bounds[1]) // side, min(last_y, bounds[3] - 1) // side + 1)
    ):
        x0, y0 = max(column * side, bounds[0]), max(row * side, bounds[1])
        margin = x0 - 1, y0 - 1, min((column + 1) * side, bounds[2]) + 1, min((row + 1) * side, bounds[3]) + 1
        put(
            (x0, y0),
            draft_picture,
            _rows(draft, inspection and inspection.enclosed, margin),
            (x0 % 6, y0 % 6),
            size,
            palette,
            _cables_in(draft, margin),
        )
        rows = painting.rows_in(shading, (x0, y0, margin[2] - 1, margin[3] - 1)) if shading else ()
        if any(map(str.strip, rows)):
            put((x0, y0), marks.shading, rows, size, palette)
    for (box_x, box_y, *direction), mark in report.arrows if shading else ():
        if first_x <= box_x <= last_x and first_y <= box_y <= last_y:
            put((box_x, box_y), marks.arrow, mark, tuple(direction), size, palette)

    findings = [*inspection.findings, *inspection.attachments, report.verdict] if inspection else []
    for cell in {cell for finding in findings if finding for cell in finding.cells}:
        put(cell, tiles.warning, max(size, frame.pixels(24)), palette)
    for author in editor.authors_at(draft.key):
        if (at := author.cell) and first_x <= at[0] <= last_x and first_y <= at[1] <= last_y:
            outline(painting.bounds_of([at]), author.colour)
            corner_x, corner_y = left + at[0] * size, top + (at[1] + 1) * size
            pointer_tag(frame, author, corner_x / frame.scale, corner_y / frame.scale + 2)
    if editor.mouse.outline:
        outline(editor.mouse.outline, palette.player)
    elif editor.mouse.at:
        outline(painting.bounds_of([editor.mouse.at]), palette.hint)


def _rows(draft: LevelDraft, enclosed: LevelDraft | None, area: Bounds) -> tuple[str, ...]:
    rows = painting.rows_in(draft, area)
    return tuple(map(_with_floor, rows, painting.rows_in(enclosed, area))) if enclosed else rows


def _cables_in(draft: LevelDraft, area: Bounds) -> Cables:
    """Returns the cable in an area, counted from its corner."""
    (draft_left, draft_top, _, _), (left, top, right, bottom) = painting.bounds(draft), area
    placed = ((x + draft_left, y + draft_top, ways) for (x, y), ways in cables(draft.rows))
    return frozenset(
        ((x - left, y - top), ways) for x, y, ways in placed if left <= x < right and top <= y < bottom
    )


@lru_cache(maxsize=8192)
def _with_floor(row: str, enclosed: str) -> str:
    return "".join(
        PAINTED_FLOOR if own == VOID and other == PAINTED_FLOOR else own
        for own, other in zip(row, enclosed, strict=True)
    )
