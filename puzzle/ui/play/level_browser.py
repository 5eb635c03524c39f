"""Packs on the left, and the chosen pack's levels as thumbnails."""

from puzzle.app.play.packs.level_browser import LevelBrowser
from puzzle.engine.solutions.medals import medal_for
from puzzle.formats.pack import Entry
from puzzle.render.palette import with_look
from puzzle.ui.play.heading import level_name
from puzzle.ui.widgets import shapes
from puzzle.ui.widgets.frame import CENTRE, RIGHT
from puzzle.ui.widgets.lettering import Face
from puzzle.ui.widgets.rect import Rect
from puzzle.ui.widgets.shapes import Icon
from puzzle.ui.widgets.text_box import text_box
from puzzle.ui.widgets.view import GAP, View

_HINT = "Counts are moves / pushes. Arrows or a number choose a level, Enter plays it, and Tab changes pack."


def level_browser(view: View, browser: LevelBrowser) -> None:
    frame, palette = view.frame, view.palette
    panel = view.dialog_panel(browser, "All levels", (1400, 1000))
    view.latest_notice(panel.cut_bottom(20, gap=GAP), _HINT)
    _side(view, browser, panel.cut_left(226, gap=GAP))
    if browser.chosen:
        _heading(view, browser, panel)
    if browser.problem:
        frame.text(panel, browser.problem, 15, palette.warning, align=CENTRE)
    for index, rect in view.scrolling_list(panel, browser.cursor, (146, 140), 10):
        _level_card(view, browser, index, rect)


def _side(view: View, browser: LevelBrowser, column: Rect) -> None:
    frame, library = view.frame, browser.library

    def row(height: float, *, at_bottom: bool = False) -> Rect:
        rect = column.cut_bottom(height, gap=6) if at_bottom else column.cut_top(height, gap=10)
        rect.cut_right(14)  # in line with the list, which has a scroll bar there
        return rect

    box = browser.search
    text_box(view, row(32), "Search", box, "Type to search", has_focus=bool(box.text), size=14)
    frame.button(row(32, at_bottom=True), "Import a file", library.ask_to_import, key="Ctrl+I")
    frame.button(row(32, at_bottom=True), "Open a file", library.ask_to_open, key="Ctrl+O")
    frame.text(row(20, at_bottom=True), browser.total, 13.5, face=Face.BOLD, align=CENTRE)
    for index, rect in view.scrolling_list(column, browser.pack_cursor, (column.width, 42), 6):
        _pack_row(view, browser, index, rect)


def _pack_row(view: View, browser: LevelBrowser, index: int, rect: Rect) -> None:
    frame, palette, pack = view.frame, view.palette, browser.packs[index]
    frame.clickable_panel(
        rect, pack.source.name, browser.choose_pack, index, is_chosen=index == browser.pack_cursor.index
    )
    rect, total = rect.centred(rect.width - 20, 28), len(pack.level_ids)
    bar, colour = rect.cut_bottom(4, gap=4), palette.warning if pack.is_finished else palette.accent
    frame.panel(bar, palette.button, 2)
    frame.panel(bar.cut_left(bar.width * pack.solved / max(1, total)), colour, 2)
    count = f"{pack.solved:,} / {total:,}" if total else ""
    frame.text(rect.cut_right(frame.text_width(count, 12) + 1, gap=6), count, 12, palette.muted_text)
    if pack.is_finished:
        frame.icon(rect.cut_right(14, gap=4), Icon.STAR, colour)
    frame.text(rect, pack.title, 14, face=Face.BOLD)


def _heading(view: View, browser: LevelBrowser, panel: Rect) -> None:
    frame, pack = view.frame, browser.pack
    row = panel.cut_top(32, gap=2)
    row.cut_right(14)
    buttons = [
        (browser.can_remove, "Remove", "Del", 114, browser.ask_to_remove),
        (browser.can_rename, "Rename", "F2", 110, browser.ask_to_rename),
        (browser.can_clear, "Clear progress", "", 136, browser.ask_to_clear),
    ]
    for is_offered, label, key, width, ask in buttons:
        if is_offered:
            frame.button(row.cut_right(width, gap=6), label, ask, key=key)
    frame.text(row.centred(row.width, 24), pack.title, 18, face=Face.BOLD)
    about = " ".join(pack.notes[:400].split()).partition(". ")[0].rstrip(".")
    facts = "".join(f"{fact}. " for fact in (f"By {pack.author}" if pack.author else "", about) if fact)
    frame.text(panel.cut_top(36, gap=4), facts.strip(), 13, view.palette.muted_text)


def _level_card(view: View, browser: LevelBrowser, index: int, rect: Rect) -> None:
    frame, palette, entry = view.frame, view.palette, browser.entries[index]
    frame.clickable_panel(
        rect, f"Level {entry.number}", browser.choose, index, is_chosen=index == browser.cursor.index
    )
    rect = rect.inset(7, 7)
    _status(view, browser, entry, rect.cut_bottom(18))
    name = level_name(entry) if entry.title == str(entry.number) else f"{entry.number}. {entry.title}"
    frame.text(rect.cut_bottom(20, gap=4), name, 13.5, face=Face.BOLD)
    if not (level := entry.level):
        frame.text(rect, "; ".join(entry.problems), 12, palette.warning, align=CENTRE)
        return
    look = with_look(palette, browser.chosen.source.bundled_name if browser.chosen else "")
    frame.picture(rect, shapes.thumbnail, level, level.player, level.boxes, look)
    if (best := browser.best_of(entry)) and (
        medal := medal_for(best.moves, entry.par, is_assisted=best.is_assisted)
    ):
        frame.picture(Rect(rect.right - 32, rect.top, 32, 32), shapes.medal, medal)


def _status(view: View, browser: LevelBrowser, entry: Entry, row: Rect) -> None:
    frame, palette = view.frame, view.palette
    if best := browser.best_of(entry):
        colour = palette.muted_text if best.is_assisted else palette.accent
        frame.icon(row.cut_left(14, gap=5), Icon.TICK, colour)
        counts = f"{best.moves:,} / {best.pushes:,}"
        frame.text(row.cut_left(frame.text_width(counts, 13, Face.BOLD) + 1), counts, 13, colour, Face.BOLD)
        over = best.moves - entry.par.moves if entry.par else None
        remark = (
            "assisted" if best.is_assisted else "" if over is None else f"par {over:+,}" if over else "par"
        )
        if frame.text_width(remark, 12) < row.width:
            frame.text(row, remark, 12, palette.muted_text if over else colour, align=RIGHT)
    elif browser.is_started(entry):
        frame.icon(row.cut_left(12, gap=5), Icon.PLAY, palette.warning)
        frame.text(row, "In progress", 13, palette.warning, Face.BOLD)
    else:
        par = f"Par {entry.par.moves:,} / {entry.par.pushes:,}" if entry.par else "Not solved"
        frame.text(row, par if entry.level else "Not playable", 13, palette.muted_text)
