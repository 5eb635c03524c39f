"""The pack, its levels with previews, and under the open one its solutions."""

import sys
from functools import partial

from puzzle.app.editor.actions import EditorActions
from puzzle.app.editor.level_list import click
from puzzle.app.editor.report import Summary
from puzzle.app.editor.screen import EditorScreen
from puzzle.editor import commands
from puzzle.editor.problems import preview
from puzzle.engine.wording import counted
from puzzle.render.palette import mix
from puzzle.render.thumbnails import draft_thumbnail
from puzzle.ui.editor.authors import marks
from puzzle.ui.widgets.frame import RIGHT
from puzzle.ui.widgets.lettering import Face
from puzzle.ui.widgets.rect import Rect
from puzzle.ui.widgets.shapes import Icon
from puzzle.ui.widgets.view import GAP, MOUSE, View

_ROW = 48
_SELECTED = 0.25
_ONE_MORE = "Cmd" if sys.platform == "darwin" else "Ctrl"


def level_list(view: View, editor: EditorScreen, column: Rect) -> None:
    second, first = column.cut_bottom(32, gap=GAP), column.cut_bottom(32, gap=GAP)
    view.action_button(second.cut_left(88, gap=6), EditorActions.REMOVE, "Remove")
    if count := len(editor.selected_indexes):
        _selection_heading(view, editor, count, column.cut_top(32, gap=GAP))
        view.action_button(first.cut_left(88, gap=6), EditorActions.CUT)
        view.action_button(first, EditorActions.COPY)
        view.action_button(second, EditorActions.PASTE)
    else:
        top = column.cut_top(32, gap=GAP)
        view.action_button(top.cut_left(100, gap=6), EditorActions.GO_TO, "Go to", Icon.SEARCH)
        view.action_button(top, EditorActions.SORT, "Sort")
        if view.frame.is_hovered(top):
            view.tip = "Sorts the pack by difficulty, easiest first. Levels with no estimate go last."
        view.action_button(first.cut_left(88, gap=6), EditorActions.ADD, "New")
        view.action_button(first, EditorActions.DUPLICATE, "Duplicate")
        view.action_button(second.cut_left(47, gap=6), EditorActions.MOVE_UP, "", Icon.UP)
        view.action_button(second, EditorActions.MOVE_DOWN, "", Icon.DOWN)

    levels, attached, first_attached = (
        editor.history.document.levels,
        len(editor.draft.attachments),
        editor.index + 2,
    )
    editor.list_cursor.resize(1 + len(levels) + attached)
    editor.levels_in_view = []
    column.width += 8
    for row, rect in view.scrolling_list(column, editor.list_cursor, (column.width, _ROW), 6):
        if row == 0:
            _pack(view, editor, rect)
        elif 0 <= row - first_attached < attached:
            _attachment(view, editor, row - first_attached, rect)
        else:
            _level(view, editor, row - 1 if row < first_attached else row - 1 - attached, rect)


def _selection_heading(view: View, editor: EditorScreen, count: int, rect: Rect) -> None:
    frame, palette = view.frame, view.palette
    colour = mix(palette.card, palette.accent, _SELECTED)
    frame.clickable_panel(rect, "Select none", editor.press, MOUSE, EditorActions.CANCEL, colour=colour)
    rect = rect.inset(10, 0)
    frame.key_cap(rect, view.keymap.label(EditorActions.CANCEL))
    frame.text(rect.centred(rect.width, 20), f"{count:,} selected", 14, face=Face.BOLD)


def _pack(view: View, editor: EditorScreen, rect: Rect) -> None:
    document = editor.history.document
    view.frame.clickable_panel(rect, "Pack", editor.go_to, None, is_chosen=editor.shows_pack)
    marks(view, editor, None, rect)
    _two_lines(
        view, rect.inset(10, 0), document.title or "Untitled pack", counted(len(document.levels), "level")
    )


def _level(view: View, editor: EditorScreen, index: int, rect: Rect) -> None:
    frame, draft = view.frame, editor.history.document.levels[index]
    editor.levels_in_view.append(draft)
    rect.cut_left(GAP)
    is_chosen = index == editor.index and not editor.shows_pack
    is_selected, pointer = draft.key in editor.level_selection, frame.pointer
    colour = mix(view.palette.card, view.palette.accent, _SELECTED) if is_selected else view.palette.card
    choose = partial(click, editor, index, pointer.is_ctrl_down, pointer.is_shift_down)
    frame.clickable_panel(rect, f"Level {index + 1}", choose, colour=colour, is_chosen=is_chosen)
    if frame.is_hovered(rect):
        view.tip = f"{_ONE_MORE}+click or Shift+click selects several levels, to copy, cut or remove."
    marks(view, editor, draft.key, rect)
    rect = rect.inset(4, 4)
    frame.picture(rect.cut_left(50, gap=GAP), draft_thumbnail, preview(draft), view.palette)
    number, summary = str(index + 1), editor.checks.summary_of(draft) or Summary("Checking")
    title = f"Level {number}" if draft.title in ("", number) else f"{number}. {draft.title}"
    text, is_problem = summary.text, summary.is_problem
    if not is_problem and (duplicate := editor.duplicates.finding_for(editor.history.document, draft)):
        text, is_problem = duplicate.brief, True
    if is_selected:
        frame.icon(rect.cut_right(14, gap=2).inset(1, 0), Icon.TICK, view.palette.accent)
    elif summary.difficulty:
        corner = Rect(rect.right - 30, rect.bottom - 19, 28, 17)
        frame.text(corner, f"{summary.difficulty:.1f}", 11.5, face=Face.BOLD, align=RIGHT)
        if frame.is_hovered(corner):
            view.tip = "The level's difficulty: an estimate, from 1 to 10."
    _two_lines(view, rect, title, text, is_problem=is_problem)


def _attachment(view: View, editor: EditorScreen, number: int, rect: Rect) -> None:
    frame, attachment = view.frame, editor.draft.attachments[number]
    finding = editor.checks.finding_for(number, editor.draft.attachments)
    rect.cut_left(2 * GAP)
    title = attachment.title or ("Solution" if attachment.is_solution else "Saved game")
    if frame.is_hovered(rect):
        view.tip = ". ".join(filter(None, (title, " ".join(attachment.notes[:400].split()))))
    frame.clickable_panel(
        rect, f"Solution {number + 1}", editor.watch, attachment.text, colour=view.palette.background
    )
    is_broken = bool(finding and finding.is_problem)
    rect = rect.inset(6, 0)
    cross = rect.cut_right(22).centred(22, 22)
    frame.clickable_panel(
        cross, f"Remove solution {number + 1}", editor.execute, commands.detach(editor.index, number)
    )
    frame.icon(cross.centred(13, 13), Icon.CROSS, view.palette.muted_text)
    text = (finding.brief or finding.text) if finding else ""
    _two_lines(view, rect, title, text, is_problem=is_broken)


def _two_lines(view: View, rect: Rect, title: str, text: str, *, is_problem: bool = False) -> None:
    rect = rect.centred(rect.width, 36)
    view.frame.text(rect.cut_top(19), title, 13.5, face=Face.BOLD)
    view.frame.text(rect, text, 11.5, view.palette.warning if is_problem else view.palette.muted_text)
