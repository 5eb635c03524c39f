"""Beside the board: the level's name, the counters, a card for the present mode, and the menu."""

from puzzle.app.actions import Action
from puzzle.app.online import TOP_ENTRIES, Report
from puzzle.app.playback import Playback
from puzzle.app.stage import Win
from puzzle.engine.printable import counted
from puzzle.formats.pack import Entry
from puzzle.ui.lettering import Face
from puzzle.ui.rect import Rect
from puzzle.ui.screens.view import GAP, View
from puzzle.ui.shapes import Icon
from puzzle.ui.widgets import RIGHT

_BUTTON = 34


def side_column(view: View, column: Rect) -> None:
    stage = view.session.stage
    view.frame.panel(column, view.palette.panel, radius=0)
    column = column.inset(16, 18)
    _heading(view, column)
    previous, following = column.cut_top(_BUTTON, gap=12).columns(2, GAP)
    view.action_button(previous, Action.PREVIOUS_LEVEL, "Previous")
    view.action_button(
        following, Action.NEXT_LEVEL, "Next", key=view.session.preferences.keymap.label(Action.NEXT_LEVEL)
    )
    _counters(view, column.cut_top(60, gap=GAP))
    menu = [Action.BROWSE, Action.BRANCHES, Action.SETTINGS, Action.HELP]
    for action, rect in zip(menu, column.cut_bottom(2 * _BUTTON + GAP, gap=12).grid(2, 2, GAP), strict=True):
        view.action_button(rect, action)
    if stage.playback:
        _replay_card(view, column, stage.playback)
    elif stage.win:
        _win_card(view, column, stage.win)
    else:
        _play_card(view, column)


def level_name(entry: Entry) -> str:
    return f"Level {entry.title}" if entry.title.isdigit() else entry.title


def _heading(view: View, column: Rect) -> None:
    frame, (_, pack, entry) = view.frame, view.session.place
    row, place = column.cut_top(20), f"{entry.number} of {len(pack.entries)}"
    frame.text(row.cut_right(frame.text_width(place, 14) + 1, gap=12), place, 14, view.palette.muted_text)
    frame.text(row, pack.title, 14, view.palette.muted_text)
    title = level_name(entry)
    size = 25 if frame.text_width(title[:100], 25, Face.BOLD) <= column.width else 16
    frame.text(column.cut_top(44, gap=4), title, size, face=Face.BOLD)


def _counters(view: View, row: Rect) -> None:
    game = view.session.stage.game
    for rect, label, value in zip(
        row.columns(2, GAP), ("Moves", "Pushes"), (game.moves, game.pushes), strict=True
    ):
        view.frame.panel(rect, view.palette.card)
        inside = rect.inset(14, 6)
        view.frame.text(inside.cut_top(18), label, 13, view.palette.muted_text)
        view.frame.text(inside, f"{value:,}", 24, face=Face.BOLD)


def _card(view: View, column: Rect, height: float, title: str, icon: Icon) -> Rect:
    card = column.cut_top(min(height, column.height), gap=GAP)
    view.frame.panel(card, view.palette.card)
    card = card.inset(12, 12)
    heading = card.cut_top(28, gap=2)
    view.frame.icon(heading.cut_left(22, gap=8), icon, view.palette.accent)
    view.frame.text(heading, title, 21, view.palette.accent, Face.BOLD)
    return card


def _play_card(view: View, column: Rect) -> None:
    stage = view.session.stage
    goals, row = len(stage.level.goals), column.cut_top(40, gap=GAP)
    view.frame.panel(row, view.palette.card)
    view.fact(row.inset(14, 0), "Boxes on goals", f"{goals - stage.game.boxes_left:,} / {goals:,}")
    if author := view.session.place.entry.author or view.session.place.pack.author:
        view.frame.text(column.cut_bottom(20).inset(4, 0), f"Level by {author}", 13, view.palette.muted_text)
    if stage.best:
        card = _card(view, column, 54 + 68 * len(stage.best), "Solved before", Icon.TICK)
        labels = ["Your best"] if len(stage.best) == 1 else ["Fewest moves", "Fewest pushes"]
        for label, best, action in zip(
            labels, stage.best, (Action.WATCH, Action.WATCH_FEWEST_PUSHES), strict=False
        ):
            counts = f"{counted(best.moves, 'move')}, {counted(best.pushes, 'push')}"
            view.frame.text(card.cut_top(28, gap=4), counts, 15, face=Face.BOLD)
            view.action_button(card.cut_top(_BUTTON, gap=2), action, f"Watch {label.lower()}")
    if stage.history.is_assisted:
        note = "Assisted: this line continues moves that are not your own. A new line from move 0 is clean."
        view.frame.text(column.cut_top(56).inset(4, 0), note, 13, view.palette.muted_text)


