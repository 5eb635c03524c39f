"""The card and the tip while playing backwards."""

from puzzle.app.play.actions import PlayActions
from puzzle.app.play.screen import PlayScreen
from puzzle.app.preferences import GHOSTS
from puzzle.engine.wording import counted
from puzzle.ui.play.cards import BUTTON, titled_card
from puzzle.ui.widgets.lettering import Face
from puzzle.ui.widgets.rect import Rect
from puzzle.ui.widgets.shapes import Icon
from puzzle.ui.widgets.view import View


def backward_card(view: View, play: PlayScreen, column: Rect) -> None:
    frame, open_level = view.frame, play.open_level
    game, join, is_assisted = open_level.game, open_level.ends.join, open_level.history.is_assisted
    height = 182 + 112 * bool(join) + 24 * is_assisted
    inside = titled_card(view, column, height, "Playing backwards", Icon.REWIND)
    matched = f"{len(game.boxes & open_level.ends.other_boxes):,} / {len(game.boxes):,}"
    view.labelled_value(inside.cut_top(28, gap=8), "Boxes where forward play has them", matched)
    pulling, ghosts = inside.cut_top(BUTTON, gap=6).columns(2, 6)
    view.action_button(pulling, PlayActions.PULLING, "Pulling", primary=open_level.is_pulling)
    view.action_button(ghosts, PlayActions.GHOSTS, "Ghosts", primary=play.services.preferences.is_on(GHOSTS))
    view.action_button(inside.cut_top(BUTTON), PlayActions.SWITCH_DIRECTION, "Play forwards", Icon.PLAY)
    if is_assisted:
        frame.text(inside.cut_top(24), "You had help, so this earns no medal.", 13, view.palette.muted_text)
    if join:
        view.action_button(inside.cut_bottom(BUTTON), PlayActions.JOIN, primary=True)
        best = f" Your best has {open_level.best[0].moves:,}." if open_level.best else ""
        kind = "An assisted" if join.is_assisted else "A"
        frame.text(inside.cut_top(36).inset(0, 6), "The directions meet", 16, view.palette.accent, Face.BOLD)
        frame.text(inside, f"{kind} solution of {counted(len(join.codes), 'move')}.{best}", 13.5)


def backward_tip(play: PlayScreen) -> str:
    level = play.open_level
    steps = "A step away from a box pulls it, unless you hold Shift."
    steps = steps if level.is_pulling else "Hold Shift to pull a box as you step away from it."
    if level.game.pushes:
        return f"Pull the boxes to where they start, or to where any forward line has had them. {steps}"
    return f"Pull the boxes to where they start. {steps} Until your first pull, you can pass over walls."
