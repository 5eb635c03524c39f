"""The title and the game's menu."""

from PIL import Image

from puzzle.app.play.menus import GameMenu, Title
from puzzle.app.play.screen import PlayScreen
from puzzle.engine.move import Direction
from puzzle.render import tiles
from puzzle.render.palette import Palette
from puzzle.ui.play.heading import level_name
from puzzle.ui.widgets.frame import CENTRE
from puzzle.ui.widgets.lettering import Face
from puzzle.ui.widgets.view import View

_NAME = (
    "$$$$ $  $ $$$$ $  $  ",
    "$  $ $  $ $    $  $  ",
    "$$$$ $  $ $$$$ $$$$  ",
    "$    $  $    $ $  $  ",
    "$    $$$$ $$$$ $  $  ",
    "                     ",
    "***  **** **** *  *  ",
    "*  * *  * *    * **  ",
    "***  **** *    ***   ",
    "*  * *  * *    * **  ",
    "***  *  * **** *  .$@",
)
_ROW, _COLUMN, _BUTTONS = 34, 280, 270


def title(view: View, menu: Title) -> None:
    frame, palette = view.frame, view.palette
    cell = min(52, (frame.area.width - _BUTTONS - 130) / len(_NAME[0]))
    area = frame.area.centred(cell * len(_NAME[0]) + 40 + _BUTTONS, cell * len(_NAME) + 60)
    slogan = "The block-pushing puzzle in which no move is ever lost"
    frame.text(area.cut_bottom(30, gap=30), slogan, 21, palette.muted_text)
    column = area.cut_right(_BUTTONS, gap=40).centred(_BUTTONS, 26 + 54 * len(menu.choices))
    frame.picture(area, _name, palette)
    for index, (label, _) in enumerate(menu.choices):
        is_chosen, rect = index == menu.cursor.index, column.cut_top(44 if index else 80, gap=10)
        ink = palette.on_accent if is_chosen else palette.text
        frame.clickable_panel(rect, label, menu.choose, index, colour=palette.accent if is_chosen else None)
        if not index and not menu.is_first_visit and isinstance(view.screen, PlayScreen):
            name = level_name(view.screen.place.entry)
            frame.text(rect.cut_bottom(34, gap=-14).inset(12, 7), name, 14.5, ink, align=CENTRE)
        frame.text(rect.centred(rect.width, 34), label, 17 if index else 25, ink, Face.BOLD, CENTRE)


def _name(palette: Palette, width: int, height: int) -> Image.Image:
    """Spells the game's name in boxes, with the last one about to be pushed home."""
    image, size = Image.new("RGBA", (width, height)), max(1, width // len(_NAME[0]))
    pieces = {
        "$": tiles.box(size, palette, False),
        "*": tiles.box(size, palette, True),
        ".": tiles.floor(size, palette, False, True, False),
        "@": tiles.player(size, palette, Direction.LEFT.value, False),
    }
    for y, row in enumerate(_NAME):
        for x, symbol in enumerate(row):
            if symbol in pieces:
                image.paste(pieces[symbol], (x * size, y * size))
    return image


def game_menu(view: View, menu: GameMenu) -> None:
    height = 104 + (_ROW + 5) * max(map(len, menu.columns.values()))
    panel = view.dialog_panel(menu, menu.title, (len(menu.columns) * (_COLUMN + 16) + 24, height))
    for column, (name, indexes) in zip(
        panel.columns(len(menu.columns), 16), menu.columns.items(), strict=True
    ):
        view.frame.text(column.cut_top(22, gap=6).inset(4, 0), name, 14, view.palette.muted_text)
        for index in indexes:
            view.menu_row(menu, index, column.cut_top(_ROW, gap=5))