def _win_card(view: View, column: Rect, win: Win) -> None:
    frame, score, session = view.frame, win.score, view.session
    card = _card(view, column, 410, "Solved!", Icon.TICK)
    frame.text(
        card.cut_top(22),
        f"{counted(score.moves, 'move')}, {counted(score.pushes, 'push')}",
        16,
        face=Face.BOLD,
    )
    if session.can(Action.NEXT_LEVEL):
        view.action_button(card.cut_bottom(_BUTTON, gap=6), Action.NEXT_LEVEL, primary=True)
    else:
        view.action_button(
            card.cut_bottom(_BUTTON, gap=6), Action.BROWSE, "Choose another level", primary=True
        )
    copy, save, watch, submit = card.cut_bottom(2 * _BUTTON + 6, gap=GAP).grid(2, 2, 6)
    view.action_button(copy, Action.COPY, "Copy")
    view.action_button(save, Action.SAVE_FILE)
    view.action_button(watch, Action.WATCH, "Watch replay")
    if not win.is_assisted:
        view.action_button(submit, Action.SUBMIT)
    if report := session.online.report_on(score):
        _report(view, card, report)
        return
    verdict = "Assisted, so not for a leaderboard." if win.is_assisted else win.verdict
    frame.text(card.cut_top(20, gap=GAP), verdict, 13.5, view.palette.muted_text)
    frame.panel(card, view.palette.background, 7)
    frame.text(card.inset(10, 6), score.solution, 12.5, view.palette.muted_text, Face.MONO)


def _report(view: View, card: Rect, report: Report) -> None:
    frame, palette, ranking = view.frame, view.palette, report.ranking
    if ranking is None:
        view.action_button(card.cut_bottom(_BUTTON, gap=4), Action.CHANGE_ACCOUNT)
        frame.text(card, report.text, 13.5, palette.warning if report.is_problem else palette.muted_text)
        return
    frame.text(card.cut_top(22, gap=4), report.text, 13.5, palette.accent)
    for index, (entry, row) in enumerate(zip(ranking.entries, card.grid(1, TOP_ENTRIES, 2), strict=False)):
        colour = palette.accent if entry == ranking.own else palette.text
        is_clicked = frame.tile(row, f"Rank {entry.rank}", palette.background)
        row = row.inset(8, 0).centred(row.width - 16, 20)
        if not ranking.hides_solutions:
            view.when(is_clicked, view.session.watch_ranked, index)
            frame.icon(row.cut_right(13, gap=GAP), Icon.PLAY, palette.muted_text)
        counts = f"{entry.moves:,} / {entry.pushes:,}"
        frame.text(
            row.cut_right(frame.text_width(counts, 13.5) + 1, gap=GAP), counts, 13.5, colour, align=RIGHT
        )
        frame.text(row.cut_left(18), str(entry.rank), 13.5, palette.muted_text)
        frame.text(row, entry.player, 13.5, colour, Face.BOLD)


def _replay_card(view: View, column: Rect, playback: Playback) -> None:
    card = _card(view, column, 208, "Replay", Icon.PLAY)
    view.fact(card.cut_top(28, gap=4), "Speed", f"{counted(playback.speed, 'move')} a second")
    slower, faster = card.cut_top(_BUTTON).columns(2, 6)
    view.action_button(slower, Action.SLOWER)
    view.action_button(faster, Action.FASTER)
    view.action_button(card.cut_bottom(_BUTTON, gap=6), Action.CANCEL, "Back to your game")
    view.action_button(card.cut_bottom(_BUTTON), Action.TAKE_OVER)
