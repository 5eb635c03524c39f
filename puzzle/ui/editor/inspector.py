"""The properties panel, generated from the document's typed fields, and the live checks under it."""

from functools import partial

from puzzle.app.editor.actions import EditorActions
from puzzle.app.editor.screen import EditorScreen
from puzzle.app.input.text_box import TextBox
from puzzle.editor import commands
from puzzle.editor.document import LevelDraft, MultilineText, PackDraft, Property, properties_of, value_of
from puzzle.editor.problems import Finding
from puzzle.engine.wording import counted, sentence
from puzzle.ui.widgets.frame import RIGHT
from puzzle.ui.widgets.lettering import Face
from puzzle.ui.widgets.rect import Rect
from puzzle.ui.widgets.shapes import Icon
from puzzle.ui.widgets.text_box import text_box
from puzzle.ui.widgets.view import GAP, View


def _field(view: View, editor: EditorScreen, which: Property, column: Rect) -> None:
    lines = (10 if editor.shows_pack else 6) if which.type is MultilineText else 1
    value, is_inherited = value_of(
        editor.history.document, None if editor.shows_pack else editor.index, which.name
    )
    typing = editor.field if editor.field and editor.field.property == which else None
    box = typing.box if typing else TextBox("" if is_inherited else str(value), has_lines=lines > 1)
    rect, focus = column.cut_top(12 + 19 * lines, gap=6), partial(editor.focus, which)
    text_box(
        view,
        rect,
        which.name,
        box,
        str(value) if is_inherited else "",
        focus,
        has_focus=bool(typing),
        size=13.5,
        scroll=editor.notes_scroll,
    )


def inspector(view: View, editor: EditorScreen, column: Rect) -> None:
    frame, palette, draft = view.frame, view.palette, editor.draft
    heading = column.cut_top(24, gap=2)
    if not editor.shows_pack:
        frame.text(
            heading.cut_right(90), f"{draft.width} by {draft.height}", 12.5, palette.muted_text, align=RIGHT
        )
    frame.text(heading, "Pack" if editor.shows_pack else f"Level {editor.index + 1}", 16, face=Face.BOLD)
    for which in properties_of(PackDraft if editor.shows_pack else LevelDraft):
        row = column.cut_top(20, gap=2)
        _inheritance(view, editor, which, row.cut_right(160))
        frame.text(row, which.name.replace("_", " ").capitalize(), 12.5, palette.muted_text)
        _field(view, editor, which, column)
    column.cut_top(4)
    frame.text(column.cut_top(24, gap=2), "Checks", 16, face=Face.BOLD)
    _checks(view, editor, column)


def _inheritance(view: View, editor: EditorScreen, which: Property, row: Rect) -> None:
    frame, palette = view.frame, view.palette
    heir = next(
        (each for each in properties_of(LevelDraft) if each.name == which.name and each.can_inherit), None
    )
    if not heir:
        return
    if editor.shows_pack:
        overrides = editor.history.document.overrides[heir.name]
    else:
        overrides = 0 if getattr(editor.draft, heir.name) is None else 1
    if overrides:
        if editor.shows_pack:
            label, reset = f"Reset {counted(overrides, 'override')}", commands.inherit_everywhere(heir)
        else:
            label, reset = "Use the pack's", commands.set_property(editor.index, heir, "")
        rect = row.cut_right(frame.text_width(label, 12, Face.BOLD) + 14)
        frame.clickable_panel(rect, label, editor.execute, reset, colour=palette.button)
        frame.text(rect.inset(6, 0), label, 12, face=Face.BOLD)
    else:
        text = "Its levels inherit this" if editor.shows_pack else "Inherited from the pack"
        frame.text(row, text, 12, palette.muted_text, align=RIGHT)


def _checks(view: View, editor: EditorScreen, column: Rect) -> None:
    frame, palette, checks = view.frame, view.palette, editor.checks
    if not (inspection := checks.inspection):
        return
    if editor.can(EditorActions.KEEP_SOLUTION):
        view.action_button(column.cut_bottom(32, gap=4), EditorActions.KEEP_SOLUTION)
    verdict = checks.verdict or Finding("the solver is looking", is_problem=False)
    findings = [verdict, *inspection.findings] if inspection.is_playable else list(inspection.findings)
    if duplicate := editor.duplicates.finding_for(editor.history.document, editor.draft):
        findings.append(duplicate)
    findings += [
        each._replace(text=f"a solution fails: {each.text}")
        for each in inspection.attachments
        if each.is_problem
    ]
    for number, finding in enumerate(findings):
        text = sentence(finding.text)
        height = frame.text_height(text, 13, column.width - 20, 4)
        room_for_more = 18 if number < len(findings) - 1 else 0
        if height + room_for_more > column.height:
            frame.text(column.cut_top(18), f"And {len(findings) - number:,} more.", 13, palette.warning)
            break
        is_proof = finding is verdict and bool(checks.solution)
        colour = palette.warning if finding.is_problem else palette.accent if is_proof else palette.muted_text
        row = column.cut_top(height, gap=GAP - 3)
        icon = row.cut_left(13, gap=7).cut_top(18)
        if finding.is_problem or is_proof:
            frame.icon(icon, Icon.TICK if is_proof else Icon.CROSS, colour)
        frame.text(row, text, 13, colour)
