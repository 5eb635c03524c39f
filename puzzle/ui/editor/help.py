"""The editor's keys, and what the mouse does."""

from puzzle.app.dialogs.dialog import Help
from puzzle.app.editor.actions import Request
from puzzle.ui.widgets.view import View

_INTRODUCTION = (
    "Draw walls round a room, or paint floor and choose Wall in. Left paints and right erases. "
    "The wheel zooms, and the middle button pans. Drag a selection to move it. "
    "A win in test-play attaches its solution."
)
_ARROWS = [("Pan", "Arrows"), ("Add a row or column", "Shift+Arrows"), ("Remove one", "Ctrl+Arrows")]


def editor_help_screen(view: View, dialog: Help) -> None:
    frame, palette = view.frame, view.palette
    panel = view.dialog_panel(dialog, "How to edit", (960, 620))
    frame.text(panel.cut_top(42, gap=14), _INTRODUCTION, 15)
    keys = [(request.label, request.key) for request in Request]
    keys[(at := list(Request).index(Request.ZOOM_IN)) : at] = _ARROWS
    places = [row for column in panel.columns(3, 36) for row in column.grid(1, -(-len(keys) // 3), 0)]
    for (label, key), row in zip(keys, places, strict=False):
        frame.key_cap(row, key, palette.button, palette.text)
        frame.text(row, label, 14)
