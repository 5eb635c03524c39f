"""Buttons that make the editor's requests."""

from puzzle.app.editor.actions import Request
from puzzle.app.editor.screen import EditorScreen
from puzzle.ui.widgets.rect import Rect
from puzzle.ui.widgets.shapes import Icon
from puzzle.ui.widgets.view import MOUSE, View


def button(
    view: View,
    editor: EditorScreen,
    rect: Rect,
    request: Request,
    label: str | None = None,
    icon: Icon | None = None,
    *,
    is_on: bool = False,
) -> None:
    label = request.label if label is None else label
    is_clicked = view.frame.button(rect, label, request.key, icon, enabled=editor.can(request), primary=is_on)
    view.if_clicked(is_clicked, editor.press, MOUSE, request)
