"""Beside the board: the level's name, the counters, a card for the present mode, and the menu."""

from puzzle.app.play.actions import PlayActions, open_menu
from puzzle.app.play.screen import PlayScreen
from puzzle.formats.pack import Entry
from puzzle.ui.play.backward import backward_card
from puzzle.ui.play.cards import BUTTON, play_card, replay_card
from puzzle.ui.play.win_card import win_card
from puzzle.ui.widgets.lettering import Face
from puzzle.ui.widgets.rect import Rect
from puzzle.ui.widgets.view import GAP, View


def side_column(view: View, play: PlayScreen, column: Rect) -> None:
    open_level = play.open_level
    view.frame.panel(column, view.palette.panel, radius=0)
    column = column.inset(16, 18)
    _heading(view, play, column)
    if play.is_test_play:
        key = "" if open_level.playback else None  # a replay has its own use for that key
        view.action_button(column.cut_top(BUTTON, gap=12), PlayActions.END_TEST_PLAY, primary=True, key=key)
    elif play.introductions.has(PlayActions.BROWSE.name):
        previous, following = column.cut_top(BUTTON, gap=12).columns(2, GAP)
        view.action_button(previous, PlayActions.PREVIOUS_LEVEL, "Previous")
        key = view.keymap.label(PlayActions.NEXT_LEVEL)
        view.action_button(following, PlayActions.NEXT_LEVEL, "Next", key=key)
    _counters(view, play, column.cut_top(60, gap=GAP))
    _menu(view, play, column)
    if open_level.playback:
        replay_card(view, play, column, open_level.playback)
    elif open_level.game.is_backward:
        backward_card(view, play, column)
    elif open_level.win:
        win_card(view, play, column, open_level.win)
    else:
        play_card(view, play, column)


def level_name(entry: Entry) -> str:
    return f"Level {entry.title}" if entry.title.isdigit() else entry.title


def _heading(view: View, play: PlayScreen, column: Rect) -> None:
    frame, (_, pack, entry) = view.frame, play.place
    row, place = column.cut_top(20), f"{entry.number} of {len(pack.entries)}"
    frame.text(row.cut_right(frame.text_width(place, 14) + 1, gap=12), place, 14, view.palette.muted_text)
    frame.text(row, pack.title, 14, view.palette.muted_text)
    title = level_name(entry)
    size = 25 if frame.text_width(title[:100], 25, Face.BOLD) <= column.width else 16
    frame.text(column.cut_top(44, gap=4), title, size, face=Face.BOLD)


def _counters(view: View, play: PlayScreen, row: Rect) -> None:
    game, par = play.open_level.game, play.place.entry.par
    pushes = "Pulls" if game.is_backward else "Pushes", game.pushes
    counters = [("Moves", game.moves), *([("Par", par.moves)] if par else []), pushes]
    for rect, (label, value) in zip(row.columns(len(counters), GAP), counters, strict=True):
        view.frame.panel(rect, view.palette.card)
        inside = rect.inset(12, 6)
        view.frame.text(inside.cut_top(18), label, 13, view.palette.muted_text)
        colour = view.palette.muted_text if label == "Par" else view.palette.text
        view.frame.text(inside, f"{value:,}", 24 if value < 10_000 else 14, colour, Face.BOLD)


def _menu(view: View, play: PlayScreen, column: Rect) -> None:
    """Draws the buttons that have been brought in, each always in the same place."""
    lower = column.cut_bottom(BUTTON, gap=6)
    if play.is_test_play:
        for rect, action in zip(lower.columns(2, 6), (PlayActions.BRANCHES, PlayActions.HELP), strict=True):
            view.action_button(rect, action)
        return
    places = {PlayActions.BROWSE: lower.cut_left(97, gap=4), PlayActions.BRANCHES: lower.cut_left(117, gap=4)}
    view.frame.button(lower, "Menu", open_menu, play, key="" if play.open_level.playback else "Esc")
    if play.introductions.has(PlayActions.ONLINE.name):
        upper = column.cut_bottom(BUTTON, gap=6)
        places |= {
            PlayActions.ONLINE: upper.cut_left(97, gap=4),
            PlayActions.LIST_SOLUTIONS: upper.cut_left(117, gap=4),
        }
        places[PlayActions.EDIT] = upper
    for action, rect in places.items():
        if play.introductions.has(action.name):
            view.action_button(rect, action, "Online" if action is PlayActions.ONLINE else None)
    column.cut_bottom(4)
