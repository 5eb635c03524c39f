"""Text fields and a button."""

from functools import partial

from puzzle.app.dialogs.form import Form
from puzzle.ui.widgets.text_box import text_box
from puzzle.ui.widgets.view import View


def form_dialog(view: View, form: Form) -> None:
    frame, palette = view.frame, view.palette
    panel = view.dialog_panel(form, form.title, (560, 198 + 72 * len(form.fields)))
    for index, field in enumerate(form.fields):
        frame.text(panel.cut_top(20, gap=4), field.label, 13.5, palette.muted_text)
        rect, focus = panel.cut_top(38, gap=10), partial(form.focus, index)
        text_box(view, rect, field.label, field, field.hint, focus, has_focus=index == form.index)
    frame.button(panel.cut_bottom(38, gap=8), form.button, form.confirm, key="Enter", primary=True)
    frame.text(panel, form.problem or form.note, 14, palette.warning if form.problem else palette.muted_text)
