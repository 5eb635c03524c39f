"""The whole screen. The board is drawn first, and the panels cover what spills over."""

from puzzle.app.editor.actions import Request
from puzzle.app.editor.mouse import Shape
from puzzle.app.editor.screen import EditorScreen
from puzzle.editor.painting import Brush
from puzzle.render import sketches
from puzzle.ui.editor.board import board
from puzzle.ui.editor.buttons import button
from puzzle.ui.editor.inspector import inspector
from puzzle.ui.editor.level_list import tree
from puzzle.ui.widgets.frame import CENTRE
from puzzle.ui.widgets.lettering import Face
from puzzle.ui.widgets.rect import Rect
from puzzle.ui.widgets.shapes import Icon
from puzzle.ui.widgets.view import GAP, MOUSE, View

_BUTTON = 32
_SYMBOLS = {Brush.WALL: "#", Brush.FLOOR: "-", Brush.GOAL: ".", Brush.BOX: "$", Brush.PLAYER: "@"}
_TIP = "Left paints and right erases. Paint past the edge to grow the board."
_SELECTING_TIP = "Drag to select, then drag the selection to move it. F rotates it."


def editor_screen(view: View, editor: EditorScreen) -> None:
    frame, palette, area = view.frame, view.palette, view.frame.area.inset(0, 0)
    top, left, right = area.cut_top(2 * _BUTTON + 3 * GAP), area.cut_left(214), area.cut_right(262)
    bottom, news = area.cut_bottom(2 * _BUTTON + 3 * GAP), area.cut_top(40)
    view.board_area = area
    board(view, editor, area)
    for rect in (top, left, right):
        frame.panel(rect, palette.panel, 0)
    for rect in (news, bottom):
        frame.panel(rect, palette.background, 0)
    notice = view.session.notices.shown
    colour = palette.muted_text if not notice else palette.warning if notice.is_problem else palette.accent
    tip = _TIP if editor.mouse.brush else _SELECTING_TIP
    frame.text(news.inset(10, 1), notice.text if notice else tip, 13, colour, align=CENTRE)
    top, bottom = top.inset(10, GAP), bottom.inset(10, GAP)
    _file_row(view, editor, top.cut_top(_BUTTON, gap=GAP))
    _tool_row(view, editor, top)
    requests = Request.ROTATE, Request.MIRROR, Request.CROP, Request.WALL_IN
    for rect, request in zip(bottom.cut_top(_BUTTON, gap=GAP).columns(4, 6), requests, strict=True):
        button(view, editor, rect, request)
    _history_row(view, editor, bottom)
    tree(view, editor, left.inset(10, GAP))
    inspector(view, editor, right.inset(12, GAP))


def _file_row(view: View, editor: EditorScreen, row: Rect) -> None:
    for request, width in (Request.OPEN, 60), (Request.SAVE, 112), (Request.SAVE_AS, 78):
        button(view, editor, row.cut_left(width, gap=6), request)
    for request, width in (Request.LEAVE, 64), (Request.HELP, 88), (Request.PUBLISH, 76):
        button(view, editor, row.cut_right(width, gap=6), request)
    button(view, editor, row.cut_right(146, gap=12), Request.TEST, icon=Icon.PLAY, is_on=True)
    file, is_saved = editor.document.file, editor.document.is_saved
    name = (file.path.name if file else "No file yet") + ("" if is_saved else " (not saved)")
    colour = view.palette.muted_text if is_saved else view.palette.text
    view.frame.text(row.centred(row.width - 12, 20), name, 14, colour, Face.BOLD)


def _tool_row(view: View, editor: EditorScreen, row: Rect) -> None:
    frame, palette, pen = view.frame, view.palette, editor.mouse
    for shape, width in (Shape.FILL, 74), (Shape.RECTANGLE, 120), (Shape.FREEHAND, 78):
        is_on = pen.shape is shape and pen.brush is not None
        _tool(view, editor, row.cut_right(width, gap=6), Request[shape.name], is_on)
    row.cut_right(12)
    places = row.columns(6, 6)
    places[4].width += 10  # from Select, which has no icon
    places[5].cut_left(10)
    for rect, brush in zip(places, [*_SYMBOLS, None], strict=True):
        request = Request[brush.name] if brush else Request.SELECT
        icon = _tool(view, editor, rect, request, pen.brush is brush, 22 * bool(brush))
        if brush:
            frame.picture(icon.centred(22, 22), sketches.thumbnail, (_SYMBOLS[brush],), palette)


def _tool(
    view: View, editor: EditorScreen, rect: Rect, request: Request, is_on: bool, icon_width: float = 0
) -> Rect:
    """Returns the room left for an icon."""
    frame, palette = view.frame, view.palette
    view.if_clicked(
        frame.clickable_panel(rect, request.label, palette.card, is_chosen=is_on),
        editor.press,
        MOUSE,
        request,
    )
    rect = rect.inset(5, 0)
    frame.key_cap(rect, request.key, palette.button, palette.text)
    icon = rect.cut_left(icon_width, gap=4)
    frame.text(
        rect.centred(rect.width + 2, 20), request.label, 13, palette.accent if is_on else None, Face.BOLD
    )
    return icon


def _history_row(view: View, editor: EditorScreen, row: Rect) -> None:
    frame, history = view.frame, editor.history
    button(view, editor, row.cut_left(118, gap=6), Request.UNDO)
    button(view, editor, row.cut_left(118, gap=6), Request.REDO)
    view.if_clicked(
        frame.clickable_panel(row, "History", view.palette.card), editor.press, MOUSE, Request.HISTORY
    )
    row, count = row.centred(row.width - 20, 20), f"History {history.position:,} / {len(history.edits):,}"
    frame.text(
        row.cut_left(frame.text_width(count, 13.5, Face.BOLD) + 1, gap=GAP), count, 13.5, face=Face.BOLD
    )
    if history.position and row.width > 30:
        frame.text(row, history.edits[history.position - 1].label, 13, view.palette.muted_text)
