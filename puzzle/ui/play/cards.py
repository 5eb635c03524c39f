"""The side column's cards while playing and while watching, and the outcome of a submission."""

from puzzle.app.online.submitter import TOP_ENTRIES, SubmissionStatus
from puzzle.app.play.actions import PlayActions
from puzzle.app.play.level.playback import Playback
from puzzle.app.play.screen import PlayScreen
from puzzle.engine.wording import counted
from puzzle.protocol.shapes import Daily
from puzzle.ui.widgets.frame import RIGHT
from puzzle.ui.widgets.lettering import Face
from puzzle.ui.widgets.rect import Rect
from puzzle.ui.widgets.shapes import Icon
from puzzle.ui.widgets.view import GAP, View

BUTTON, SMALL_BUTTON = 34, 30


def titled_card(view: View, column: Rect, height: float, title: str, icon: Icon) -> Rect:
    card = column.cut_top(min(height, column.height), gap=GAP)
    view.frame.panel(card, view.palette.card)
    card = card.inset(12, 12)
    heading = card.cut_top(28, gap=2)
    view.frame.icon(heading.cut_left(22, gap=8), icon, view.palette.accent)
    view.frame.text(heading, title, 21, view.palette.accent, Face.BOLD)
    return card


def play_card(view: View, play: PlayScreen, column: Rect) -> None:
    open_level = play.open_level
    goals, row = len(open_level.level.goals), column.cut_top(40, gap=GAP)
    view.frame.panel(row, view.palette.card)
    view.labelled_value(
        row.inset(14, 0), "Boxes on goals", f"{goals - open_level.game.boxes_left:,} / {goals:,}"
    )
    _help_buttons(view, play, column)
    entry = play.place.entry
    author = entry.author or play.place.pack.author
    muted = view.palette.muted_text
    if author:
        view.frame.text(column.cut_bottom(19).inset(4, 0), f"Level by {author}", 13, muted)
    if status := play.online.status:
        submission(view, play, titled_card(view, column, 180, "Your best", Icon.TICK), status)
    elif open_level.best:
        rows = len(open_level.best) + 1 if open_level.has_own_win else len(open_level.best)
        title = "Solved before" if open_level.has_own_win else "Solved with help"
        card = titled_card(view, column, 52 + 34 * rows, title, Icon.TICK)
        for best, action in zip(
            open_level.best, (PlayActions.WATCH, PlayActions.WATCH_FEWEST_PUSHES), strict=False
        ):
            row = card.cut_top(SMALL_BUTTON, gap=4)
            view.action_button(row.cut_right(94, gap=4), action, "Watch")
            view.frame.text(row, best.counts, 13.5)
        if open_level.has_own_win:
            view.action_button(card.cut_top(SMALL_BUTTON), PlayActions.SUBMIT, "Submit your best")
    if open_level.history.is_assisted:
        note = "Assisted, so not for a leaderboard. To play it unaided, restart, or switch to your own line."
        if open_level.history.starts_clean_line:
            note = "A step starts a line of your own. Redo follows the assisted one."
        view.frame.text(column.cut_top(36).inset(4, 0), note, 13, muted)


def _help_buttons(view: View, play: PlayScreen, column: Rect) -> None:
    has = play.introductions.has
    if has(PlayActions.UNDO_TO_SAFETY.name):
        view.action_button(column.cut_top(BUTTON, gap=6), PlayActions.UNDO_TO_SAFETY, icon=Icon.UNDO)
    if has(PlayActions.HINT.name):
        row = column.cut_top(BUTTON, gap=6)
        if has(PlayActions.SHOW_SOLUTION.name):
            view.action_button(row.cut_right(204, gap=6), PlayActions.SHOW_SOLUTION)
        view.action_button(row, PlayActions.HINT)
    if has(PlayActions.SWITCH_DIRECTION.name):
        row = column.cut_top(BUTTON, gap=6)
        view.action_button(row, PlayActions.SWITCH_DIRECTION, "Play backwards", Icon.REWIND)


