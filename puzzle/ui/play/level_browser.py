"""Packs on the left, and the chosen pack's levels as thumbnails."""

from puzzle.app.play.level_browser import LevelBrowser
from puzzle.ui.play.side_column import level_name
from puzzle.ui.widgets import shapes
from puzzle.ui.widgets.frame import CENTRE, RIGHT
from puzzle.ui.widgets.lettering import Face
from puzzle.ui.widgets.rect import Rect
from puzzle.ui.widgets.shapes import Icon
from puzzle.ui.widgets.view import GAP, View

_HINT = "Counts are moves / pushes. Arrows or a number choose a level, Enter plays it, and Tab changes pack."


def level_browser(view: View, browser: LevelBrowser) -> None:
    frame, palette = view.frame, view.palette
    panel = view.dialog_panel(browser, "Levels", (1400, 1000), _HINT)
    packs = panel.cut_left(184, gap=GAP)
    if about := " ".join(browser.pack.notes[:400].split()).partition(". ")[0].rstrip("."):
        height = frame.text_height(f"{about}.", 13, packs.width - 8, 5)
        frame.text(packs.cut_bottom(height, gap=GAP).inset(4, 0), f"{about}.", 13, palette.muted_text)
    for index, rect in view.scrolling_list(packs, browser.pack_cursor, (packs.width, 34), 6):
        name = browser.sources[index].name
        is_chosen = index == browser.pack_cursor.index
        view.if_clicked(
            frame.clickable_panel(rect, name, palette.card, is_chosen=is_chosen), browser.choose_pack, index
        )
        frame.text(rect.centred(rect.width - 20, 20), name, 14, face=Face.BOLD if is_chosen else Face.REGULAR)

    heading = panel.cut_top(26, gap=GAP)
    solved = f"{len(browser.counts) - browser.counts.count(None):,} of {len(browser.counts):,} solved"
    frame.text(heading.cut_right(190).inset(14, 0), solved, 14, palette.muted_text, align=RIGHT)
    author = f", by {browser.pack.author}" if browser.pack.author else ""
    frame.text(heading, browser.pack.title + author, 16, face=Face.BOLD)
    if browser.problem:
        frame.text(panel, browser.problem, 15, palette.warning, align=CENTRE)
    for index, rect in view.scrolling_list(panel, browser.cursor, (150, 150), 10):
        _level_card(view, browser, index, rect)


def _level_card(view: View, browser: LevelBrowser, index: int, rect: Rect) -> None:
    frame, palette, entry, best = view.frame, view.palette, browser.pack.entries[index], browser.counts[index]
    is_clicked = frame.clickable_panel(
        rect, f"Level {entry.number}", palette.card, is_chosen=index == browser.cursor.index
    )
    view.if_clicked(is_clicked, browser.choose, index)
    rect = rect.inset(7, 7)
    status = rect.cut_bottom(18)
    name = level_name(entry) if entry.title == str(entry.number) else f"{entry.number}. {entry.title}"
    frame.text(rect.cut_bottom(20, gap=4), name, 13.5, face=Face.BOLD)
    if level := entry.level:
        frame.picture(rect, shapes.thumbnail, level, level.player, level.boxes, palette)
    else:
        frame.text(rect, "; ".join(entry.problems), 12, palette.warning, align=CENTRE)
    if best:
        colour = palette.muted_text if best.is_assisted else palette.accent
        frame.icon(status.cut_left(14, gap=5), Icon.TICK, colour)
        counts = f"{best.moves:,} / {best.pushes:,}"
        frame.text(
            status.cut_left(frame.text_width(counts, 13, Face.BOLD) + 1), counts, 13, colour, Face.BOLD
        )
        over = best.moves - entry.par.moves if entry.par else None
        remark = (
            "assisted" if best.is_assisted else "" if over is None else f"par {over:+,}" if over else "par"
        )
        frame.text(status, remark, 12, palette.muted_text if over else colour, align=RIGHT)
    else:
        par = f"Par {entry.par.moves:,} / {entry.par.pushes:,}" if entry.par else "Not solved"
        frame.text(status, par if level else "Not playable", 13, palette.muted_text)
