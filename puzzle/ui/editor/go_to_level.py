"""A text box, and under it the levels that match."""

from puzzle.app.editor.go_to_level import GoToLevel
from puzzle.editor.problems import preview
from puzzle.render.thumbnails import draft_thumbnail
from puzzle.ui.widgets.frame import CENTRE, RIGHT
from puzzle.ui.widgets.lettering import Face
from puzzle.ui.widgets.text_box import text_box
from puzzle.ui.widgets.view import GAP, View

_HINT = "Up and Down choose a level. Enter or a click opens it."


def go_to_level(view: View, dialog: GoToLevel) -> None:
    frame, palette, matches = view.frame, view.palette, dialog.matches
    document = dialog.document()
    panel = view.dialog_panel(dialog, "Go to level", (560, 580), _HINT)
    row, hint = panel.cut_top(38, gap=14), "A number, or words of a title"
    text_box(view, row, "Level", dialog.box, hint)
    if not matches:
        frame.text(panel, "No level has that number or title.", 15, palette.muted_text, align=CENTRE)
    for row_number, rect in view.scrolling_list(panel, dialog.cursor, (panel.width, 46), 6):
        index = document.indexes[matches[row_number]]
        draft = document.levels[index]
        is_chosen = row_number == dialog.cursor.index
        frame.clickable_panel(rect, f"Level {index + 1}", dialog.choose, draft.key, is_chosen=is_chosen)
        rect = rect.inset(4, 4)
        frame.picture(rect.cut_left(50, gap=4), draft_thumbnail, preview(draft), palette)
        rect = rect.centred(rect.width - GAP, 22)
        frame.text(rect.cut_left(48, gap=12), str(index + 1), 14, palette.muted_text, align=RIGHT)
        frame.text(
            rect, draft.title or "Untitled", 15, None if draft.title else palette.muted_text, Face.BOLD
        )