def submission(view: View, play: PlayScreen, card: Rect, status: SubmissionStatus) -> None:
    frame, palette, ranking = view.frame, view.palette, status.ranking
    if ranking is None:
        view.action_button(card.cut_bottom(BUTTON, gap=4), PlayActions.CHANGE_ACCOUNT)
        frame.text(card, status.text, 13.5, palette.warning if status.is_problem else palette.muted_text)
        return
    lines = 1 if frame.text_width(status.text, 13.5) <= card.width else 2
    frame.text(card.cut_top(4 + 18 * lines, gap=4), status.text, 13.5, palette.accent)
    if status.daily:
        _daily_result(view, card, status.daily)
        return
    for index, (entry, row) in enumerate(zip(ranking.entries, card.grid(1, TOP_ENTRIES, 2), strict=False)):
        colour = palette.accent if entry == ranking.player_entry else palette.text
        watch = None if ranking.hides_solutions else play.online.watch_rank
        frame.clickable_panel(row, f"Rank {entry.rank}", watch, index, colour=palette.background)
        row = row.inset(8, 0).centred(row.width - 16, 20)
        if watch:
            frame.icon(row.cut_right(13, gap=GAP), Icon.PLAY, palette.muted_text)
        counts = f"{entry.moves:,} / {entry.pushes:,}"
        frame.text(
            row.cut_right(frame.text_width(counts, 13.5) + 1, gap=GAP), counts, 13.5, colour, align=RIGHT
        )
        frame.text(row.cut_left(18), str(entry.rank), 13.5, palette.muted_text)
        frame.text(row, entry.player, 13.5, colour, Face.BOLD)


def _daily_result(view: View, card: Rect, daily: Daily) -> None:
    """Draws the streak, and how many took each number of moves, with the player's bar lit."""
    frame, palette, bars = view.frame, view.palette, daily.histogram
    row = card.cut_bottom(SMALL_BUTTON, gap=4)
    view.action_button(row.cut_right(170, gap=6), PlayActions.COPY_DAILY, "Share")
    frame.text(row, f"{counted(daily.streak or 0, 'day')} in a row", 14, face=Face.BOLD)
    if not bars or card.height < 30:
        return
    labels, tallest = card.cut_bottom(16, gap=2), max(bar.players for bar in bars)
    frame.text(labels, bars[0].label, 12, palette.muted_text)
    frame.text(labels, bars[-1].label, 12, palette.muted_text, align=RIGHT)
    for bar, column in zip(bars, card.columns(len(bars), 2), strict=True):
        height = max(2, column.height * bar.players / max(tallest, 1))
        frame.panel(column.cut_bottom(height), palette.accent if bar.is_own else palette.button, 1)


def replay_card(view: View, play: PlayScreen, column: Rect, playback: Playback) -> None:
    card = titled_card(view, column, 208, "Replay", Icon.PLAY)
    view.labelled_value(card.cut_top(28, gap=4), "Speed", f"{counted(playback.speed, 'move')} a second")
    slower, faster = card.cut_top(BUTTON).columns(2, 6)
    view.action_button(slower, PlayActions.SLOWER)
    view.action_button(faster, PlayActions.FASTER)
    back = "Close the replay" if play.goes_back_to_editor else "Back to your game"
    view.action_button(card.cut_bottom(BUTTON, gap=6), PlayActions.CANCEL, back)
    view.action_button(card.cut_bottom(BUTTON), PlayActions.TAKE_OVER)
    if playback.history.is_assisted and not play.is_test_play:
        note = "These moves are not your own, so taking over makes your line assisted."
        view.frame.text(column.cut_top(40).inset(4, 0), note, 13, view.palette.muted_text)
    if status := play.online.status:
        view.frame.text(column.cut_top(56).inset(4, 0), status.text, 13.5, view.palette.muted_text)
