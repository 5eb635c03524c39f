"""The whole screen. The board is drawn first, and the panels cover what spills over."""

from puzzle.app.editor.actions import EditorAction, EditorActions
from puzzle.app.editor.mouse import Shape
from puzzle.app.editor.screen import EditorScreen
from puzzle.editor.painting import Brush
from puzzle.engine.symbols import VOID
from puzzle.render.thumbnails import draft_thumbnail
from puzzle.ui.editor.authors import authors_row
from puzzle.ui.editor.board import board
from puzzle.ui.editor.inspector import inspector
from puzzle.ui.editor.level_list import level_list
from puzzle.ui.widgets.frame import CENTRE
from puzzle.ui.widgets.lettering import Face
from puzzle.ui.widgets.rect import Rect
from puzzle.ui.widgets.shapes import Icon
from puzzle.ui.widgets.view import GAP, MOUSE, View

_BUTTON = 32
_ROOM_FOR_TILE_LABELS = 560
_UNSAVED = "(not saved)"
_BRUSHES = {
    Brush.WALL: EditorActions.WALL,
    Brush.FLOOR: EditorActions.FLOOR,
    Brush.GOAL: EditorActions.GOAL,
    Brush.BOX: EditorActions.BOX,
    Brush.PLAYER: EditorActions.PLAYER,
    None: EditorActions.SELECT,
}
_SHAPES = [
    (Shape.FREEHAND, EditorActions.FREEHAND, Icon.PEN, "paints each cell that the pointer crosses"),
    (Shape.LINE, EditorActions.LINE, Icon.LINE, "drag from one end to the other"),
    (Shape.RECTANGLE, EditorActions.RECTANGLE, Icon.RECTANGLE, "drag from corner to corner"),
    (
        Shape.HOLLOW_RECTANGLE,
        EditorActions.HOLLOW_RECTANGLE,
        Icon.HOLLOW_RECTANGLE,
        "paints only the edge, as for a room's walls",
    ),
    (Shape.FILL, EditorActions.FILL, Icon.FILL, "paints a cell, and all that are joined to it and like it"),
]
_TIP = "Click to paint, right-click to erase. Paint past the edge to grow the board."
_SELECTING_TIP = "Drag to select, then drag the selection to move it. F rotates it."


def editor_screen(view: View, editor: EditorScreen) -> None:
    frame, palette, area = view.frame, view.palette, view.frame.area.inset(0, 0)
    top, left, right = area.cut_top(2 * _BUTTON + 3 * GAP), area.cut_left(214), area.cut_right(262)
    session, tiles = editor.document.session, area.cut_top(_BUTTON + GAP)
    authors = area.cut_top(32 if session else 0)
    bottom, news = area.cut_bottom(2 * _BUTTON + 3 * GAP), area.cut_top(40)
    view.show_board_in(area)
    board(view, editor, area)
    for rect in (top, tiles, left, right):
        frame.panel(rect, palette.panel, 0)
    for rect in (authors, news, bottom):
        frame.panel(rect, palette.background, 0)
    if session:
        authors.cut_top(GAP)
        authors_row(view, editor, session, authors.inset(12, 0))
    top, bottom = top.inset(10, GAP), bottom.inset(10, GAP)
    _file_row(view, editor, top.cut_top(_BUTTON, gap=GAP))
    _tool_row(view, editor, top)
    _tile_row(view, editor, tiles.cut_top(_BUTTON))
    _board_row(view, bottom.cut_top(_BUTTON, gap=GAP))
    _history_row(view, editor, bottom)
    level_list(view, editor, left.inset(10, GAP))
    inspector(view, editor, right.inset(12, GAP))
    _news(view, editor, news.inset(10, 1))


def _news(view: View, editor: EditorScreen, rect: Rect) -> None:
    palette = view.palette
    if notice := editor.notices.shown:
        text, colour = notice.text, palette.warning if notice.is_problem else palette.accent
    elif view.tip:
        text, colour = view.tip, palette.text
    else:
        text, colour = _TIP if editor.mouse.brush else _SELECTING_TIP, palette.muted_text
    view.frame.text(rect, text, 13, colour, align=CENTRE)


def _file_row(view: View, editor: EditorScreen, row: Rect) -> None:
    for action, width in (EditorActions.OPEN, 60), (EditorActions.SAVE, 112), (EditorActions.SAVE_AS, 82):
        view.action_button(row.cut_left(width, gap=6), action)
    for action, width in (EditorActions.LEAVE, 64), (EditorActions.HELP, 88):
        view.action_button(row.cut_right(width, gap=6), action)
    view.action_button(row.cut_right(76, gap=6), EditorActions.PUBLISH_MENU, "Publish")
    view.action_button(row.cut_right(64, gap=6), EditorActions.SHARE, "Share")
    view.action_button(row.cut_right(146, gap=12), EditorActions.TEST, icon=Icon.PLAY, primary=True)
    _file_name(view, editor, row.centred(row.width - 12, 20))


