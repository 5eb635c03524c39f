"""Settings, then keys, in one list."""

from puzzle.app.dialogs.settings import SettingsMenu
from puzzle.app.input.actions import Action
from puzzle.app.preferences import Setting
from puzzle.ui.widgets.frame import RIGHT
from puzzle.ui.widgets.lettering import Face
from puzzle.ui.widgets.view import View

_HINT = "Up and Down choose a row. Left and Right, Enter or a click change it."


def settings_dialog(view: View, menu: SettingsMenu) -> None:
    frame, palette, preferences = view.frame, view.palette, menu.preferences
    panel = view.dialog_panel(menu, "Settings", (620, 1000), menu.message or _HINT)
    for index, rect in view.scrolling_list(panel, menu.cursor, (panel.width, 34), 6):
        row, is_chosen = menu.rows[index], index == menu.cursor.index
        label = row if isinstance(row, str) else f"Key: {row.label}" if isinstance(row, Action) else row.label
        frame.clickable_panel(rect, label, menu.choose, index, is_chosen=is_chosen)
        rect = rect.centred(rect.width - 24, 22)
        frame.text(rect.cut_left(300 if isinstance(row, Setting) else 230), label, 15)
        if isinstance(row, Setting):
            frame.text(rect, preferences.choice(row), 15, palette.accent, Face.BOLD, RIGHT)
        elif is_chosen and menu.is_choosing_key:
            frame.text(rect, "Press a key, or Esc to keep it", 15, palette.warning, Face.BOLD, RIGHT)
        elif isinstance(row, Action):
            for chord in reversed(view.keymap.keys_for(row)[:3]):
                frame.key_cap(rect, chord)
