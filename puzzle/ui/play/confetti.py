"""The celebration of a win. Where each piece is follows from the time alone."""

import math
import random

from puzzle.app.play.progress.win import CELEBRATION_SECONDS, Celebration
from puzzle.ui.widgets.rect import Rect
from puzzle.ui.widgets.view import View


def confetti(view: View, area: Rect, celebration: Celebration, pieces: int) -> None:
    """Throws pieces up from the area's two lower corners."""
    palette, chance = view.palette, random.Random(0)
    colours = palette.box, palette.accent, palette.player, palette.hint, palette.switch
    time = celebration.seconds / CELEBRATION_SECONDS
    for index in range(pieces):
        reach, height, spin = chance.uniform(0.08, 0.7), chance.uniform(0.45, 0.98), chance.uniform(8, 22)
        across = reach * (1 - (1 - time) ** 2)
        x = area.left + area.width * (across if index % 2 else 1 - across)
        y = area.bottom - area.height * height * math.sin(math.pi * time**0.62)
        side = 11 * min(1, 5 * (1 - time))
        # A few whole sizes, so that the pieces share their textures.
        width, length = round(side), round(side * (0.3 + 0.7 * abs(math.cos(spin * time))))
        view.frame.panel(Rect(x, y, width, length), colours[index % len(colours)], 2)
