"""Measuring, wrapping and drawing text. Pillow draws it, so it is sharp at any pixel density."""

from bisect import bisect_right
from enum import Enum
from functools import lru_cache
from importlib.metadata import distribution

from PIL import Image, ImageDraw, ImageFont

from puzzle.render.palette import Colour

_FONTS = distribution("arcade").locate_file("arcade/resources/system/fonts/ttf/Liberation")
_ELLIPSIS = "\u2026"


class Face(Enum):
    """A typeface, as the name of its file."""

    REGULAR = "Liberation_Sans_Regular.ttf"
    BOLD = "Liberation_Sans_Bold.ttf"
    MONO = "Liberation_Mono_Regular.ttf"


@lru_cache(maxsize=64)
def _font(face: Face, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(f"{_FONTS}/{face.value}", size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=2048)
def width_of(text: str, face: Face, size: int) -> int:
    return round(_font(face, size).getlength(text))


def height_of(face: Face, size: int) -> int:
    return sum(_font(face, size).getmetrics())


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
    ImageDraw.Draw(image).text((0, 0), text, colour, _font(face, size))
    return image


@lru_cache(maxsize=4096)  # holds every line of the longest note that can be typed
def fitting_length(text: str, face: Face, size: int, width: int) -> int:
    """Returns how many letters fit the width, and at least 1."""
    font, lengths = _font(face, size), range(2, min(len(text), width) + 1)
    return 1 + bisect_right(lengths, width + 0.5, key=lambda length: font.getlength(text[:length]))
