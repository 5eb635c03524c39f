"""A question or a list."""

from puzzle.app.dialogs.menu import Menu
from puzzle.ui.widgets.view import View


def menu_dialog(view: View, menu: Menu) -> None:
    frame = view.frame
    text_height = frame.text_height(menu.text, 15, 440, 6) + 20 if menu.text else 0
    panel = view.dialog_panel(menu, menu.title, (480, 76 + text_height + 38 * len(menu.choices)))
    frame.text(panel.cut_top(text_height).inset(0, 4), menu.text, 15)
    for index, rect in view.scrolling_list(panel, menu.cursor, (panel.width, 32), 5):
        view.menu_row(menu, index, rect)
