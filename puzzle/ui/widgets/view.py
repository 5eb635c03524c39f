"""What every function that draws a screen or a dialog is given."""

from collections.abc import Callable
from functools import partial
from typing import Any

from puzzle.app.dialogs.dialog import Dialog
from puzzle.app.dialogs.menu import Menu
from puzzle.app.input.actions import Action
from puzzle.app.input.list_cursor import ListCursor
from puzzle.app.screen import Screen
from puzzle.ui.widgets.frame import Frame
from puzzle.ui.widgets.lettering import Face
from puzzle.ui.widgets.rect import Rect
from puzzle.ui.widgets.shapes import Icon

MOUSE = "mouse"
GAP = 8


class View:
    """One pass over the screen. It tells the viewport and lists their room, and changes nothing else.

    A click only sets the frame's `on_click`, which `RootView` calls afterwards.
    """

    def __init__(self, frame: Frame, screen: Screen) -> None:
        self.frame, self.screen, self.palette = frame, screen, frame.palette
        self.on_drag: Callable[[float, float], None] | None = None
        self.on_wheel: Callable[[int], None] | None = None
        self.tip = ""
        """More about what is under the pointer, for a screen that has a place to say it."""
        self.board_area = self.timeline = Rect(0, 0, 0, 0)
        self.is_in_text_box = False
        self.has_place_for_notice = False
        self.scrolled: ListCursor | None = None
        """What the wheel scrolls: the list under the pointer, or else the last one drawn."""
        self._is_scrolled_hovered = False
        self.keymap = screen.keymap

    def show_board_in(self, area: Rect) -> None:
        self.board_area = area
        self.screen.viewport.update(
            self.frame.pixels(area.width), self.frame.pixels(area.height), self.frame.scale
        )

    def draggable(self, rect: Rect, follow: Callable[[float, float], None]) -> None:
        """Gives `follow` the pointer, in layout units, from a press in `rect` until its release."""
        if self.frame.is_clicked(rect):
            self.on_drag = follow

    def action_button(
        self,
        rect: Rect,
        action: Action[Any],
        label: str | None = None,
        icon: Icon | None = None,
        *,
        primary: bool = False,
        key: str | None = None,
    ) -> None:
        """Draws a button with the action's label, key and enabled state."""
        label = action.label if label is None else label
        key = self.keymap.label(action, self.screen.mode) if key is None else key
        press, enabled = partial(self.screen.press, MOUSE, action), self.screen.can(action)
        self.frame.button(rect, label, press, key=key, icon=icon, enabled=enabled, primary=primary)

    def menu_row(self, menu: Menu, index: int, rect: Rect) -> None:
        frame, label = self.frame, menu.choices[index][0]
        frame.clickable_panel(rect, label, menu.choose, index, is_chosen=index == menu.cursor.index)
        row = rect.centred(rect.width - 24, 22)
        if menu.keys and menu.keys[index]:
            frame.key_cap(row, menu.keys[index])
        frame.text(row, label, 15, face=Face.BOLD)

    def latest_notice(self, row: Rect, otherwise: str) -> None:
        """Draws the notice that a dialog covers, or else a hint."""
        self.has_place_for_notice = True
        if notice := self.screen.notices.shown:
            self.frame.text(
                row, notice.text, 13.5, self.palette.warning if notice.is_problem else self.palette.accent
            )
        else:
            self.frame.text(row, otherwise, 13, self.palette.muted_text)

    def notice_over_dialog(self) -> None:
        """Draws the notice that a dialog covers, unless the dialog has drawn it."""
        if self.screen.notices.shown and not self.has_place_for_notice:
            frame, text = self.frame, self.screen.notices.shown.text
            width = min(frame.text_width(text, 13.5) + 2, frame.area.width - 80)
            height = frame.text_height(text, 13.5, width, 3)
            strip = frame.area.inset(0, 2).cut_bottom(height + 10).centred(width + 28, height + 10)
            frame.panel(strip, self.palette.card, 8)
            self.latest_notice(strip.inset(14, 5), "")

    def labelled_value(self, row: Rect, label: str, value: str) -> None:
        self.frame.text(
            row.cut_right(self.frame.text_width(value, 16, Face.BOLD) + 1), value, 16, face=Face.BOLD
        )
        self.frame.text(row, label, 13, self.palette.muted_text)

    def dialog_panel(
        self, dialog: Dialog, title: str, size: tuple[float, float], hint: str = "", close: str = "Close"
    ) -> Rect:
        """Dims all that is drawn so far, and returns the room inside a panel over it."""
        frame = self.frame
        frame.panel(frame.area, (*self.palette.background, 215), radius=0)
        panel = frame.area.centred(min(size[0], frame.area.width - 32), min(size[1], frame.area.height - 32))
        frame.panel(panel.inset(-1, -1), self.palette.button, 15)
        frame.panel(panel, self.palette.panel, 14)
        panel = panel.inset(20, 16)
        heading = panel.cut_top(34, gap=12)
        frame.button(heading.cut_right(104, gap=12), close, dialog.close, key="Esc")
        frame.text(heading, title, 22, face=Face.BOLD)
        if hint:
            frame.text(panel.cut_bottom(20, gap=GAP), hint, 13, self.palette.muted_text)
        return panel

    def scrolling_list(
        self, area: Rect, cursor: ListCursor, size: tuple[float, float], gap: float
    ) -> list[tuple[int, Rect]]:
        """Draws the scroll bar, and returns the index and the place of each item in view."""
        if self.frame.is_hovered(area) or not self._is_scrolled_hovered:
            self.scrolled, self._is_scrolled_hovered = cursor, self.frame.is_hovered(area)
        bar = area.cut_right(6, gap=GAP)
        cursor.columns = max(1, int((area.width + gap) / (size[0] + gap)))
        cursor.rows = max(1, int((area.height + gap) / (size[1] + gap)))
        visible = cursor.visible()
        if len(visible) < cursor.count:
            self.scroll_bar(
                bar,
                visible.start / (cursor.count - len(visible)),
                len(visible) / cursor.count,
                cursor.scroll_to,
            )
        return list(zip(visible, area.grid(cursor.columns, cursor.rows, gap), strict=False))

    def scroll_bar(self, bar: Rect, position: float, in_view: float, go_to: Callable[[float], None]) -> None:
        """Draws a bar that can be dragged. The numbers, and what `go_to` is given, are parts of the whole."""
        self.frame.panel(bar, self.palette.card, 3)
        self.draggable(bar.inset(-8, 0), lambda _, y: go_to((y - bar.top) / bar.height))
        length = max(24, bar.height * in_view)
        thumb = Rect(bar.left, bar.top + (bar.height - length) * position, bar.width, length)
        self.frame.panel(thumb, self.palette.muted_text, 3)
