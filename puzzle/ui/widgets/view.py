"""What every screen is given."""

from collections.abc import Callable
from functools import partial

from puzzle.app.dialogs.dialog import Dialog, ListCursor
from puzzle.app.play.actions import Action
from puzzle.app.play.screen import PlayScreen
from puzzle.ui.widgets.frame import Frame, Pointer
from puzzle.ui.widgets.lettering import Face
from puzzle.ui.widgets.rect import Rect
from puzzle.ui.widgets.shapes import Icon

MOUSE = "mouse"
GAP = 8


class View:
    """One pass over the screen. A click only sets `on_click`, so nothing changes in mid-pass."""

    def __init__(self, frame: Frame, session: PlayScreen) -> None:
        self.frame, self.session, self.palette = frame, session, frame.palette
        self.on_click: Callable[[], None] | None = None
        self.on_drag: Callable[[float, float], None] | None = None
        self.board_area = self.timeline = Rect(0, 0, 0, 0)
        self.is_in_text_box = False
        self.scrolled: ListCursor | None = None
        self._keymap = session.preferences.keymap

    def if_clicked(self, is_clicked: bool, then: Callable[..., None], *arguments: object) -> None:
        if is_clicked:
            self.on_click = partial(then, *arguments)

    def draggable(self, rect: Rect, follow: Callable[[float, float], None]) -> None:
        """From a press in `rect` until its release, `follow` gets the pointer in layout units."""
        if self.frame.pointer.has_clicked and self.frame.is_hovered(rect):
            self.on_drag = follow

    def action_button(
        self,
        rect: Rect,
        action: Action,
        label: str = "",
        icon: Icon | None = None,
        *,
        primary: bool = False,
        key: str = "",
    ) -> None:
        session = self.session
        key = key or self._keymap.label(action, session.open_level.mode)
        is_clicked = self.frame.button(
            rect, label or action.value, key, icon, enabled=session.can(action), primary=primary
        )
        self.if_clicked(is_clicked, session.press, MOUSE, action)

    def labelled_value(self, row: Rect, label: str, value: str) -> None:
        self.frame.text(
            row.cut_right(self.frame.text_width(value, 16, Face.BOLD) + 1), value, 16, face=Face.BOLD
        )
        self.frame.text(row, label, 13, self.palette.muted_text)

    def dialog_panel(self, dialog: Dialog, title: str, size: tuple[float, float], hint: str = "") -> Rect:
        """Dims all that is drawn so far, and returns the room inside a panel over it."""
        frame = self.frame
        frame.panel(frame.area, (*self.palette.background, 215), radius=0)
        panel = frame.area.centred(min(size[0], frame.area.width - 32), min(size[1], frame.area.height - 32))
        frame.panel(panel.inset(-1, -1), self.palette.button, 15)
        frame.panel(panel, self.palette.panel, 14)
        panel = panel.inset(20, 16)
        heading = panel.cut_top(34, gap=12)
        self.if_clicked(frame.button(heading.cut_right(104, gap=12), "Close", "Esc"), dialog.close)
        frame.text(heading, title, 22, face=Face.BOLD)
        if hint:
            frame.text(panel.cut_bottom(20, gap=GAP), hint, 13, self.palette.muted_text)
        return panel

    def scrolling_list(
        self, area: Rect, cursor: ListCursor, size: tuple[float, float], gap: float
    ) -> list[tuple[int, Rect]]:
        """The items that are in view, each with its place. It also draws the scroll bar."""
        bar = area.cut_right(6, gap=GAP)
        cursor.columns = max(1, int((area.width + gap) / (size[0] + gap)))
        cursor.rows = max(1, int((area.height + gap) / (size[1] + gap)))
        visible, self.scrolled = cursor.visible(), cursor
        if len(visible) < cursor.count:
            self.frame.panel(bar, self.palette.card, 3)
            top, height = bar.top, bar.height
            self.draggable(
                bar.inset(-8, 0), lambda _, y: cursor.go_to(int((y - top) / height * cursor.count))
            )
            length = max(24, bar.height * len(visible) / cursor.count)
            bar.cut_top((bar.height - length) * visible.start / (cursor.count - len(visible)))
            self.frame.panel(bar.cut_top(length), self.palette.muted_text, 3)
        return list(zip(visible, area.grid(cursor.columns, cursor.rows, gap), strict=False))

    def beneath_dialog(self, draw: Callable[["View"], None]) -> None:
        pointer, self.frame.pointer = self.frame.pointer, Pointer()
        draw(self)
        self.frame.pointer, self.frame.buttons = pointer, []
