"""The tree of lines, one row each."""

from puzzle.app.play.level.branch_list import BranchList, title_of
from puzzle.engine.wording import counted
from puzzle.render.palette import with_look
from puzzle.ui.widgets import shapes
from puzzle.ui.widgets.lettering import Face
from puzzle.ui.widgets.rect import Rect
from puzzle.ui.widgets.view import View

_HINT = "Click a line, or press Enter, to go back to it. The line that you leave is kept too."
_INDENT, _DEEPEST = 26, 8


def branch_list(view: View, branches: BranchList) -> None:
    panel = view.dialog_panel(branches, "Branches", (780, 1000), _HINT)
    places = dict(view.scrolling_list(panel, branches.cursor, (panel.width, 82), 8))
    for index, rect in places.items():
        rect.cut_left(_INDENT * min(branches.rows[index].depth, _DEEPEST))
    for index in range(len(branches.rows)):
        _link_to_parent(view, branches, index, places, panel)
    for index, rect in places.items():
        _line(view, branches, index, rect)
    if len(branches.rows) == 1:
        panel.cut_top(110)
        note = "When you undo a push and play on differently, the line that you left appears here."
        view.frame.text(panel.cut_top(44), note, 15, view.palette.muted_text)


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
    branch, game = row.branch, branches.game_at(row)
    is_chosen = index == branches.cursor.index
    frame.clickable_panel(rect, f"Line {index + 1}", branches.choose, index, is_chosen=is_chosen)
    rect = rect.inset(7, 7)
    frame.picture(
        rect.cut_left(104, gap=14),
        shapes.thumbnail,
        game.level,
        game.player,
        game.boxes,
        with_look(palette, branches.look),
    )
    upper, lower = rect.cut_right(118, gap=8).centred(118, 64).grid(1, 2, 4)
    name_key, delete_key = ("N", "Del") if is_chosen else ("", "")
    frame.button(upper, "Rename" if branch.name else "Bookmark", branches.ask_name, index, key=name_key)
    can_delete = branches.can_delete(index)
    frame.button(lower, "Delete", branches.ask_to_delete, index, key=delete_key, enabled=can_delete)

    title = f"You are here · {title_of(branch)}" if row.is_current else title_of(branch)
    placed = f"{len(game.level.boxes) - game.boxes_left} of {len(game.level.boxes)} on goals"
    facts = [counted(game.moves, "move"), counted(game.pushes, "push"), "solved" if game.solved else placed]
    if branch.length > game.moves:
        facts.append(f"{branch.length - game.moves:,} to redo")
    if branch.is_assisted:
        facts.append("assisted")
    rect = rect.centred(rect.width, 46)
    colour = palette.accent if row.is_current else palette.warning if branch.name else palette.text
    frame.text(rect.cut_top(24), title, 16, colour, Face.BOLD)
    frame.text(rect, " · ".join(facts), 13.5, palette.muted_text)
