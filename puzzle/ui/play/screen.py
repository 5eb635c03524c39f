"""The game's screen: the heading, a tip, the board, the controls and the timeline, and at times a card."""

from puzzle.app.play.actions import PlayActions
from puzzle.app.play.level.open_level import Mode
from puzzle.app.play.screen import PlayScreen
from puzzle.ui.play.backward import backward_card
from puzzle.ui.play.cards import replay_card, submission_card
from puzzle.ui.play.confetti import confetti
from puzzle.ui.play.heading import heading
from puzzle.ui.play.timeline import timeline
from puzzle.ui.play.tip import tip
from puzzle.ui.play.turn_bar import turn_bar
from puzzle.ui.play.win_card import win_card
from puzzle.ui.widgets.rect import Rect
from puzzle.ui.widgets.shapes import Icon
from puzzle.ui.widgets.view import GAP, View

_CARD_WIDTH = 330
_SLIDE_SECONDS = 0.35


def play_screen(view: View, play: PlayScreen) -> None:
    open_level, area = play.open_level, view.frame.area.inset(20, 14)
    heading(view, play, area.cut_top(48, gap=2))
    tip_row, row = area.cut_top(44, gap=2), area.cut_bottom(44, gap=32)
    _controls(view, play, row)
    timeline(view, play, row.inset(8, 1))
    whole = area.inset(0, 0)
    _card(view, play, area)
    turn_bar(view, open_level.camera.turn, area)
    view.show_board_in(area)
    tip(view, play, tip_row)
    if open_level.celebration:
        confetti(view, whole, open_level.celebration, 150 if play.has_finished_group else 50)


def _card(view: View, play: PlayScreen, area: Rect) -> None:
    """Draws the present mode's card, if it has one, in room that it cuts off the board's."""
    open_level, status = play.open_level, play.online.status
    if open_level.mode is Mode.PLAYING and not status:
        return
    slid = min(1, open_level.celebration.seconds / _SLIDE_SECONDS) if open_level.celebration else 1
    column = area.cut_right((_CARD_WIDTH + 20) * (1 - (1 - slid) ** 3))
    column = Rect(column.left + 20, column.top, _CARD_WIDTH, column.height)
    if open_level.playback:
        replay_card(view, play, column, open_level.playback)
    elif open_level.game.is_backward:
        backward_card(view, play, column)
    elif open_level.win:
        win_card(view, play, column, open_level.win)
    elif status:
        submission_card(view, play, column, status)


def _controls(view: View, play: PlayScreen, row: Rect) -> None:
    """Draws the buttons, in room that it cuts off the left of `row`."""
    open_level = play.open_level
    if open_level.playback:
        start, back, pause, forward = (row.cut_left(width, GAP) for width in (110, 124, 146, 132))
        view.action_button(start, PlayActions.RESTART, "Start", Icon.RESTART)
        view.action_button(back, PlayActions.UNDO, "Back", Icon.UNDO)
        label, icon = ("Pause", Icon.PAUSE) if open_level.playback.is_playing else ("Play", Icon.PLAY)
        view.action_button(pause, PlayActions.PLAY_OR_PAUSE, label, icon, primary=True)
        view.action_button(forward, PlayActions.REDO, "Step", Icon.REDO)
    else:
        history = open_level.history
        undo, redo, restart = (row.cut_left(width, GAP) for width in (144, 144, 132))
        view.action_button(
            undo, PlayActions.UNDO, "Undo restart" if history.can_undo_restart else "Undo", Icon.UNDO
        )
        label = "Redo restart" if history.can_redo_restart else "Rejoin" if history.can_rejoin else "Redo"
        view.action_button(redo, PlayActions.REDO, label, Icon.REDO)
        view.action_button(restart, PlayActions.RESTART, icon=Icon.RESTART)
