"""Measuring, wrapping and drawing text. Pillow draws it, so it is sharp at any pixel density."""

from bisect import bisect_right
from enum import Enum
from functools import lru_cache
from importlib.metadata import distribution
from itertools import groupby

from PIL import Image, ImageDraw, ImageFont, features

from puzzle.render.palette import Colour
from puzzle.ui.widgets.right_to_left import as_drawn, is_right_to_left
from puzzle.ui.widgets.system_fonts import font_with

_FONTS = distribution("arcade").locate_file("arcade/resources/system/fonts/ttf/Liberation")
_ELLIPSIS = "\u2026"


class Face(Enum):
    """A typeface, as the name of its file."""

    REGULAR = "Liberation_Sans_Regular.ttf"
    BOLD = "Liberation_Sans_Bold.ttf"
    MONO = "Liberation_Mono_Regular.ttf"

    @property
    def path(self) -> str:
        return f"{_FONTS}/{self.value}"


@lru_cache(maxsize=256)
def _font(path: str, size: int, is_shaped: bool = False) -> ImageFont.FreeTypeFont:
    layout = ImageFont.Layout.RAQM if is_shaped and features.check("raqm") else ImageFont.Layout.BASIC
    return ImageFont.truetype(path, size, layout_engine=layout)


def _runs(text: str, face: Face, size: int) -> list[tuple[str, ImageFont.FreeTypeFont]]:
    """Returns the text's parts from left to right, each with a font that has its letters."""
    if text.isascii():
        return [(text, _font(face.path, size))]
    runs = groupby(as_drawn(text), lambda letter: (font_with(letter, face.path), is_right_to_left(letter)))
    # Raqm places the vowels of Thai and the Indic scripts, but would turn Arabic round a second time.
    return [
        ("".join(letters), _font(path, size, path != face.path and not is_turned))
        for (path, is_turned), letters in runs
    ]


def _length(text: str, face: Face, size: int) -> float:
    return sum(font.getlength(part) for part, font in _runs(text, face, size))


@lru_cache(maxsize=2048)
def width_of(text: str, face: Face, size: int) -> int:
    return round(_length(text, face, size))


def height_of(face: Face, size: int) -> int:
    return sum(_font(face.path, size).getmetrics()) + 2 * _headroom(size)


@lru_cache(maxsize=256)
def wrap(text: str, face: Face, size: int, width: int, most_lines: int) -> tuple[str, ...]:
    """Breaks text into lines, at spaces where possible. Text that does not fit ends in an ellipsis."""
    lines: list[str] = []
    while text and len(lines) < most_lines:
        end = fitting_length(text, face, size, width)
        if end < len(text) and len(lines) == most_lines - 1:
            end = fitting_length(text, face, size, width - width_of(_ELLIPSIS, face, size))
            return (*lines, text[:end].rstrip() + _ELLIPSIS)
        if end < len(text):
            end = (
                max(text.rfind(" ", 0, end + 1), text.rfind(";", 0, end), text.rfind("/", 0, end)) + 1 or end
            )
        lines.append(text[:end].rstrip())
        text = text[end:].lstrip()
    return tuple(lines)


def picture(text: str, face: Face, size: int, colour: Colour) -> Image.Image:
    image = Image.new("RGBA", (width_of(text, face, size) + 2, height_of(face, size)), (*colour, 0))
    x, baseline = 0.0, _headroom(size) + _font(face.path, size).getmetrics()[0]
    for part, font in _runs(text, face, size):
        ImageDraw.Draw(image).text((x, baseline), part, colour, font, "ls")
        x += font.getlength(part)
    return image


def _headroom(size: int) -> int:
    """Returns the room above and below a line for scripts that are taller than Latin."""
    return size // 4


@lru_cache(maxsize=4096)  # holds every line of the longest note that can be typed
def fitting_length(text: str, face: Face, size: int, width: int) -> int:
    """Returns how many letters fit the width, and at least 1."""
    lengths = range(2, min(len(text), width) + 1)
    return 1 + bisect_right(lengths, width + 0.5, key=lambda length: _length(text[:length], face, size))
