"""The side column's card after a win."""

from puzzle.app.play.actions import PlayAction, PlayActions
from puzzle.app.play.progress.win import Win, against_par
from puzzle.app.play.screen import PlayScreen
from puzzle.engine.solutions.medals import medal_for
from puzzle.ui.play.cards import SMALL_BUTTON, submission
from puzzle.ui.widgets import shapes
from puzzle.ui.widgets.lettering import Face
from puzzle.ui.widgets.rect import Rect
from puzzle.ui.widgets.shapes import Icon
from puzzle.ui.widgets.view import GAP, View


def win_card(view: View, play: PlayScreen, column: Rect, win: Win) -> None:
    status = play.online.status
    buttons = _buttons(play, win)[: 2 if status else None]  # the ranking needs their room
    rows = (len(buttons) + 1) // 2
    card = column.cut_top(min(column.height, (344 if status else 250) + rows * (SMALL_BUTTON + 5)))
    view.frame.panel(card, view.palette.card)
    card = card.inset(12, 12)
    _heading(view, play, card.cut_top(64, gap=10), win)
    if play.can(PlayActions.NEXT_LEVEL):
        is_last = play.place.entry.number == len(play.place.pack.entries)
        view.action_button(
            card.cut_top(42, gap=6),
            PlayActions.NEXT_LEVEL,
            "Next pack" if is_last else None,
            Icon.PLAY,
            primary=True,
        )
    elif play.can(PlayActions.BROWSE):
        view.action_button(card.cut_top(42, gap=6), PlayActions.BROWSE, "Choose another level", primary=True)
    places = card.cut_bottom(rows * (SMALL_BUTTON + 5) - 5, gap=GAP).grid(2, rows, 5)
    for rect, (action, label) in zip(places, buttons, strict=False):
        view.action_button(rect, action, label)
    _solution_string(view, card, win)
    if status:
        submission(view, play, card, status)
    else:
        verdict = "Assisted, so not for a leaderboard." if win.is_assisted else win.verdict
        view.frame.text(
            card, "Attached to the level." if play.is_test_play else verdict, 13.5, view.palette.muted_text
        )


def _buttons(play: PlayScreen, win: Win) -> list[tuple[PlayAction, str]]:
    buttons = [(PlayActions.WATCH, "Watch replay"), (PlayActions.COPY_AS, "Copy as LURD")]
    if play.introductions.has(PlayActions.LIST_SOLUTIONS.name):
        later = PlayActions.FEWER_MOVES, PlayActions.FEWER_PUSHES, PlayActions.SAVE_FILE
        buttons += [(action, action.label) for action in later]
        if play.can(PlayActions.SUBMIT):
            buttons.append((PlayActions.SUBMIT, "Submit yours" if win.is_assisted else "Submit"))
    return buttons


def _heading(view: View, play: PlayScreen, row: Rect, win: Win) -> None:
    frame, par, score = view.frame, play.place.entry.par, win.score
    if medal := medal_for(score.moves, par, is_assisted=win.is_assisted):
        frame.picture(row.cut_left(64, gap=10), shapes.medal, medal)
    else:
        frame.icon(row.cut_left(64, gap=10).inset(10, 10), Icon.TICK, view.palette.accent)
    frame.text(row.cut_top(30), "Solved!", 25, view.palette.accent, Face.BOLD)
    frame.text(row.cut_top(18), f"{medal} medal" if medal else score.counts, 14.5, face=Face.BOLD)
    if par:
        frame.text(row, against_par(score.moves, par), 13, view.palette.muted_text)


def _solution_string(view: View, card: Rect, win: Win) -> None:
    frame, box = view.frame, card.cut_bottom(42, gap=4)
    row = card.cut_bottom(28)
    view.action_button(row.cut_right(114), PlayActions.COPY, "Copy")
    frame.text(row, "Solution string", 13, view.palette.muted_text)
    frame.panel(box, view.palette.background, 7)
    frame.text(box.inset(8, 4), win.score.solution, 12, view.palette.muted_text, Face.MONO)
