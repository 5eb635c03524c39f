"""The strip over the board and the side column's card while playing backwards."""

from puzzle.app.play.actions import PlayActions
from puzzle.app.play.screen import PlayScreen
from puzzle.app.preferences import GHOSTS
from puzzle.engine.wording import counted
from puzzle.ui.play.cards import BUTTON, titled_card
from puzzle.ui.widgets.lettering import Face
from puzzle.ui.widgets.rect import Rect
from puzzle.ui.widgets.shapes import Icon
from puzzle.ui.widgets.view import GAP, View


def backward_bar(view: View, board_area: Rect) -> None:
    """Draws the strip, in room that it cuts off the board's."""
    frame, ink, text = view.frame, view.palette.on_accent, "Playing backwards"
    row = board_area.cut_top(30, gap=6)
    frame.panel(row, view.palette.accent, 8)
    row = row.centred(frame.text_width(text, 16, Face.BOLD) + 30, 22)
    frame.icon(row.cut_left(22, gap=6), Icon.REWIND, ink)
    frame.text(row, text, 16, ink, Face.BOLD)


def backward_card(view: View, play: PlayScreen, column: Rect) -> None:
    open_level, muted = play.open_level, view.palette.muted_text
    game, row = open_level.game, column.cut_top(40, gap=GAP)
    view.frame.panel(row, view.palette.card)
    matched = f"{len(game.boxes & open_level.ends.other_boxes):,} / {len(game.boxes):,}"
    view.labelled_value(row.inset(14, 0), "Boxes where forward play has them", matched)
    view.action_button(
        column.cut_top(BUTTON, gap=6), PlayActions.SWITCH_DIRECTION, "Play forwards", Icon.PLAY
    )
    pulling, ghosts = column.cut_top(BUTTON, gap=GAP).columns(2, 6)
    view.action_button(pulling, PlayActions.PULLING, "Pulling", primary=open_level.is_pulling)
    shows_ghosts = play.services.preferences.is_on(GHOSTS)
    view.action_button(ghosts, PlayActions.GHOSTS, "Ghosts", primary=shows_ghosts)
    if join := open_level.ends.join:
        card = titled_card(view, column, 140, "The directions meet", Icon.TICK)
        view.action_button(card.cut_bottom(BUTTON, gap=4), PlayActions.JOIN, primary=True)
        best = f" Your best has {open_level.best[0].moves:,}." if open_level.best else ""
        kind = "An assisted" if join.is_assisted else "A"
        view.frame.text(card, f"{kind} solution of {counted(len(join.codes), 'move')}.{best}", 13.5)
    if open_level.history.is_assisted:
        view.frame.text(column.cut_top(36).inset(4, 0), "Assisted, so not for a leaderboard.", 13, muted)


def backward_tip(play: PlayScreen) -> str:
    level = play.open_level
    steps = "A step away from a box pulls it, unless you hold Shift."
    steps = steps if level.is_pulling else "Hold Shift to pull a box as you step away from it."
    if level.game.pushes:
        return f"Pull the boxes to where they start, or to where any forward line has had them. {steps}"
    return f"Pull the boxes to where they start. {steps} Until your first pull, you can pass over walls."
