"""The strip over a board that is turned or mirrored, which says so and offers the way back."""

from puzzle.app.play.actions import PlayActions
from puzzle.app.play.level.turns import in_words
from puzzle.engine.turning import UPRIGHT, Turn
from puzzle.ui.widgets.rect import Rect
from puzzle.ui.widgets.view import View


def turn_bar(view: View, turn: Turn, board_area: Rect) -> None:
    """Draws the strip, in room that it cuts off the board's."""
    if turn == UPRIGHT:
        return
    row = board_area.cut_top(28, gap=6).centred(548, 28)
    view.action_button(row.cut_right(120, gap=6), PlayActions.VIEW_UPRIGHT, "Reset")
    view.action_button(row.cut_right(128, gap=6), PlayActions.MIRROR_VIEW, "Mirror")
    view.action_button(row.cut_right(82, gap=6), PlayActions.TURN_VIEW, "Turn")
    view.frame.text(row, f"View {in_words(turn)}", 13, view.palette.warning)
