"""Cards beside the board: a replay's, and the outcome of a submission."""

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

BUTTON, SMALL_BUTTON = 36, 30


def card(view: View, column: Rect, height: float) -> Rect:
    """Draws a card in the middle of the column, and returns the room inside it."""
    rect = column.centred(column.width, min(height, column.height))
    view.frame.panel(rect, view.palette.card, 16)
    return rect.inset(18, 16)


def titled_card(view: View, column: Rect, height: float, title: str, icon: Icon) -> Rect:
    inside = card(view, column, height)
    heading = inside.cut_top(28, gap=8)
    view.frame.icon(heading.cut_left(22, gap=8), icon, view.palette.accent)
    view.frame.text(heading, title, 21, view.palette.accent, Face.BOLD)
    return inside


def submission_card(view: View, play: PlayScreen, column: Rect, status: SubmissionStatus) -> None:
    submission(view, play, titled_card(view, column, 210, "Your best", Icon.TICK), status)


def submission(view: View, play: PlayScreen, area: Rect, status: SubmissionStatus) -> None:
    frame, palette, ranking = view.frame, view.palette, status.ranking
    if ranking is None:
        view.action_button(area.cut_bottom(BUTTON, gap=4), PlayActions.CHANGE_ACCOUNT)
        frame.text(area, status.text, 13.5, palette.warning if status.is_problem else palette.muted_text)
        return
    lines = 1 if frame.text_width(status.text, 13.5) <= area.width else 2
    frame.text(area.cut_top(4 + 18 * lines, gap=4), status.text, 13.5, palette.accent)
    if status.daily:
        _daily_result(view, area, status.daily)
        return
    for index, (entry, row) in enumerate(zip(ranking.entries, area.grid(1, TOP_ENTRIES, 2), strict=False)):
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


def _daily_result(view: View, area: Rect, daily: Daily) -> None:
    """Draws the streak, and how many took each number of moves, with the player's bar lit."""
    frame, palette, bars = view.frame, view.palette, daily.histogram
    row = area.cut_bottom(SMALL_BUTTON, gap=4)
    view.action_button(row.cut_right(170, gap=6), PlayActions.COPY_DAILY, "Share")
    frame.text(row, f"{counted(daily.streak or 0, 'day')} in a row", 14, face=Face.BOLD)
    if not bars or area.height < 30:
        return
    labels, tallest = area.cut_bottom(16, gap=2), max(bar.players for bar in bars)
    frame.text(labels, bars[0].label, 12, palette.muted_text)
    frame.text(labels, bars[-1].label, 12, palette.muted_text, align=RIGHT)
    for bar, column in zip(bars, area.columns(len(bars), 2), strict=True):
        height = max(2, column.height * bar.players / max(tallest, 1))
        frame.panel(column.cut_bottom(height), palette.accent if bar.is_own else palette.button, 1)


def replay_card(view: View, play: PlayScreen, column: Rect, playback: Playback) -> None:
    notes = [play.online.status.text] if play.online.status else []
    if playback.history.is_assisted and not play.is_test_play:
        notes.insert(0, "These moves are not your own, so taking over makes your line assisted.")
    inside = titled_card(view, column, 232 + 56 * len(notes), "Replay", Icon.PLAY)
    view.labelled_value(inside.cut_top(28, gap=4), "Speed", f"{counted(playback.speed, 'move')} a second")
    slower, faster = inside.cut_top(BUTTON, gap=16).columns(2, 6)
    view.action_button(slower, PlayActions.SLOWER)
    view.action_button(faster, PlayActions.FASTER)
    view.action_button(inside.cut_top(BUTTON, gap=6), PlayActions.TAKE_OVER)
    back = "Close the replay" if play.goes_back_to_editor else "Back to your game"
    view.action_button(inside.cut_top(BUTTON, gap=4), PlayActions.CANCEL, back)
    for note in notes:
        view.frame.text(inside.cut_top(56), note, 13, view.palette.muted_text)
