"""The properties panel, generated from the document's typed fields, and the live checks under it."""

from functools import partial

from puzzle.app.editor.screen import EditorScreen
from puzzle.app.input.text_box import TextBox
from puzzle.editor import commands
from puzzle.editor.document import LevelDraft, MultilineText, PackDraft, Property, properties_of, value_of
from puzzle.engine.wording import counted
from puzzle.ui.editor.checks import checks
from puzzle.ui.widgets.frame import RIGHT
from puzzle.ui.widgets.lettering import Face
from puzzle.ui.widgets.rect import Rect
from puzzle.ui.widgets.text_box import text_box
from puzzle.ui.widgets.view import View


def _field(view: View, editor: EditorScreen, which: Property, column: Rect) -> None:
    value, is_inherited = value_of(
        editor.history.document, None if editor.shows_pack else editor.index, which.name
    )
    typing = editor.field if editor.field and editor.field.property == which else None
    # A level with no notes leaves their room to the checks.
    notes_lines = 10 if editor.shows_pack else 6 if value or typing else 2
    lines = notes_lines if which.type is MultilineText else 1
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
    checks(view, editor, column)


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
