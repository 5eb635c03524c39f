"""Beside the board: the level's name, the counters, a card for the present mode, and the menu."""

from puzzle.app.play.actions import PlayActions
from puzzle.app.play.screen import PlayScreen
from puzzle.formats.pack import Entry
from puzzle.ui.play.cards import BUTTON, play_card, replay_card, win_card
from puzzle.ui.widgets.lettering import Face
from puzzle.ui.widgets.rect import Rect
from puzzle.ui.widgets.view import GAP, View


def side_column(view: View, play: PlayScreen, column: Rect) -> None:
    open_level = play.open_level
    view.frame.panel(column, view.palette.panel, radius=0)
    column = column.inset(16, 18)
    _heading(view, play, column)
    row = column.cut_top(BUTTON, gap=12)
    if play.is_test_play:
        view.action_button(row, PlayActions.END_TEST_PLAY, primary=True)
    else:
        previous, following = row.columns(2, GAP)
        view.action_button(previous, PlayActions.PREVIOUS_LEVEL, "Previous")
        key = view.keymap.label(PlayActions.NEXT_LEVEL)
        view.action_button(following, PlayActions.NEXT_LEVEL, "Next", key=key)
    _counters(view, play, column.cut_top(60, gap=GAP))
    _menu(view, column)
    if open_level.playback:
        replay_card(view, column, open_level.playback)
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
    game = play.open_level.game
    for rect, label, value in zip(
        row.columns(2, GAP), ("Moves", "Pushes"), (game.moves, game.pushes), strict=True
    ):
        view.frame.panel(rect, view.palette.card)
        inside = rect.inset(14, 6)
        view.frame.text(inside.cut_top(18), label, 13, view.palette.muted_text)
        view.frame.text(inside, f"{value:,}", 24, face=Face.BOLD)


def _menu(view: View, column: Rect) -> None:
    row = column.cut_bottom(BUTTON, gap=6)
    view.action_button(row.cut_left(94, gap=6), PlayActions.ONLINE, "Online")
    view.action_button(row.cut_left(109, gap=6), PlayActions.SETTINGS)
    view.action_button(row, PlayActions.HELP)
    row = column.cut_bottom(BUTTON, gap=12)
    view.action_button(row.cut_left(94, gap=6), PlayActions.BROWSE)
    view.action_button(row.cut_left(117, gap=6), PlayActions.BRANCHES)
    view.action_button(row, PlayActions.EDIT)
