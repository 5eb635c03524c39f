"""Text in a box, with a caret while it is being typed."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from puzzle.app.input.text_box import TextBox, TextScroll
from puzzle.render.palette import mix
from puzzle.ui.widgets.rect import Rect
from puzzle.ui.widgets.view import View

_LINE_HEIGHT = 1.4
_LONGEST_LINE = 300

Line = tuple[int, int]
"""Where a line starts and ends in its text."""


def text_box(
    view: View,
    rect: Rect,
    label: str,
    box: TextBox,
    hint: str,
    focus: Callable[[int], None] | None = None,
    *,
    has_focus: bool = True,
    size: float = 16,
    scroll: TextScroll | None = None,
) -> None:
    """Draws the box. A click puts the caret at the nearest letter, or calls `focus` with its index.

    A box of many lines needs a `scroll` that lasts from frame to frame.
    """
    frame, palette, spacing = view.frame, view.palette, size * _LINE_HEIGHT
    frame.clickable_panel(rect, label, None, colour=palette.background, is_chosen=has_focus)
    is_clicked = frame.is_clicked(rect)
    count = max(1, int((rect.height - 10) / spacing)) if box.has_lines else 1
    area = rect.centred(rect.width - 20, count * spacing)
    if not box.text:
        frame.text(Rect(area.left, area.top, area.width, spacing), hint, size, palette.muted_text)
    caret, clicked_at = box.caret if has_focus else 0, len(box.text)

    def fitting(part: str) -> int:
        return frame.fitting_length(part[:_LONGEST_LINE], size, area.width - 4)

    if scroll and box.has_lines:
        lines = _scrolled_lines(_Wrapping(box.text, fitting), scroll, caret if has_focus else None, count)
        is_clicked &= not _scroll_bar(view, rect, scroll, lines, len(box.text))
    else:
        start = caret - fitting(box.text[:caret][::-1]) if caret else 0
        lines = [(start, start + fitting(box.text[start:]))]
    for start, end in lines:
        row, text = area.cut_top(spacing), box.text[start:end]
        if has_focus and box.is_all_selected:
            marked = Rect(row.left, row.top, frame.text_width(text, size), row.height)
            frame.panel(marked, mix(palette.background, palette.accent, 0.35), 2)
        frame.text(row, text, size)
        if (
            has_focus
            and start <= caret <= end
            and not (caret == end and box.has_lines and box.text[end : end + 1].strip("\n"))
        ):
            frame.panel(
                Rect(row.left + frame.text_width(text[: caret - start], size), row.top, 2, spacing),
                palette.accent,
                0,
            )
        if is_clicked and (point := frame.pointer.position) and frame.is_hovered(row.inset(-10, 0)):
            x = point[0] / frame.scale - row.left
            clicked_at = start + min(
                range(len(text) + 1), key=lambda n: abs(frame.text_width(text[:n], size) - x)
            )
    view.is_in_text_box |= is_clicked or (has_focus and frame.is_hovered(rect))
    if is_clicked:
        frame.on_click = partial(focus or box.put_caret, clicked_at)


class _Wrapping(NamedTuple):
    """A text's lines, found only as they are asked for, so that the paragraphs out of view cost nothing."""

    text: str
    fitting: Callable[[str], int]

    def line_from(self, start: int) -> tuple[Line, int]:
        """Returns the line that starts here, and where the next one starts."""
        paragraph = self.text[start : start + _LONGEST_LINE].partition("\n")[0]
        length = self.fitting(paragraph)
        if length < len(paragraph):
            length = paragraph.rfind(" ", 0, length) + 1 or length
        return (start, start + length), start + length + (length == len(paragraph))

    def start_of_line(self, index: int) -> int:
        start = self.text.rfind("\n", 0, index) + 1
        while (following := self.line_from(start)[1]) <= index:
            start = following
        return start

    def above(self, start: int, count: int) -> int:
        for _ in range(count):
            start = self.start_of_line(max(0, start - 1))
        return start

    def lines_from(self, start: int, count: int) -> list[Line]:
        lines: list[Line] = []
        while start <= len(self.text) and len(lines) < count:
            line, start = self.line_from(start)
            lines.append(line)
        return lines


def _scrolled_lines(wrapping: _Wrapping, scroll: TextScroll, caret: int | None, count: int) -> list[Line]:
    """Returns the lines in view, after following the wheel, and the caret if that has moved."""
    top = wrapping.start_of_line(min(scroll.top, len(wrapping.text)))
    top = wrapping.lines_from(top, max(0, scroll.lines_to_go) + 1)[-1][0]
    top = wrapping.above(top, -scroll.lines_to_go)
    followed = caret, wrapping.text
    if caret is not None and scroll.followed != followed:
        line = wrapping.start_of_line(caret)
        top = max(min(top, line), wrapping.above(line, count - 1))
    top = wrapping.above(top, count - len(wrapping.lines_from(top, count)))
    scroll.top, scroll.lines_to_go, scroll.followed = top, 0, followed
    return wrapping.lines_from(top, count)


def _scroll_bar(view: View, box: Rect, scroll: TextScroll, lines: list[Line], length: int) -> bool:
    """Draws the bar if some text is out of view, and returns whether the pointer is on it."""
    if not (hidden := length - (lines[-1][1] - lines[0][0])):
        return False
    if view.frame.is_hovered(box):
        view.on_wheel = scroll.scroll
    bar = Rect(box.right - 8, box.top + 6, 4, box.height - 12)
    view.scroll_bar(
        bar, lines[0][0] / hidden, 1 - hidden / length, lambda part: scroll.go_to(int(part * length))
    )
    return view.frame.is_hovered(bar.inset(-8, 0))
