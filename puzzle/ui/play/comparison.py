"""Two solutions in two columns, with the names of the metrics between them."""

from puzzle.app.play.comparison import WATCH_KEYS, Comparison
from puzzle.app.play.solution_row import METRICS
from puzzle.render.palette import mix, with_look
from puzzle.ui.play.preview import preview_picture
from puzzle.ui.widgets.frame import CENTRE, LEFT, RIGHT
from puzzle.ui.widgets.lettering import Face
from puzzle.ui.widgets.rect import Rect
from puzzle.ui.widgets.view import GAP, View

_NAMES_WIDTH, _ROW = 150, 25


def comparison(view: View, pair: Comparison) -> None:
    frame, palette = view.frame, view.palette
    panel = view.dialog_panel(pair, "Two solutions", (1000, 820), close="Back")
    heads = panel.cut_top(44, gap=4).columns(2, _NAMES_WIDTH)
    for side, head, align in zip(pair.sides, heads, (RIGHT, LEFT), strict=True):
        frame.text(head.cut_top(24), side.row.title, 16, face=Face.BOLD, align=align)
        frame.text(head, side.row.byline, 13, palette.muted_text, align=align)
    for name, left, right in zip(METRICS, *(side.row.metrics for side in pair.sides), strict=True):
        _metric(view, panel.cut_top(_ROW, gap=2), name, left, right)
    frame.text(panel.cut_top(42), pair.parting, 14, align=CENTRE)
    for index, column in enumerate(panel.columns(2, 16)):
        side, foot = pair.sides[index], column.cut_bottom(34, gap=GAP)
        frame.button(
            foot.cut_right(250), "Watch from where they part", pair.watch, index, key=WATCH_KEYS[index]
        )
        frame.text(foot, side.caption, 13, palette.muted_text)
        _line(view, column.cut_top(8, gap=GAP), pair, side.row.stored.moves)
        frame.picture(column, preview_picture, side.preview, with_look(palette, pair.look))


def _metric(view: View, row: Rect, name: str, left: int, right: int) -> None:
    frame, palette = view.frame, view.palette
    frame.panel(row, palette.card, 6)
    frame.text(row, name, 14, palette.muted_text, align=CENTRE)
    cells = row.columns(2, _NAMES_WIDTH)
    for cell, own, other, align in zip(cells, (left, right), (right, left), (RIGHT, LEFT), strict=True):
        number = cell.cut_right(90) if align == RIGHT else cell.cut_left(90)
        is_better = own < other
        frame.text(
            number,
            f"{own:,}",
            15,
            palette.accent if is_better else None,
            Face.BOLD if is_better else Face.REGULAR,
            align,
        )
        if is_better:
            frame.text(cell, f"{other - own:,} fewer", 13, palette.accent, align=align)


def _line(view: View, bar: Rect, pair: Comparison, moves: int) -> None:
    """Draws a solution as a bar, on which the stretch between the shared start and ending stands out."""
    palette, step = view.palette, bar.width / max(side.row.stored.moves for side in pair.sides)
    view.frame.panel(
        Rect(bar.left, bar.top, moves * step, bar.height), mix(palette.button, palette.text, 0.1), 3
    )
    own = max(3, (moves - pair.start - pair.ending) * step)
    view.frame.panel(Rect(bar.left + pair.start * step, bar.top, own, bar.height), palette.warning, 3)
