"""The line above the board: the most pressing thing to say, and at most one button that answers it."""

from typing import NamedTuple

from puzzle.app.play.actions import PlayAction, PlayActions
from puzzle.app.play.level.open_level import Mode
from puzzle.app.play.screen import PlayScreen
from puzzle.render.palette import Colour
from puzzle.ui.play.backward import backward_tip
from puzzle.ui.widgets.frame import CENTRE
from puzzle.ui.widgets.lettering import Face
from puzzle.ui.widgets.rect import Rect
from puzzle.ui.widgets.view import View

_SIZE = 15.5
_RESTARTS_BEFORE_HINT, _TIMES_PAR_BEFORE_HINT = 2, 3


class _Tip(NamedTuple):
    text: str
    colour: Colour | None = None
    action: PlayAction | None = None


def tip(view: View, play: PlayScreen, row: Rect) -> None:
    frame, (text, colour, action) = view.frame, _most_pressing(view, play)
    if action and play.can(action):
        label = "Play backwards" if action is PlayActions.SWITCH_DIRECTION else action.label
        width = frame.text_width(label, 14, Face.BOLD) + frame.key_cap_width(view.keymap.label(action)) + 34
        row = row.centred(min(row.width, frame.text_width(text, _SIZE) + width + 16), row.height)
        view.action_button(row.cut_right(width, gap=14).centred(width, 32), action, label)
    # The row holds two lines, or three of the smallest letters.
    lines = frame.text_width(text[:1000], _SIZE) / row.width
    size = _SIZE if lines < 1.8 else 13 if lines < 2.2 else 10.8
    frame.text(row, text, size, colour, align=CENTRE)


def _most_pressing(view: View, play: PlayScreen) -> _Tip:
    palette, history = view.palette, play.open_level.history
    if notice := play.notices.shown:
        is_lost = play.mode is Mode.PLAYING and play.solver_help.deadlock
        action = getattr(PlayActions, notice.action, PlayActions.UNDO_TO_SAFETY if is_lost else None)
        return _Tip(notice.text, palette.warning if notice.is_problem else palette.accent, action)
    if text := play.solver_help.search_note:
        return _Tip(text, palette.accent)
    if view.tip:
        return _Tip(view.tip, palette.muted_text)
    if play.mode is Mode.BACKWARD:
        return _Tip(backward_tip(play))
    if play.mode is not Mode.PLAYING:
        return _Tip("" if play.mode is Mode.WON else play.review.note)
    if deadlock := play.solver_help.deadlock:
        text = f"No way to win: a marked box {deadlock.cause.value}."
        return _Tip(text, palette.warning, PlayActions.UNDO_TO_SAFETY)
    if text := play.review.note:
        return _Tip(text)
    if play.introductions.tip:
        return _Tip(
            play.introductions.tip, palette.accent, PlayActions.BRANCHES if play.open_level.forks else None
        )
    if history.is_assisted:
        text = "You had help, so this try earns no medal or rank. Restart to play unaided."
        if history.starts_clean_line:
            text = "Move to start afresh, unaided. Redo brings back the moves that you had help with."
        return _Tip(text, palette.muted_text, PlayActions.HINT)
    stop, par = play.place.stop, play.place.entry.par
    is_long = par and history.game.moves > _TIMES_PAR_BEFORE_HINT * par.moves + 30
    is_stuck = (
        is_long or len(history.branches.restarts) >= _RESTARTS_BEFORE_HINT
    ) and not play.open_level.best
    if idea := play.solver_help.told_idea:
        return _Tip(idea, None, PlayActions.HINT)
    if stop and stop.action:
        return _Tip(play.place.tip, None, getattr(PlayActions, stop.action))
    if is_stuck:
        skip = f", or skip it for now with {play.key_for('NEXT_LEVEL')}" if play.place.neighbour(1) else ""
        return _Tip(play.place.tip or f"Stuck? Take a hint{skip}.", None, PlayActions.HINT)
    return _Tip(play.place.tip)
