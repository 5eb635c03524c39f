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
    size = _SIZE if frame.text_width(text[:1000], _SIZE) < 1.8 * row.width else 11 + 2 * (len(text) < 280)
    frame.text(row, text, size, colour, align=CENTRE)


def _most_pressing(view: View, play: PlayScreen) -> _Tip:
    palette, history = view.palette, play.open_level.history
    if notice := play.notices.shown:
        return _Tip(notice.text, palette.warning if notice.is_problem else palette.accent)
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
        return _Tip(play.introductions.tip, palette.accent)
    if history.is_assisted:
        text = "Assisted, so no medal. To play it unaided, restart, or switch to your own line."
        if history.starts_clean_line:
            text = "A step starts a line of your own. Redo follows the assisted one."
        return _Tip(text, palette.muted_text, PlayActions.HINT)
    stop, par = play.place.stop, play.place.entry.par
    is_long = par and history.game.moves > _TIMES_PAR_BEFORE_HINT * par.moves + 30
    is_stuck = (
        is_long or len(history.branches.restarts) >= _RESTARTS_BEFORE_HINT
    ) and not play.open_level.best
    if stop and stop.action:
        return _Tip(play.place.tip, None, getattr(PlayActions, stop.action))
    if is_stuck:
        return _Tip(play.place.tip or "Stuck? A hint marks the next push.", None, PlayActions.HINT)
    return _Tip(play.place.tip)
