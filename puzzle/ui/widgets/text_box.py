"""Text in a box, with a caret while it is being typed."""

from collections.abc import Callable

from puzzle.app.input.text_box import TextBox
from puzzle.render.palette import mix
from puzzle.ui.widgets.rect import Rect
from puzzle.ui.widgets.view import View

_LINE_HEIGHT = 1.4


def text_box(
    view: View,
    rect: Rect,
    label: str,
    box: TextBox,
    hint: str,
    focus: Callable[[int], None],
    *,
    has_focus: bool,
    size: float = 16,
) -> None:
    """Draws the box. A click calls `focus` with the index of the nearest letter."""
    frame, palette, spacing = view.frame, view.palette, size * _LINE_HEIGHT
    is_clicked = frame.clickable_panel(rect, label, palette.background, is_chosen=has_focus)
    count = max(1, int((rect.height - 10) / spacing)) if box.has_lines else 1
    area = rect.centred(rect.width - 20, count * spacing)
    if not box.text:
        frame.text(Rect(area.left, area.top, area.width, spacing), hint, size, palette.muted_text)
    caret, clicked_at = box.caret if has_focus else 0, len(box.text)
    for start, end in _lines_in_view(view, box, caret, size, area.width - 4, count):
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
    view.is_in_text_box |= is_clicked
    view.if_clicked(is_clicked, focus, clicked_at)


def _lines_in_view(
    view: View, box: TextBox, caret: int, size: float, width: float, count: int
) -> list[tuple[int, int]]:
    """Returns where each line in view starts and ends. Long text scrolls, to keep the caret in view."""
    text = box.text

    def fitting(part: str) -> int:
        return view.frame.fitting_length(part[:300], size, width)

    if not box.has_lines:
        start = caret - fitting(text[:caret][::-1]) if caret else 0
        return [(start, start + fitting(text[start:]))]
    lines: list[tuple[int, int]] = []
    start = text.rfind("\n", 0, max(0, caret - 80 * count)) + 1
    while start <= len(text) and (len(lines) < count or start <= caret):
        paragraph = text[start : start + 300].partition("\n")[0]
        length = fitting(paragraph)
        length = length if length == len(paragraph) else paragraph.rfind(" ", 0, length) + 1 or length
        lines.append((start, start + length))
        start += length + 1 if length == len(paragraph) else length  # past the line's end
    return lines[-count:]
