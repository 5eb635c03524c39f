"""A level's solutions, one row each."""

from puzzle.app.play.progress.win import medal_for
from puzzle.app.play.solution_list import SolutionList
from puzzle.ui.widgets import shapes
from puzzle.ui.widgets.frame import CENTRE
from puzzle.ui.widgets.lettering import Face
from puzzle.ui.widgets.rect import Rect
from puzzle.ui.widgets.view import GAP, View


def solution_list(view: View, solutions: SolutionList) -> None:
    frame, solver_help = view.frame, solutions.play.solver_help
    panel = view.dialog_panel(
        solutions, "Solutions to this level", (900, min(620, 190 + 60 * max(2, len(solutions.rows))))
    )
    hint = "Watching changes nothing in your game. A shortened solution is added as an assisted one."
    view.latest_notice(panel.cut_bottom(36, gap=4), solver_help.search_note or hint)
    place = panel.cut_bottom(34, gap=GAP).cut_left(290)
    frame.button(place, "Clear this level's progress", solutions.ask_to_clear, key="Ctrl+Del")
    if not solutions.rows:
        frame.text(
            panel,
            "None yet. Each win of yours will be listed here.",
            15,
            view.palette.muted_text,
            align=CENTRE,
        )
    for index, rect in view.scrolling_list(panel, solutions.cursor, (panel.width, 54), 6):
        _row(view, solutions, index, rect)


def _row(view: View, solutions: SolutionList, index: int, rect: Rect) -> None:
    frame, row, is_chosen = view.frame, solutions.rows[index], index == solutions.cursor.index
    frame.clickable_panel(rect, f"Solution {index + 1}", solutions.cursor.go_to, index, is_chosen=is_chosen)
    rect, is_own = rect.centred(rect.width - 20, 40), row.pack_title is None
    buttons = [("Watch", "Enter", solutions.watch), ("Copy", "Ctrl+C", solutions.copy)]
    if is_own:
        buttons += [("Shorten", "I", solutions.shorten), ("Delete", "Del", solutions.ask_to_delete)]
    for label, key, run in buttons:
        place = rect.cut_right(122, gap=6).centred(122, 32)
        frame.button(place, label, run, index, key=key if is_chosen else "")
    place, stored = rect.cut_left(40, gap=10), row.stored
    if is_own and (
        medal := medal_for(stored.moves, solutions.play.place.entry.par, is_assisted=stored.is_assisted)
    ):
        frame.picture(place, shapes.medal, medal)
    frame.text(rect.cut_top(22), stored.counts, 15, face=Face.BOLD)
    whose = "Yours, assisted" if stored.is_assisted else "Yours" if is_own else "From the pack"
    title = row.pack_title if row.pack_title != "Solution" else ""
    frame.text(rect, f"{whose}: {title}" if title else whose, 13, view.palette.muted_text)
