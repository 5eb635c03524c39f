"""The card beside a won board: the medal, the level's idea, the way on, and the solution string."""

from puzzle.app.play.actions import PlayAction, PlayActions
from puzzle.app.play.progress.win import Win, against_par
from puzzle.app.play.screen import PlayScreen
from puzzle.engine.solutions.medals import medal_for
from puzzle.engine.wording import counted
from puzzle.ui.play.cards import BUTTON, card, submission
from puzzle.ui.widgets import shapes
from puzzle.ui.widgets.frame import CENTRE
from puzzle.ui.widgets.lettering import Face
from puzzle.ui.widgets.rect import Rect
from puzzle.ui.widgets.shapes import Icon
from puzzle.ui.widgets.view import GAP, View

_HEADING, _IDEA_SIZE, _WAY_ON, _STRING, _RANKING = 104, 16, 46, 62, 140


def win_card(view: View, play: PlayScreen, column: Rect, win: Win) -> None:
    frame, status, way_on, extras = view.frame, play.online.status, _way_on(play), _extras(play)
    idea = "" if status else play.place.entry.idea  # the ranking needs its room
    idea_height = frame.text_height(idea, _IDEA_SIZE, column.width - 64, 6) + 24 if idea else 0
    heights = [_HEADING, idea_height, _WAY_ON * bool(way_on), _STRING, _RANKING * bool(status)]
    inside = card(view, column, 20 + sum(height + 12 for height in heights if height))
    _heading(view, play, inside.cut_top(_HEADING, gap=12), win)
    if idea:
        rect = inside.cut_top(idea_height, gap=12)
        frame.panel(rect, view.palette.panel)
        frame.text(rect.inset(14, 11), idea, _IDEA_SIZE, align=CENTRE)
    if way_on:
        view.action_button(inside.cut_top(_WAY_ON, gap=12), *way_on, Icon.PLAY, primary=True)
    _solution_string(view, inside.cut_top(_STRING, gap=12), win)
    if status:
        submission(view, play, inside, status)
    # These come late, once the review has found something, so they hang under the card and move nothing.
    row = Rect(column.left, inside.bottom + 16 + GAP, column.width, BUTTON)
    for rect, (action, label) in zip(row.columns(len(extras) or 1, GAP), extras, strict=False):
        view.action_button(rect, action, label)


def _way_on(play: PlayScreen) -> tuple[PlayAction, str] | None:
    _, pack, entry, stop = play.place
    if play.can(PlayActions.NEXT_LEVEL):
        is_last = not stop and entry.number == len(pack.entries)
        return PlayActions.NEXT_LEVEL, "Next pack" if is_last else "Next"
    return (PlayActions.BROWSE, "Choose another level") if play.can(PlayActions.BROWSE) else None


def _extras(play: PlayScreen) -> list[tuple[PlayAction, str]]:
    """Returns Review if there is something to gain, and Submit for a level that came from a server."""
    extras = []
    if play.is_downloaded and play.can(PlayActions.SUBMIT) and not play.online.status:
        extras.append((PlayActions.SUBMIT, "Submit"))
    if moves := sum(saving.moves for saving in play.review.savings):
        extras.append(
            (PlayActions.NEXT_SAVING, "Review" if extras else f"Review: save {counted(moves, 'move')}")
        )
    return extras


def _heading(view: View, play: PlayScreen, row: Rect, win: Win) -> None:
    frame, palette, par, score = view.frame, view.palette, play.place.entry.par, win.score
    verdict = "You had help. Restart to win unaided." if win.is_assisted else win.verdict
    if play.is_test_play:
        verdict = "Attached to the level."
    elif play.has_finished_group:
        verdict = "That finishes the chapter!" if play.place.stop else "That finishes the pack!"
    colour = palette.warning if play.has_finished_group else palette.muted_text
    frame.text(row.cut_bottom(18, gap=6), verdict, 13.5, colour, align=CENTRE)
    if medal := medal_for(score.moves, par, is_assisted=win.is_assisted):
        frame.picture(row.cut_left(80, gap=12), shapes.medal, medal)
    else:
        frame.icon(row.cut_left(80, gap=12).inset(14, 14), Icon.TICK, palette.accent)
    frame.text(row.cut_top(40), "Solved!", 30, palette.accent, Face.BOLD)
    frame.text(row.cut_top(20), f"{medal} medal" if medal else score.counts, 15, face=Face.BOLD)
    if par:
        frame.text(row, against_par(score.moves, par), 13, palette.muted_text)


def _solution_string(view: View, area: Rect, win: Win) -> None:
    row = area.cut_top(28, gap=1)
    view.action_button(row.cut_right(114), PlayActions.COPY, "Copy")
    view.frame.text(row, "Solution string, to share", 13, view.palette.muted_text)
    view.frame.text(area, win.score.solution, 11.5, view.palette.muted_text, Face.MONO)
