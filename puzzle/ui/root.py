"""Laying out the active screen and its dialog, and finding what the pointer is over. It needs no window."""

from collections.abc import Callable
from typing import Any

from puzzle.app.application import App
from puzzle.app.dialogs.dialog import Help
from puzzle.app.dialogs.file_chooser import FileChooser
from puzzle.app.dialogs.form import Form
from puzzle.app.dialogs.menu import Menu
from puzzle.app.dialogs.settings import SettingsMenu
from puzzle.app.dialogs.waiting import Waiting
from puzzle.app.play.comparison import Comparison
from puzzle.app.play.level.branch_list import BranchList
from puzzle.app.play.menus import GameMenu, Title
from puzzle.app.play.online.online_browser import OnlineBrowser
from puzzle.app.play.packs.journey_map import JourneyMap
from puzzle.app.play.packs.level_browser import LevelBrowser
from puzzle.app.play.screen import PlayScreen
from puzzle.app.play.solution_list import SolutionList
from puzzle.app.screen import Wheel
from puzzle.app.viewport import Point
from puzzle.engine.move import Cell
from puzzle.render.palette import tinted
from puzzle.ui.dialogs.file_chooser import file_chooser
from puzzle.ui.dialogs.form import form_dialog
from puzzle.ui.dialogs.menu import menu_dialog
from puzzle.ui.dialogs.settings import settings_dialog
from puzzle.ui.dialogs.waiting import waiting_dialog
from puzzle.ui.play.branch_list import branch_list
from puzzle.ui.play.comparison import comparison
from puzzle.ui.play.help import play_help
from puzzle.ui.play.journey_map import journey_map
from puzzle.ui.play.level_browser import level_browser
from puzzle.ui.play.menus import game_menu, title
from puzzle.ui.play.online_browser import online_browser
from puzzle.ui.play.screen import play_screen
from puzzle.ui.play.solution_list import solution_list
from puzzle.ui.widgets.frame import Frame, Pointer
from puzzle.ui.widgets.view import MOUSE, View

Draw = Callable[[View, Any], None]

_PLAYING: dict[type, Draw] = {
    PlayScreen: play_screen,
    Help: play_help,
    Title: title,
    JourneyMap: journey_map,
    GameMenu: game_menu,
    LevelBrowser: level_browser,
    OnlineBrowser: online_browser,
    BranchList: branch_list,
    SolutionList: solution_list,
    Comparison: comparison,
    SettingsMenu: settings_dialog,
    FileChooser: file_chooser,
    Form: form_dialog,
    Menu: menu_dialog,
    Waiting: waiting_dialog,
}
"""What draws the game's screen, and each dialog over it."""


def _editing() -> dict[type, Draw]:
    """Returns the same for the editor, which is slow to import."""
    from puzzle.app.editor.go_to_level import GoToLevel
    from puzzle.app.editor.screen import EditorScreen
    from puzzle.ui.editor.go_to_level import go_to_level
    from puzzle.ui.editor.help import editor_help
    from puzzle.ui.editor.screen import editor_screen

    return _PLAYING | {EditorScreen: editor_screen, Help: editor_help, GoToLevel: go_to_level}


class RootView:
    """Gives a click to the widget under it, or else to the screen. Points are in pixels from the top left."""

    def __init__(self, app: App, size: tuple[int, int]) -> None:
        self.app, self.size = app, size
        self._pointer = Pointer()
        self._drag: Callable[[float, float], None] | None = None
        self._wheel = 0.0
        self.lay_out()

    def lay_out(self) -> View:
        screen, dialog, backdrop = self.app.screen, self.app.dialog, self.app.services.dialogs.backdrop
        look = backdrop.chapter.look if isinstance(backdrop, JourneyMap) else ""
        palette = tinted(self.app.services.preferences.palette, look) if backdrop else screen.palette
        frame = Frame(*self.size, palette, Pointer() if dialog else self._pointer)
        view = self.view = View(frame, screen)
        drawers = _PLAYING if isinstance(screen, PlayScreen) else _editing()
        if not backdrop:
            drawers[type(screen)](view, screen)
        elif backdrop is not dialog:
            drawers[type(backdrop)](view, backdrop)
        if dialog:
            frame.pointer, frame.buttons, view.on_wheel = self._pointer, [], None  # what is under it is idle
            drawers[type(dialog)](view, dialog)
            view.notice_over_dialog()
        return view

    def press(self, point: Point, is_ctrl_down: bool = False, is_shift_down: bool = False) -> None:
        """Answers a click now and not at the next frame, so that clicks and keys keep their order."""
        self._pointer.position = point
        self._pointer.is_down = self._pointer.has_clicked = True
        self._pointer.is_ctrl_down, self._pointer.is_shift_down = is_ctrl_down, is_shift_down
        view, screen = self.lay_out(), self.app.screen
        self._pointer.has_clicked = False
        if not view.is_in_text_box:
            screen.leave_text_box()
        if view.frame.on_click:
            view.frame.on_click()
        elif view.on_drag:
            self._drag = view.on_drag
            screen.notices.clear()
            self.move(point)
        else:
            screen.mouse_down(self._on_board(point))

    def press_right(self, point: Point) -> None:
        self.app.screen.mouse_down(self._on_board(point), is_right=True)

    def release(self, point: Point) -> None:
        self._pointer.position, self._pointer.is_down = point, False
        self._drag = None
        self.app.services.key_repeat.release(MOUSE)
        self.app.screen.mouse_up(self._on_board(point))

    def move(self, point: Point | None) -> bool:
        """Follows the pointer, and returns whether the screen has changed."""
        before = self._under_pointer()
        self._pointer.position = point
        self.app.screen.mouse_move(self._on_board(point) if point else None)
        if self._under_pointer()[0] != before[0]:
            self.app.services.key_repeat.release(MOUSE)
        if self._drag and point:
            self._drag(point[0] / self.view.frame.scale, point[1] / self.view.frame.scale)
        return bool(self._drag) or self._under_pointer() != before

    def scroll(
        self, point: Point, notches: float, is_ctrl_down: bool = False, is_shift_down: bool = False
    ) -> None:
        """Passes on whole steps of the wheel. A touchpad's fractions add up."""
        self._wheel -= notches
        if steps := int(self._wheel):
            self._wheel -= steps
            self._pointer.position = point
            view, is_over_board = self.lay_out(), bool(self._on_board(point))
            if view.on_wheel:
                view.on_wheel(steps)
            else:
                wheel = Wheel(
                    steps, self._from_board_corner(point), is_over_board, is_ctrl_down, is_shift_down
                )
                self.app.wheel(wheel, view.scrolled)

    def _from_board_corner(self, point: Point) -> Point:
        frame, area = self.view.frame, self.view.board_area
        return point[0] - frame.pixels(area.left), point[1] - frame.pixels(area.top)

    def _on_board(self, point: Point) -> Point | None:
        scale = self.view.frame.scale
        if self.app.dialog or not self.view.board_area.contains((point[0] / scale, point[1] / scale)):
            return None
        return self._from_board_corner(point)

    def _under_pointer(self) -> tuple[list[int], Cell | None]:
        frame = self.view.frame
        buttons = [index for index, button in enumerate(frame.buttons) if frame.is_hovered(button.rect)]
        return buttons, self.app.screen.pointed_cell
