"""The tree of lines, one row each."""

from puzzle.app.play.level.branch_list import BranchList
from puzzle.app.play.level.preview import Preview
from puzzle.engine.wording import counted
from puzzle.ui.play.preview import preview_picture
from puzzle.ui.widgets.lettering import Face
from puzzle.ui.widgets.rect import Rect
from puzzle.ui.widgets.shapes import Icon
from puzzle.ui.widgets.view import GAP, View

_HINT = "Click a line to see it, and its arrow to go back to it. The line that you leave is kept too."
_INDENT, _DEEPEST = 14, 6


def branch_list(view: View, branches: BranchList) -> None:
    panel = view.dialog_panel(branches, "Branches", (1240, 1000), _HINT)
    _chosen(view, branches, panel.cut_right(panel.width * 0.44, gap=12))
    places = dict(view.scrolling_list(panel, branches.cursor, (panel.width, 84), 6))
    for index, rect in places.items():
        rect.cut_left(_INDENT * min(branches.rows[index].depth, _DEEPEST))
    for index in range(len(branches.rows)):
        _link_to_parent(view, branches, index, places, panel)
    for index, rect in places.items():
        _line(view, branches, index, rect)
    if len(branches.rows) == 1:
        panel.cut_top(110)
        move = "pull" if branches.told(0)[0].game.is_backward else "push"
        note = f"When you undo a {move} and play on differently, the line that you left appears here."
        view.frame.text(panel.cut_top(64), note, 15, view.palette.muted_text)


def _link_to_parent(
    view: View, branches: BranchList, index: int, places: dict[int, Rect], panel: Rect
) -> None:
    row = branches.rows[index]
    if row.parent_row is None or index < min(places) or row.parent_row > max(places):
        return
    x = panel.left + _INDENT * (min(row.depth, _DEEPEST) - 0.5)
    top = places[row.parent_row].bottom if row.parent_row in places else panel.top
    bottom = places[index].top + places[index].height / 2 if index in places else panel.bottom
    view.frame.panel(Rect(x, top, 2, bottom - top), view.palette.muted_text, 0)
    if index in places:
        view.frame.panel(Rect(x, bottom - 2, _INDENT / 2, 2), view.palette.muted_text, 0)


def _line(view: View, branches: BranchList, index: int, rect: Rect) -> None:
    frame, palette, row = view.frame, view.palette, branches.rows[index]
    story, preview = branches.told(index)
    frame.clickable_panel(
        rect, f"Line {index + 1}", branches.click, index, is_chosen=index == branches.cursor.index
    )
    rect = rect.inset(6, 4)
    frame.button(rect.cut_right(30, gap=6).centred(30, 34), "", branches.choose, index, icon=Icon.PLAY)
    thumbnail = rect.cut_left(76, gap=10).inset(0, 2)
    frame.picture(thumbnail, preview_picture, preview._replace(letters=()), branches.board_palette)
    title = f"You are here · {story.title}" if row.is_current else story.title
    colour = palette.accent if row.is_current else palette.warning if row.branch.name else palette.text
    title_height = 21 if frame.text_width(title[:200], 15, Face.BOLD) <= rect.width - 2 else 41
    rect = rect.centred(rect.width, title_height + 17 * len(story.facts))
    frame.text(rect.cut_top(title_height), title, 15, colour, Face.BOLD)
    for facts in story.facts:
        frame.text(rect.cut_top(17), facts, 13, palette.muted_text)


def _chosen(view: View, branches: BranchList, column: Rect) -> None:
    """Draws the chosen line large, and what can be done with it."""
    frame, palette, index = view.frame, view.palette, branches.cursor.index
    row, (story, preview) = branches.rows[index], branches.told(index)
    buttons = column.cut_bottom(34, gap=GAP)
    can_delete = branches.can_delete(index)
    frame.button(
        buttons.cut_right(108, gap=6), "Delete", branches.ask_to_delete, index, key="Del", enabled=can_delete
    )
    naming = "Rename" if row.branch.name else "Bookmark"
    frame.button(buttons.cut_right(124, gap=6), naming, branches.ask_name, index, key="N")
    frame.button(buttons, "Go there", branches.choose, index, key="Enter", primary=True)
    frame.text(column.cut_bottom(38, gap=4), _legend(preview, row.is_current), 13, palette.muted_text)
    frame.text(column.cut_bottom(42, gap=4), story.events, 15, face=Face.BOLD)
    frame.picture(column, preview_picture, preview, branches.board_palette)


def _legend(preview: Preview, is_current: bool) -> str:
    if is_current:
        return "This is the present position."
    if not preview.differing:
        return "Every box stands where one does now."
    boxes = counted(len(preview.differing), "box")
    return f"Blue rings: {boxes} not where one is now. Empty squares: where boxes are now."
