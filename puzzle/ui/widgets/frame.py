"""Immediate-mode widgets: one call draws a button and says what a click on it does.

A `Frame` lasts for one pass over the screen. Drawing only lists what goes where, so a pass is cheap, needs
no window, and can run for each click as it arrives.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from PIL import Image

from puzzle.render.drawing import Paint
from puzzle.render.palette import Colour, Palette, mix
from puzzle.ui.widgets import lettering, shapes
from puzzle.ui.widgets.lettering import Face
from puzzle.ui.widgets.rect import Rect
from puzzle.ui.widgets.shapes import Icon

# Layout can count on this many units, whatever the size of the window.
LEAST_WIDTH, LEAST_HEIGHT = 940, 680
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
_LINE_SPACING = 1.35


class PlacedPicture(NamedTuple):
    """A picture, as the call that would draw it, and the pixel of its top left corner."""

    draw: Callable[..., Image.Image]
    arguments: tuple[Hashable, ...]
    x: int
    y: int


class Button(NamedTuple):
    """Something that can be clicked, as it was last drawn."""

    label: str
    key: str
    rect: Rect
    enabled: bool


@dataclass
class Pointer:
    """The mouse pointer, in pixels from the top left."""

    position: tuple[float, float] | None = None
    is_down: bool = False
    has_clicked: bool = False
    is_ctrl_down: bool = False
    is_shift_down: bool = False


class Frame:
    """The pictures and buttons of one pass. Rectangles are in layout units, which `scale` makes pixels."""

    def __init__(self, width: int, height: int, palette: Palette, pointer: Pointer) -> None:
        fit = min(width / LEAST_WIDTH, height / LEAST_HEIGHT)
        # In a large window the board gets more of the extra room than the lettering does.
        self.scale = max(0.3, fit if fit < 1 else fit**0.8)
        self.area = Rect(0, 0, width / self.scale, height / self.scale)
        self.palette = palette
        self.pictures: list[PlacedPicture] = []
        self.buttons: list[Button] = []
        self.pointer = pointer
        self.on_click: Callable[[], object] | None = None

    def pixels(self, length: float) -> int:
        return round(length * self.scale)

    def is_hovered(self, rect: Rect) -> bool:
        position = self.pointer.position
        return position is not None and rect.contains((position[0] / self.scale, position[1] / self.scale))

    def is_clicked(self, rect: Rect) -> bool:
        return self.pointer.has_clicked and self.is_hovered(rect)

    def panel(self, rect: Rect, colour: Paint, radius: float = 10) -> None:
        width = self.pixels(rect.right) - self.pixels(rect.left)
        height = self.pixels(rect.bottom) - self.pixels(rect.top)
        if width > 0 and height > 0:
            self._place(rect, shapes.panel, width, height, self.pixels(radius), colour)

    def icon(self, rect: Rect, icon: Icon, colour: Colour) -> None:
        side = min(rect.width, rect.height)
        self._place(rect.centred(side, side), shapes.icon, icon, self.pixels(side), colour)

    def text(
        self,
        rect: Rect,
        text: str,
        size: float = 15,
        colour: Colour | None = None,
        face: Face = Face.REGULAR,
        align: float = LEFT,
    ) -> None:
        """Draws text, wrapped to as many lines as `rect` holds and centred on its height."""
        pixel_size, spacing = self.pixels(size), size * _LINE_SPACING
        most_lines = max(1, int(rect.height / spacing))
        lines = self._lines(text, size, face, rect.width, most_lines)
        block = rect.centred(rect.width, len(lines) * spacing)
        for line in lines:
            row = block.cut_top(spacing).centred(
                rect.width, lettering.height_of(face, pixel_size) / self.scale
            )
            row.cut_left((rect.width - self.text_width(line, size, face)) * align)
            self._place(row, lettering.picture, line, face, pixel_size, colour or self.palette.text)

    def text_height(self, text: str, size: float, width: float, most_lines: int) -> float:
        return len(self._lines(text, size, Face.REGULAR, width, most_lines)) * size * _LINE_SPACING + 1

    def _lines(self, text: str, size: float, face: Face, width: float, most: int) -> tuple[str, ...]:
        return lettering.wrap(text[:1000], face, self.pixels(size), max(1, self.pixels(width)), most)

    def text_width(self, text: str, size: float, face: Face = Face.REGULAR) -> float:
        return lettering.width_of(text, face, self.pixels(size)) / self.scale

    def fitting_length(self, text: str, size: float, width: float) -> int:
        return min(
            len(text), lettering.fitting_length(text, Face.REGULAR, self.pixels(size), self.pixels(width))
        )

    def key_cap_width(self, key: str) -> float:
        return max(22, self.text_width(key, 12, Face.BOLD) + 12)

    def key_cap(self, row: Rect, key: str, colour: Colour | None = None, ink: Colour | None = None) -> None:
        """Draws a key's name, in room that it cuts off the right of `row`."""
        width = self.key_cap_width(key)
        cap = row.cut_right(width, gap=4).centred(width, min(22, row.height - 2))
        self.panel(cap, colour or self.palette.button, 5)
        self.text(cap, key, 12, ink, Face.BOLD, CENTRE)

    def button(
        self,
        rect: Rect,
        label: str,
        then: Callable[..., object],
        *arguments: object,
        key: str = "",
        icon: Icon | None = None,
        enabled: bool = True,
        primary: bool = False,
    ) -> None:
        palette, is_hovered = self.palette, enabled and self.is_hovered(rect)
        colour, ink = (palette.accent, palette.on_accent) if primary else (palette.button, palette.text)
        if not enabled:
            colour = mix(palette.button, palette.background, 0.62)
            ink = mix(palette.muted_text, colour, 0.5)
        elif is_hovered:
            colour = mix(colour, palette.background if self.pointer.is_down else palette.text, 0.14)
        self.panel(rect, colour, 9)
        row = rect.inset(10, 0)
        if icon:
            self.icon(row.cut_left(18, gap=8) if label else row.centred(18, 18), icon, ink)
        size = 15 if icon else 14
        if (
            key
            and label
            and self.text_width(label, size, Face.BOLD) + self.key_cap_width(key) + 5 <= row.width
        ):
            self.key_cap(row, key, mix(colour, palette.background, 0.16 if primary else 0.4), ink)
        self.text(row.centred(row.width, 20), label, size, ink, Face.BOLD)
        self.buttons.append(Button(label, key, rect, enabled))
        if enabled and self.is_clicked(rect):
            self.on_click = partial(then, *arguments)

    def clickable_panel(
        self,
        rect: Rect,
        label: str,
        then: Callable[..., object] | None,
        *arguments: object,
        colour: Colour | None = None,
        is_chosen: bool = False,
    ) -> None:
        """Draws a surface to put things on, by default a card."""
        colour = colour or self.palette.card
        if is_chosen:
            self.panel(rect.inset(-2, -2), self.palette.accent, 10)
        self.panel(rect, mix(colour, self.palette.text, 0.08) if self.is_hovered(rect) else colour, 8)
        self.clickable(rect, label, then, *arguments)

    def clickable(
        self, rect: Rect, label: str, then: Callable[..., object] | None, *arguments: object
    ) -> None:
        self.buttons.append(Button(label, "", rect, True))
        if then and self.is_clicked(rect):
            self.on_click = partial(then, *arguments)

    def picture(self, rect: Rect, draw: Callable[..., Image.Image], *arguments: Hashable) -> None:
        """Fills `rect` with what `draw` makes of the arguments, its width and its height."""
        self._place(rect, draw, *arguments, max(1, self.pixels(rect.width)), max(1, self.pixels(rect.height)))

    def _place(self, rect: Rect, draw: Callable[..., Image.Image], *arguments: Hashable) -> None:
        self.pictures.append(PlacedPicture(draw, arguments, self.pixels(rect.left), self.pixels(rect.top)))
