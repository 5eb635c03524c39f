"""The live checks: what is wrong with the open level, and what the solver has proved of it."""

from puzzle.app.editor.actions import EditorActions
from puzzle.app.editor.report import Remark
from puzzle.app.editor.screen import EditorScreen
from puzzle.engine.wording import sentence
from puzzle.ui.editor import marks
from puzzle.ui.widgets.lettering import Face
from puzzle.ui.widgets.rect import Rect
from puzzle.ui.widgets.shapes import Icon
from puzzle.ui.widgets.view import View

_GAP, _MORE = 3, 20


def checks(view: View, editor: EditorScreen, column: Rect) -> None:
    frame, heading = view.frame, column.cut_top(26, gap=5)
    label = "Hide marks" if editor.shows_marks else "Show marks"
    view.action_button(heading.cut_right(136), EditorActions.MARKS, label)
    frame.text(heading, "Checks", 16, face=Face.BOLD)
    if editor.can(EditorActions.KEEP_SOLUTION):
        view.action_button(column.cut_bottom(32, gap=4), EditorActions.KEEP_SOLUTION)
    remarks = _remarks(editor)
    first = editor.checks.first_shown if editor.checks.first_shown < len(remarks) else 0
    for number, remark in enumerate(remarks[first:], first):
        height = frame.text_height(remark.text, 13, column.width - 22, 4)
        if height + (_GAP + _MORE if first or number < len(remarks) - 1 else 0) > column.height:
            _turn_page(view, editor, f"And {len(remarks) - number:,} more", number, column)
            return
        _remark(view, editor, remark, column.cut_top(height, gap=_GAP))
    if first:
        _turn_page(view, editor, "Back to the first", 0, column)


def _remarks(editor: EditorScreen) -> list[Remark]:
    """Returns the verdict and what is wrong, and then what is only of interest."""
    if not (inspection := editor.checks.inspection):
        return []
    report, findings = editor.report, list(inspection.findings)
    if duplicate := editor.duplicates.finding_for(editor.history.document, editor.draft):
        findings.append(duplicate)
    findings += [
        each._replace(text=f"a solution fails: {each.text}")
        for each in inspection.attachments
        if each.is_problem
    ]
    remarks = [Remark(sentence(each.text), is_problem=each.is_problem) for each in findings]
    remarks = sorted([*remarks, *report.remarks], key=lambda remark: not remark.is_problem)
    if verdict := report.verdict:
        text = sentence(verdict.text)
        return [Remark(text, is_problem=verdict.is_problem, is_proof=report.is_as_meant), *remarks]
    return [Remark("The solver is looking."), *remarks] if inspection.is_playable else remarks


def _remark(view: View, editor: EditorScreen, remark: Remark, row: Rect) -> None:
    frame, palette = view.frame, view.palette
    colour = (
        palette.warning if remark.is_problem else palette.accent if remark.is_proof else palette.muted_text
    )
    if frame.is_hovered(row) and remark.more:
        view.tip = remark.more
    if remark.watch:
        frame.clickable_panel(row.inset(-4, -1), "Watch it", editor.watch, *remark.watch)
        frame.icon(Rect(row.right - 16, row.bottom - 17, 14, 14), Icon.PLAY, colour)
    icon = row.cut_left(16, gap=6).cut_top(18)
    if remark.mark:
        frame.picture(icon.centred(16, 16), marks.sample, remark.mark, palette)
    elif remark.is_problem or remark.is_proof:
        frame.icon(icon.centred(13, 13), Icon.TICK if remark.is_proof else Icon.CROSS, colour)
    frame.text(row, remark.text, 13, colour)


def _turn_page(view: View, editor: EditorScreen, label: str, first: int, column: Rect) -> None:
    row = column.cut_top(_MORE)
    view.frame.clickable_panel(row.inset(-4, 0), label, setattr, editor.checks, "first_shown", first)
    view.frame.icon(
        row.cut_left(16, gap=6).centred(13, 13), Icon.DOWN if first else Icon.UP, view.palette.text
    )
    view.frame.text(row, label, 13)
