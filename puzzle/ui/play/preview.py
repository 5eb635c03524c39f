"""The picture of a position, with what differs from another marked."""

from PIL import Image, ImageDraw

from puzzle.app.play.level.preview import Preview
from puzzle.render.palette import Palette
from puzzle.render.thumbnails import position_picture
from puzzle.ui.widgets import lettering, shapes
from puzzle.ui.widgets.lettering import Face

_SMALLEST_LETTERED_TILE = 11


def preview_picture(preview: Preview, palette: Palette, width: int, height: int) -> Image.Image:
    """Rings the boxes that differ, and outlines the cells where boxes stand now instead."""
    (columns, rows), turn, margin = preview.part, preview.turn, max(1, min(width, height) // 32)
    room = max(1, width - 2 * margin), max(1, height - 2 * margin)
    board = position_picture(preview.level, preview.player, preview.boxes, *room, palette, turn, preview.part)
    size = len(columns), len(rows)
    tile, scale = board.width / turn.size(size)[0], 2  # drawn large and reduced, for smooth edges
    marks = Image.new("RGBA", (board.width * scale, board.height * scale))
    draw = ImageDraw.Draw(marks)

    def square(x: int, y: int, side: float) -> tuple[float, float, float, float]:
        column, row = turn.cell((x - columns.start, y - rows.start), size)
        across, down, half = (column + 0.5) * tile * scale, (row + 0.5) * tile * scale, side * scale / 2
        return across - half, down - half, across + half, down + half

    side = max(tile * 1.15, margin, 3)  # a mark must show even where a cell is a speck
    thickness = round(max(1, side / 10) * scale)
    for cell in preview.vacated:
        draw.rounded_rectangle(square(*cell, side * 0.66), side / 4, None, palette.box, thickness * 2 // 3)
    for cell in preview.differing:
        draw.rounded_rectangle(square(*cell, side), side / 3, None, palette.hint, thickness)
    for cell, text in preview.letters if tile >= _SMALLEST_LETTERED_TILE else ():
        letter = lettering.picture(text, Face.BOLD, round(max(9, tile * 0.42) * scale), palette.ink)
        letter = letter.crop(letter.getbbox())
        across, down, *_ = square(*cell, 0)
        half_width, half_height = max(letter.size) / 2 + scale, letter.height / 2 + scale
        badge = across - half_width, down - half_height, across + half_width, down + half_height
        draw.rounded_rectangle(badge, scale * 2, palette.eye)
        marks.alpha_composite(letter, (round(across - letter.width / 2), round(down - letter.height / 2)))
    marks = marks.reduce(scale)
    board.paste(marks, mask=marks)
    image = shapes.panel(width, height, margin, palette.background)
    image.paste(board, ((width - board.width) // 2, (height - board.height) // 2))
    return image
