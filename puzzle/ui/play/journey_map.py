"""The map: one chapter's levels along a road, over a strip of the whole journey."""

import math
from collections.abc import Sequence

from PIL import Image

from puzzle.app.play.packs.journey_map import JourneyMap
from puzzle.app.play.screen import PlayScreen
from puzzle.engine.level import Level
from puzzle.engine.move import Direction
from puzzle.engine.solutions.medals import Medal
from puzzle.library import journey
from puzzle.library.chapters import CHAPTERS, Stop
from puzzle.render import tiles
from puzzle.render.palette import Colour, Palette, mix, with_look
from puzzle.render.thumbnails import position_picture
from puzzle.ui.play.confetti import confetti
from puzzle.ui.widgets import shapes
from puzzle.ui.widgets.frame import CENTRE
from puzzle.ui.widgets.lettering import Face
from puzzle.ui.widgets.rect import Rect
from puzzle.ui.widgets.shapes import Icon
from puzzle.ui.widgets.view import GAP, View

_DISC, _SWING, _DOTS_BETWEEN = 44, 22, 9


def journey_map(view: View, dialog: JourneyMap) -> None:
    frame, area = view.frame, view.frame.area.inset(20, 14)
    view.on_wheel = lambda steps: dialog.turn(1 if steps > 0 else -1)
    _heading(view, dialog, area.cut_top(92, gap=10))
    _strip(view, dialog, area.cut_bottom(50, gap=12))
    if dialog.finished:
        _way_on(view, dialog, area.cut_bottom(46, gap=GAP))
    _road(view, dialog, area.centred(min(area.width, 1500), min(area.height, 620)))
    if dialog.finished and isinstance(view.screen, PlayScreen) and view.screen.open_level.celebration:
        confetti(view, frame.area, view.screen.open_level.celebration, 220)


def _heading(view: View, dialog: JourneyMap, row: Rect) -> None:
    frame, palette, chapter = view.frame, view.palette, dialog.chapter
    left, right = row.cut_left(200), row.cut_right(200)
    frame.button(left.cut_top(38, gap=6).cut_left(132), "Back", dialog.close, key="Esc")
    frame.button(left.cut_top(38).cut_left(132), "All levels", dialog.key, "L", key="L")
    _medals(view, dialog, journey.STOPS, right.cut_top(38))
    number = f"Chapter {CHAPTERS.index(chapter) + 1} of {len(CHAPTERS)}"
    if dialog.finished:
        is_all = dialog.progress.count(journey.STOPS) == len(journey.STOPS)
        frame.text(row.cut_top(20), journey.chapter_name(chapter), 15, palette.muted_text, align=CENTRE)
        text = "You have finished the journey!" if is_all else "Chapter complete!"
        frame.text(row.cut_top(44), text, 34, palette.warning, Face.BOLD, CENTRE)
        _medals(view, dialog, chapter.stops, row.centred(186, 28))
    else:
        frame.text(row.cut_top(20), number, 15, palette.muted_text, align=CENTRE)
        frame.text(row.cut_top(44), chapter.title, 34, face=Face.BOLD, align=CENTRE)
        frame.text(row.inset(-60, 0), chapter.about, 16, palette.muted_text, align=CENTRE)


def _medals(view: View, dialog: JourneyMap, stops: Sequence[Stop], row: Rect) -> None:
    won = [dialog.progress.medal(stop) for stop in stops]
    for rect, medal in zip(row.centred(row.width, 28).columns(len(Medal), 6), Medal, strict=True):
        view.frame.picture(rect.cut_left(28, gap=4), shapes.medal, medal)
        view.frame.text(rect, str(won.count(medal)), 17, face=Face.BOLD)


def _way_on(view: View, dialog: JourneyMap, row: Rect) -> None:
    is_done = dialog.chosen in dialog.progress.bests
    label = "To the map" if is_done else f"On to {journey.chapter_of(dialog.chosen).title}"
    view.frame.button(row.centred(340, 46), label, dialog.go_on, key="Enter", icon=Icon.PLAY, primary=True)


def _road(view: View, dialog: JourneyMap, area: Rect) -> None:
    """Draws the road from edge to edge. The boards stand above and below it in turn."""
    frame, palette, stops = view.frame, view.palette, dialog.chapter.stops
    pitch, middle = area.width / (len(stops) + 1.2), area.top + area.height / 2

    def point(along: float) -> Rect:
        return Rect(area.left + pitch * (along + 1.1), middle - _SWING * math.cos(math.pi * along), 0, 0)

    first, beyond = journey.STOPS.index(stops[0]), math.ceil(area.left / pitch) + 2
    for dot in range(-beyond * _DOTS_BETWEEN, (len(stops) + beyond) * _DOTS_BETWEEN):
        leads_to = first + math.ceil(dot / _DOTS_BETWEEN)
        if 0 < leads_to < len(journey.STOPS):
            is_open = journey.STOPS[leads_to] in dialog.progress.open
            rect = point(dot / _DOTS_BETWEEN).centred(7, 7)
            frame.picture(rect, shapes.disc, palette.muted_text if is_open else palette.button)
    for index, stop in enumerate(stops):
        disc = point(index).centred(_DISC, _DISC)
        room = Rect(
            disc.left + _DISC / 2 - pitch * 0.93, 0, pitch * 1.86, area.height / 2 - _SWING - _DISC / 2 - 6
        )
        room.top = disc.bottom + 6 if index % 2 else area.top
        _stop(view, dialog, stop, disc, room)