def _file_name(view: View, editor: EditorScreen, row: Rect) -> None:
    frame, document = view.frame, editor.document
    name = (
        document.file.path.name if document.file else "A shared pack" if document.session else "No file yet"
    )
    if document.is_saved or (document.session and not document.file):
        frame.text(row, name, 14, view.palette.muted_text, Face.BOLD)
        return
    # A long name gives way to the warning.
    width = min(frame.text_width(name, 14, Face.BOLD) + 2, row.width - frame.text_width(_UNSAVED, 14) - 6)
    frame.text(row.cut_left(width, gap=4), name, 14, face=Face.BOLD)
    frame.text(row, _UNSAVED, 14)


def _tool_row(view: View, editor: EditorScreen, row: Rect) -> None:
    frame, palette, mouse = view.frame, view.palette, editor.mouse
    for rect, (shape, action, picture, tip) in zip(
        row.cut_right(294, gap=12).columns(5, 6), _SHAPES, strict=True
    ):
        is_on = mouse.shape is shape and mouse.brush is not None
        if frame.is_hovered(rect):
            view.tip = f"{action.label}: {tip}."
        room = _tool(view, rect, action, is_on).cut_left(20)
        frame.icon(room.centred(18, 18), picture, palette.accent if is_on else palette.text)
    places = row.columns(6, 6)
    places[4].width += 10  # from Select, which has no icon
    places[5].cut_left(10)
    for rect, (brush, action) in zip(places, _BRUSHES.items(), strict=True):
        _brush(view, editor, rect, action, brush, has_label=True)


def _tile_row(view: View, editor: EditorScreen, row: Rect) -> None:
    turn = view.keymap.label(EditorActions.TURN)
    tools = [
        (
            editor.mouse.spikes,
            EditorActions.SPIKES,
            f"nothing moves on to them against their points. {turn} turns them",
        ),
        (Brush.SWITCH, EditorActions.SWITCH, "a box on it swings every drawbridge"),
        (Brush.BRIDGE_DOWN, EditorActions.BRIDGE_DOWN, "it rises while a box is on a switch"),
        (Brush.BRIDGE_UP, EditorActions.BRIDGE_UP, "it comes down while a box is on a switch"),
    ]
    has_labels = row.width >= _ROOM_FOR_TILE_LABELS
    places = [*row.cut_left(row.width * 0.44, gap=6).columns(2, 6), *row.columns(2, 6)]
    for rect, (brush, action, tip) in zip(places, tools, strict=True):
        if view.frame.is_hovered(rect) or (editor.mouse.brush is brush and not view.tip):
            view.tip = f"{brush.value}: {tip}."
        _brush(view, editor, rect, action, brush, has_label=has_labels)


def _brush(
    view: View, editor: EditorScreen, rect: Rect, action: EditorAction, brush: Brush | None, has_label: bool
) -> None:
    frame, is_on = view.frame, editor.mouse.brush is brush
    room = _tool(view, rect, action, is_on)
    icon = room.cut_left(22 if brush else 0, gap=4)
    if has_label:
        colour = view.palette.accent if is_on else None
        frame.text(room.centred(room.width + 2, 20), action.label, 13, colour, Face.BOLD)
    if brush:
        frame.picture(icon.centred(22, 22), draft_thumbnail, (brush.over(VOID),), view.palette)


def _tool(view: View, rect: Rect, action: EditorAction, is_on: bool) -> Rect:
    """Draws a tool's button and key, and returns the room that is left on it."""
    view.frame.clickable_panel(rect, action.label, view.screen.press, MOUSE, action, is_chosen=is_on)
    room = rect.inset(5, 0)
    view.frame.key_cap(room, view.keymap.label(action))
    return room


def _board_row(view: View, row: Rect) -> None:
    *places, last = row.columns(5, 6)
    actions = EditorActions.ROTATE, EditorActions.MIRROR, EditorActions.CROP, EditorActions.WALL_IN
    for rect, action in zip(places, actions, strict=True):
        view.action_button(rect, action)
    view.action_button(last, EditorActions.WALL_OFF, "Wall off")
    if view.frame.is_hovered(last):
        view.tip = "Turns spare floor into walls, as far as the fewest pushes and your solutions stay."


def _history_row(view: View, editor: EditorScreen, row: Rect) -> None:
    frame, history = view.frame, editor.history
    view.action_button(row.cut_left(118, gap=6), EditorActions.UNDO)
    view.action_button(row.cut_left(118, gap=6), EditorActions.REDO)
    frame.clickable_panel(row, "History", editor.press, MOUSE, EditorActions.HISTORY)
    row, count = row.centred(row.width - 20, 20), f"History {history.position:,} / {len(history.edits):,}"
    frame.text(
        row.cut_left(frame.text_width(count, 13.5, Face.BOLD) + 1, gap=GAP), count, 13.5, face=Face.BOLD
    )
    if (edit := history.latest) and row.width > 30:
        frame.text(
            row, f"{edit.name}: {edit.label}" if edit.name else edit.label, 13, view.palette.muted_text
        )
