"""The row above the board: the menu's button, the level's name, and the counts."""

from puzzle.app.play.actions import PlayActions, open_menu
from puzzle.app.play.screen import PlayScreen
from puzzle.formats.pack import Entry
from puzzle.library import journey
from puzzle.ui.widgets.frame import RIGHT
from puzzle.ui.widgets.lettering import Face
from puzzle.ui.widgets.rect import Rect
from puzzle.ui.widgets.shapes import Icon
from puzzle.ui.widgets.view import GAP, View


def heading(view: View, play: PlayScreen, row: Rect) -> None:
    frame, is_watching = view.frame, bool(play.open_level.playback)
    buttons = row.cut_left(318 if play.is_test_play else 132, gap=18)
    buttons = buttons.centred(buttons.width, 38)
    key = "" if is_watching or play.is_test_play else "Esc"  # there it goes back
    frame.button(buttons.cut_left(132, gap=GAP), "Menu", open_menu, play, key=key, icon=Icon.MENU)
    if play.is_test_play:  # a replay has its own use for its key
        view.action_button(buttons, PlayActions.END_TEST_PLAY, primary=True, key="" if is_watching else None)
    _counts(view, play, row)
    frame.text(row.cut_top(18), _whereabouts(play), 13.5, view.palette.muted_text)
    frame.text(row, level_name(play.place.entry), 23, face=Face.BOLD)


def level_name(entry: Entry) -> str:
    return f"Level {entry.title}" if entry.title.isdigit() else entry.title


def _whereabouts(play: PlayScreen) -> str:
    source, pack, entry, stop = play.place
    if stop:
        chapter = journey.chapter_of(stop)
        return f"{journey.chapter_name(chapter)}  ·  {chapter.stops.index(stop) + 1} of {len(chapter.stops)}"
    author = "" if source.bundled_name else entry.author or pack.author
    return f"{entry.number:,} of {len(pack.entries):,} in {pack.title}" + (f", by {author}" if author else "")


def _counts(view: View, play: PlayScreen, row: Rect) -> None:
    """Draws the counts, in room that it cuts off the right of `row`."""
    frame, palette, open_level, par = view.frame, view.palette, play.open_level, play.place.entry.par
    game, goals = open_level.game, len(open_level.level.goals)
    counts = [("Moves", f"{game.moves:,}", palette.text)]
    counts += [("Pulls" if game.is_backward else "Pushes", f"{game.pushes:,}", palette.text)]
    if goals > 9 and not game.is_backward:  # fewer are counted at a glance
        counts.append(("On goals", f"{goals - game.boxes_left:,} / {goals:,}", palette.text))
    if par:
        counts.append(("Par", f"{par.moves:,}", palette.muted_text))
    if open_level.best:
        label = "Best" if open_level.has_own_win else "With help"
        counts.append((label, f"{open_level.best[0].moves:,}", palette.accent))
    for label, value, colour in reversed(counts):
        size = 23 if len(value) < 8 else 15
        rect = row.cut_right(max(58, frame.text_width(value, size, Face.BOLD) + 16), gap=14)
        frame.text(rect.cut_top(18), label, 13, palette.muted_text, align=RIGHT)
        frame.text(rect, value, size, colour, Face.BOLD, RIGHT)
