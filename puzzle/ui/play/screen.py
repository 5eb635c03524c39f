"""The game's screen: a tip, the board, the timeline and the controls, beside the side column."""

from puzzle.app.play.actions import PlayActions
from puzzle.app.play.level.open_level import Mode
from puzzle.app.play.screen import PlayScreen
from puzzle.ui.play.backward import backward_bar, backward_tip
from puzzle.ui.play.confetti import confetti
from puzzle.ui.play.side_column import side_column
from puzzle.ui.play.timeline import timeline
from puzzle.ui.play.turn_bar import turn_bar
from puzzle.ui.widgets.frame import CENTRE
from puzzle.ui.widgets.lettering import Face
from puzzle.ui.widgets.rect import Rect
from puzzle.ui.widgets.shapes import Icon
from puzzle.ui.widgets.view import GAP, View


def play_screen(view: View, play: PlayScreen) -> None:
    area = view.frame.area.inset(0, 0)
    side_column(view, play, area.cut_right(352))
    area = area.inset(20, 0)
    tip = area.cut_top(64).inset(0, 2)
    area.cut_bottom(14)
    _controls(view, play, area.cut_bottom(44, gap=10))
    timeline(view, play, area.cut_bottom(42, gap=32))
    if play.open_level.game.is_backward:
        backward_bar(view, area)
    turn_bar(view, play.open_level.camera.turn, area)
    view.show_board_in(area)
    _tip(view, play, tip)
    if celebration := play.open_level.celebration:
        confetti(view, area, celebration, 150 if play.has_finished_pack else 50)


def _tip(view: View, play: PlayScreen, rect: Rect) -> None:
    if notice := play.notices.shown:
        colour = view.palette.warning if notice.is_problem else view.palette.accent
        view.frame.text(rect, notice.text, 14.5, colour, align=CENTRE)
    elif text := play.solver_help.search_note:
        view.frame.text(rect, text, 14.5, view.palette.accent, align=CENTRE)
    elif view.tip:
        view.frame.text(rect, view.tip, 14.5, view.palette.muted_text, align=CENTRE)
    elif play.open_level.mode is Mode.BACKWARD:
        view.frame.text(rect, backward_tip(play), 14.5, view.palette.muted_text, align=CENTRE)
    elif play.open_level.mode is Mode.WON and play.has_finished_pack:
        view.frame.text(
            rect, f"You have finished {play.place.pack.title}!", 26, view.palette.warning, Face.BOLD, CENTRE
        )
    elif play.open_level.mode is Mode.PLAYING and (deadlock := play.solver_help.deadlock):
        undo, safety = map(view.keymap.label, (PlayActions.UNDO, PlayActions.UNDO_TO_SAFETY))
        way_back = f"{undo} undoes a move, and {safety} undoes to safety."
        text = f"No way to win: a marked box {deadlock.cause.value}. {way_back}"
        view.frame.text(rect, text, 14.5, align=CENTRE)
    elif text := play.review.note:
        view.frame.text(rect, text, 14.5, align=CENTRE)
    elif play.open_level.mode is Mode.PLAYING and play.introductions.tip:
        view.frame.text(rect, play.introductions.tip, 15, view.palette.accent, align=CENTRE)
    elif play.open_level.mode is Mode.PLAYING:
        view.frame.text(rect, play.place.entry.tip, 15.5, align=CENTRE)


def _controls(view: View, play: PlayScreen, rect: Rect) -> None:
    open_level, row = play.open_level, rect.centred(548, rect.height)
    if open_level.playback:
        start, back, pause, forward = (row.cut_left(width, GAP) for width in (112, 126, 150, 136))
        view.action_button(start, PlayActions.RESTART, "Start", Icon.RESTART)
        view.action_button(back, PlayActions.UNDO, "Back", Icon.UNDO)
        label, icon = ("Pause", Icon.PAUSE) if open_level.playback.is_playing else ("Play", Icon.PLAY)
        view.action_button(pause, PlayActions.PLAY_OR_PAUSE, label, icon, primary=True)
        view.action_button(forward, PlayActions.REDO, "Step", Icon.REDO)
    else:
        history = open_level.history
        undo, redo, restart = row.columns(3, GAP)
        view.action_button(
            undo, PlayActions.UNDO, "Undo restart" if history.can_undo_restart else "Undo", Icon.UNDO
        )
        label = "Redo restart" if history.can_redo_restart else "Rejoin" if history.can_rejoin else "Redo"
        view.action_button(redo, PlayActions.REDO, label, Icon.REDO)
        view.action_button(restart, PlayActions.RESTART, icon=Icon.RESTART)
