"""Shortcuts on the left, a folder's contents on the right, and the name under both."""

from puzzle.app.dialogs.file_chooser import FileChooser, ItemList
from puzzle.engine.wording import printable
from puzzle.ui.widgets.frame import CENTRE, RIGHT
from puzzle.ui.widgets.rect import Rect
from puzzle.ui.widgets.shapes import Icon
from puzzle.ui.widgets.text_box import text_box
from puzzle.ui.widgets.view import GAP, View

_HINT = "Arrows choose, and Enter or a double click opens. Tab goes to the recent files, and Alt+Up goes up."


def file_chooser(view: View, chooser: FileChooser) -> None:
    frame, palette = view.frame, view.palette
    panel = view.dialog_panel(chooser, chooser.title, (860, 640), _HINT)
    colour = palette.warning if chooser.problem else palette.muted_text
    frame.text(panel.cut_bottom(38, gap=4), chooser.problem or chooser.note, 13.5, colour)
    _name_row(view, chooser, panel.cut_bottom(38, gap=12))

    side = panel.cut_left(240, gap=GAP)
    frame.text(side.cut_top(32, gap=GAP), "Recent files and places", 13.5, palette.muted_text)
    _items(view, chooser, chooser.shortcuts, side)

    heading = panel.cut_top(32, gap=GAP)
    has_parent = chooser.folder.parent != chooser.folder
    frame.button(heading.cut_left(72, gap=12), "Up", chooser.go_up, icon=Icon.UP, enabled=has_parent)
    frame.text(heading, _end_of(view, printable(str(chooser.folder)), 15, heading.width), 15)
    if not chooser.listing.items:
        is_filtered = chooser.box.text.strip() and not chooser.is_saving
        text = "No name here matches. Enter takes it as a path." if is_filtered else "Nothing to show here."
        frame.text(panel, text, 14, palette.muted_text, align=CENTRE)
    _items(view, chooser, chooser.listing, panel)


def _name_row(view: View, chooser: FileChooser, row: Rect) -> None:
    frame, chosen = view.frame, chooser.chosen
    verb = "Open" if chosen and chosen.is_folder else chooser.verb
    frame.button(row.cut_right(132, gap=GAP), verb, chooser.confirm, key="Enter", primary=True)
    if chooser.takes_folders:
        frame.button(row.cut_right(168, gap=GAP), f"{chooser.verb} whole folder", chooser.accept_folder)
    frame.text(row.cut_left(36, gap=4), "File", 13.5, view.palette.muted_text)
    hint = "Type a name, or paste a path"
    text_box(view, row, "File", chooser.box, hint, chooser.focus_box, has_focus=not chosen)


def _items(view: View, chooser: FileChooser, where: ItemList, area: Rect) -> None:
    frame, palette = view.frame, view.palette
    for index, rect in view.scrolling_list(area, where.cursor, (area.width, 30), 4):
        item, is_chosen = where.items[index], chooser.active is where and index == where.cursor.index
        frame.clickable_panel(rect, item.label, chooser.click, where, index, is_chosen=is_chosen)
        rect = rect.centred(rect.width - 20, 20)
        icon, colour = (Icon.FOLDER, palette.accent) if item.is_folder else (Icon.FILE, palette.muted_text)
        frame.icon(rect.cut_left(16, gap=GAP), icon, colour)
        width = min(rect.width, frame.text_width(item.label, 14) + 2)
        frame.text(rect.cut_left(width, gap=GAP), item.label, 14)
        if where is chooser.shortcuts and index < len(chooser.recent) and rect.width > 40:
            folder = _end_of(view, printable(item.path.parent.name), 12, rect.width)
            frame.text(rect, folder, 12, palette.muted_text, align=RIGHT)


def _end_of(view: View, text: str, size: float, width: float) -> str:
    """Returns as much as fits. It drops the start, since a path's end says more."""
    if view.frame.text_width(text, size) <= width - 2:
        return text
    return "\u2026" + text[-view.frame.fitting_length(text[::-1][:300], size, width - 1.5 * size) :]