def _stop(view: View, dialog: JourneyMap, stop: Stop, disc: Rect, room: Rect) -> None:
    frame, palette, progress = view.frame, view.palette, dialog.progress
    entry, is_open, is_above = journey.entry_of(stop), stop in progress.open, room.top < disc.top
    is_chosen = stop == dialog.chosen and not dialog.finished
    reach = Rect(room.left, min(room.top, disc.top), room.width, room.height + _DISC + 6)
    frame.clickable(reach, entry.title, dialog.play, stop)
    is_lit = is_open and (is_chosen or frame.is_hovered(reach))
    room.cut_bottom(8 * is_above)  # for a medal's ribbon
    name = room.cut_bottom(24, gap=4) if is_above else room.cut_top(24, gap=4)
    if is_open:
        frame.text(name, entry.title, 16, palette.accent if is_lit else None, Face.BOLD, CENTRE)
    if level := entry.level:
        cell = min(room.width / level.width, room.height / level.height, 22)
        cut = room.cut_bottom if is_above else room.cut_top
        rect = cut(cell * level.height).centred(cell * level.width, cell * level.height)
        if is_open:
            frame.picture(rect, _board, level, with_look(palette, dialog.chapter.look))
        else:
            frame.picture(rect, _outline, level, palette.card)
    if is_chosen:
        frame.picture(disc.inset(-6, -6), shapes.disc, palette.accent)
    frame.picture(disc, shapes.disc, palette.floor if is_open else palette.button)
    if medal := progress.medal(stop):
        frame.picture(Rect(disc.left - 6, disc.top - 12, _DISC + 12, _DISC + 12), shapes.medal, medal)
    elif stop in progress.bests:
        frame.icon(disc.inset(10, 10), Icon.TICK, palette.goal)
    elif is_chosen and is_open:
        frame.picture(disc.inset(2, 2), _player, palette)
    elif is_open:
        frame.picture(disc.inset(12, 12), shapes.disc, palette.goal)
        frame.picture(disc.inset(15, 15), shapes.disc, palette.floor)
        frame.picture(disc.inset(18, 18), shapes.disc, palette.goal)
    else:
        frame.icon(disc.inset(12, 12), Icon.LOCK, palette.muted_text)


def _strip(view: View, dialog: JourneyMap, row: Rect) -> None:
    """Draws every chapter, with a dot for each of its stops."""
    frame, palette, progress = view.frame, view.palette, dialog.progress
    for rect, chapter in zip(
        row.centred(min(row.width, 1400), row.height).columns(len(CHAPTERS), 6), CHAPTERS, strict=True
    ):
        label = journey.chapter_name(chapter)
        frame.clickable_panel(
            rect, label, dialog.choose_chapter, chapter, is_chosen=chapter == dialog.chapter
        )
        rect, is_open = rect.inset(3, 6), not progress.open.isdisjoint(chapter.stops)
        size = min(13, 13 * rect.width / (frame.text_width(chapter.title, 13, Face.BOLD) + 6))
        frame.text(
            rect.cut_top(22), chapter.title, size, None if is_open else palette.muted_text, Face.BOLD, CENTRE
        )
        side = min(11, (rect.width - 8) / len(chapter.stops) - 2)
        dots = rect.centred((side + 2) * len(chapter.stops) - 2, side).columns(len(chapter.stops), 2)
        for dot, stop in zip(dots, chapter.stops, strict=True):
            colour = palette.text if stop in progress.open else mix(palette.card, palette.background, 0.8)
            if stop in progress.bests:
                colour = shapes.medal_colour(medal) if (medal := progress.medal(stop)) else palette.accent
            elif stop in progress.open:
                dot = dot.inset(side / 4, side / 4)
            frame.picture(dot, shapes.disc, colour)


def _board(level: Level, palette: Palette, width: int, height: int) -> Image.Image:
    return position_picture(level, level.player, level.boxes, width, height, palette)


def _outline(level: Level, colour: Colour, width: int, height: int) -> Image.Image:
    """Draws only the shape of a level that is not open yet."""
    cells = [
        90 if (x, y) in level.floor else 255 * (symbol != " ")
        for y, row in enumerate(level.rows)
        for x, symbol in enumerate(row.ljust(level.width))
    ]
    image, shape = Image.new("RGBA", (width, height), colour), (level.width, level.height)
    image.putalpha(
        Image.frombytes("L", shape, bytes(cells)).resize((width, height), Image.Resampling.NEAREST)
    )
    return image


def _player(palette: Palette, width: int, height: int) -> Image.Image:
    return tiles.player(min(width, height), palette, Direction.DOWN.value, False)
