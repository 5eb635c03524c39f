"""A level's solutions as a table, with the chosen one's notes and buttons under it."""

from functools import lru_cache

from puzzle.app.play.solution_list import SolutionList
from puzzle.app.play.solution_row import METRICS
from puzzle.engine.solutions.medals import medal_for
from puzzle.engine.wording import printable
from puzzle.ui.widgets import lettering, shapes
from puzzle.ui.widgets.frame import CENTRE, RIGHT
from puzzle.ui.widgets.lettering import Face
from puzzle.ui.widgets.rect import Rect
from puzzle.ui.widgets.view import GAP, View

_HINT = (
    "Watching leaves your game alone. A shortened solution is added as assisted. Shift+Down scrolls notes."
)
_MARKED_HINT = "Now click the other one, or go to it and press C. Esc cancels."
_ROW, _COLUMN, _NOTE_LINE, _NOTE_LINES, _LONGEST_NOTES = 46, 68, 19, 4, 10_000


def solution_list(view: View, solutions: SolutionList) -> None:
    frame, palette, rows = view.frame, view.palette, solutions.rows
    height = 330 + (_ROW + 4) * min(max(2, len(rows)), 10)
    title = f"{len(rows):,} solutions to this level" if rows[1:] else "Solutions to this level"
    panel = view.dialog_panel(solutions, title, (1000, height))
    hint = _MARKED_HINT if solutions.marked else _HINT
    view.latest_notice(panel.cut_bottom(36), solutions.play.solver_help.search_note or hint)
    _buttons(view, solutions, panel.cut_bottom(34, gap=GAP))
    if not rows:
        frame.text(
            panel, "None yet. Each win of yours will be listed here.", 15, palette.muted_text, align=CENTRE
        )
        return
    _notes(view, solutions, panel.cut_bottom(_NOTE_LINE * _NOTE_LINES + 14, gap=GAP))
    heading = panel.cut_top(36, gap=2)
    heading.cut_right(24)
    for name, cell in zip(METRICS, _cells(heading), strict=True):
        frame.text(cell.inset(3, 0), name, 13, palette.muted_text, align=RIGHT)
    for index, rect in view.scrolling_list(panel, solutions.cursor, (panel.width, _ROW), 4):
        _row(view, solutions, index, rect)


def _cells(row: Rect) -> list[Rect]:
    return row.cut_right(_COLUMN * len(METRICS), gap=GAP).columns(len(METRICS), 0)


def _row(view: View, solutions: SolutionList, index: int, rect: Rect) -> None:
    frame, palette, row = view.frame, view.palette, solutions.rows[index]
    is_chosen, is_marked = index == solutions.cursor.index, row is solutions.marked
    frame.clickable_panel(rect, f"Solution {index + 1}", solutions.click, index, is_chosen=is_chosen)
    rect = rect.centred(rect.width - 20, 40)
    for count, cell in zip(row.metrics, _cells(rect), strict=False):
        frame.text(
            cell.inset(3, 0), f"{count:,}", 14 if count < 1_000_000 else 12, face=Face.BOLD, align=RIGHT
        )
    place, stored, par = rect.cut_left(36, gap=10), row.stored, solutions.play.place.entry.par
    if row.is_own and (medal := medal_for(stored.moves, par, is_assisted=stored.is_assisted)):
        frame.picture(place.centred(36, 36), shapes.medal, medal)
    colour = palette.warning if is_marked else None
    frame.text(rect.cut_top(22), row.title, 15, colour, Face.BOLD)
    facts = ["To compare" * is_marked, row.byline, " ".join(row.notes[:200].replace("\n", " · ").split())]
    frame.text(rect, printable(" · ".join(filter(None, facts))), 13, colour or palette.muted_text)


def _notes(view: View, solutions: SolutionList, area: Rect) -> None:
    frame, row = view.frame, solutions.rows[solutions.cursor.index]
    frame.panel(area, view.palette.background, 8)
    area = area.inset(10, 6)
    lines = _wrapped(
        f"{row.title}\n{row.notes or 'No notes.'}", frame.pixels(13), frame.pixels(area.width - 18)
    )
    solutions.notes_cursor.resize(len(lines))
    for index, rect in view.scrolling_list(area, solutions.notes_cursor, (area.width, _NOTE_LINE), 0):
        frame.text(rect, lines[index], 13, view.palette.muted_text if index and not row.notes else None)


@lru_cache(maxsize=1)
def _wrapped(text: str, size: int, width: int) -> list[str]:
    text = text if len(text) <= _LONGEST_NOTES else f"{text[:_LONGEST_NOTES]}\u2026"
    paragraphs = map(printable, text.splitlines())
    return [
        line for each in paragraphs for line in lettering.wrap(each, Face.REGULAR, size, width, len(each))
    ]


def _buttons(view: View, solutions: SolutionList, strip: Rect) -> None:
    frame, index = view.frame, solutions.cursor.index
    frame.button(strip.cut_right(204, gap=GAP), "Clear progress", solutions.ask_to_clear, key="Ctrl+Del")
    if solutions.rows:
        is_own = solutions.rows[index].is_own
        for label, key, run, enabled in (
            ("Watch", "Enter", solutions.watch, True),
            ("Compare", "C", solutions.compare, len(solutions.rows) > 1),
            ("Copy", "Ctrl+C", solutions.copy, True),
            ("Shorten", "I", solutions.shorten, is_own),
            ("Delete", "Del", solutions.ask_to_delete, is_own),
        ):
            frame.button(strip.cut_left(122, gap=6), label, run, index, key=key, enabled=enabled)
