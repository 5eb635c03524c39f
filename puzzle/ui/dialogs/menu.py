"""A question or a list."""

from puzzle.app.dialogs.menu import Menu
from puzzle.ui.widgets.lettering import Face
from puzzle.ui.widgets.rect import Rect
from puzzle.ui.widgets.view import View


def menu_dialog(view: View, menu: Menu) -> None:
    frame = view.frame
    text_height = frame.text_height(menu.text, 15, 440, 6) + 20 if menu.text else 0
    panel = view.dialog_panel(menu, menu.title, (480, 76 + text_height + 38 * len(menu.choices)))
    frame.text(panel.cut_top(text_height).inset(0, 4), menu.text, 15)
    for index, rect in view.scrolling_list(panel, menu.cursor, (panel.width, 32), 5):
        menu_row(view, menu, index, rect)


def menu_row(view: View, menu: Menu, index: int, rect: Rect) -> None:
    frame, label = view.frame, menu.choices[index][0]
    frame.clickable_panel(rect, label, menu.choose, index, is_chosen=index == menu.cursor.index)
    row = rect.centred(rect.width - 24, 22)
    if menu.keys and menu.keys[index]:
        frame.key_cap(row, menu.keys[index])
    frame.text(row, label, 15, face=Face.BOLD)
