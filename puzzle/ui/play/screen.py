"""The game's screen: a tip, the board, the timeline and the controls, beside the side column."""

from puzzle.app.play.actions import Action, Mode
from puzzle.ui.play.side_column import side_column
from puzzle.ui.play.timeline import timeline
from puzzle.ui.widgets.frame import CENTRE
from puzzle.ui.widgets.rect import Rect
from puzzle.ui.widgets.shapes import Icon
from puzzle.ui.widgets.view import GAP, View


def game_screen(view: View) -> None:
    area = view.frame.area.inset(0, 0)
    side_column(view, area.cut_right(332))
    area = area.inset(20, 0)
    _tip(view, area.cut_top(64).inset(0, 2))
    area.cut_bottom(18)
    _controls(view, area.cut_bottom(44, gap=4))
    timeline(view, area.cut_bottom(42, gap=6))
    view.board_area, frame, open_level = area, view.frame, view.session.open_level
    open_level.camera.look(
        frame.pixels(area.width), frame.pixels(area.height), frame.scale, open_level.animation.player
    )


def _tip(view: View, rect: Rect) -> None:
    session = view.session
    if notice := session.notices.shown:
        colour = view.palette.warning if notice.is_problem else view.palette.accent
        view.frame.text(rect, notice.text, 14.5, colour, align=CENTRE)
    elif session.solver_help.is_asking:
        view.frame.text(rect, "The solver is looking. Esc stops it.", 14.5, view.palette.accent, align=CENTRE)
    elif session.open_level.mode is Mode.PLAYING and (deadlock := session.solver_help.deadlock):
        undo, safety = map(session.preferences.keymap.label, (Action.UNDO, Action.UNDO_TO_SAFETY))
        way_back = f"{undo} undoes, and {safety} asks the solver how far."
        text = f"No way to win: a marked box {deadlock.cause.value}. {way_back}"
        view.frame.text(rect, text, 14.5, view.palette.muted_text, align=CENTRE)
    elif session.open_level.mode is Mode.PLAYING:
        view.frame.text(rect, session.place.entry.tip, 15.5, align=CENTRE)


def _controls(view: View, rect: Rect) -> None:
    open_level, row = view.session.open_level, rect.centred(566, rect.height)
    if open_level.playback:
        start, back, play, forward = (row.cut_left(width, GAP) for width in (118, 132, 152, 140))
        view.action_button(start, Action.RESTART, "Start", Icon.RESTART)
        view.action_button(back, Action.UNDO, "Back", Icon.UNDO)
        label, icon = ("Pause", Icon.PAUSE) if open_level.playback.is_playing else ("Play", Icon.PLAY)
        view.action_button(play, Action.PLAY_OR_PAUSE, label, icon, primary=True)
        view.action_button(forward, Action.REDO, "Step", Icon.REDO)
    else:
        undo, redo, restart = row.columns(3, GAP)
        view.action_button(
            undo, Action.UNDO, "Undo restart" if open_level.can_undo_restart else "Undo", Icon.UNDO
        )
        view.action_button(redo, Action.REDO, icon=Icon.REDO)
        view.action_button(restart, Action.RESTART, icon=Icon.RESTART)
