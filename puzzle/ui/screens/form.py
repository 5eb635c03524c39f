"""Text fields."""

from puzzle.app.overlays.form import Form
from puzzle.ui.rect import Rect
from puzzle.ui.screens.view import View

_SIZE = 16


def form_screen(view: View, form: Form) -> None:
    frame, palette = view.frame, view.palette
    sheet = view.sheet(form, form.title, (500, 178 + 72 * len(form.fields)))
    for index, field in enumerate(form.fields):
        frame.text(sheet.cut_top(20, gap=4), field.label, 13.5, palette.muted_text)
        box = sheet.cut_top(38, gap=10)
        view.when(
            frame.tile(box, field.label, palette.background, is_chosen=index == form.index), form.focus, index
        )
        line = box.centred(box.width - 24, 22)
        if not field.text:
            frame.text(line, field.hint, _SIZE, palette.muted_text)
        if index == form.index:
            _edited_text(view, line, field.text, form.caret)
        else:
            frame.text(line, field.text, _SIZE)
    view.when(frame.button(sheet.cut_bottom(38, gap=8), form.button, "Enter", primary=True), form.confirm)
    frame.text(sheet, form.problem or form.note, 14, palette.warning if form.problem else palette.muted_text)


def _edited_text(view: View, line: Rect, text: str, caret: int) -> None:
    """Long text scrolls, to keep the caret in view."""
    frame, start = view.frame, 0
    while frame.text_width(text[start:caret], _SIZE) > line.width - 24:
        start += 1
    frame.text(line, text[start:], _SIZE)
    caret_x = line.left + frame.text_width(text[start:caret], _SIZE)
    frame.panel(Rect(caret_x, line.top, 2, line.height), view.palette.accent, 0)
