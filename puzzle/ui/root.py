"""The screen and the mouse, with no window. Points are in pixels from the top left."""

from collections.abc import Callable
from functools import partial

from puzzle.app.application import App
from puzzle.app.dialogs.dialog import Help
from puzzle.app.dialogs.form import Form
from puzzle.app.dialogs.menu import Menu
from puzzle.app.dialogs.settings import SettingsMenu
from puzzle.app.play.animation import Point
from puzzle.app.play.branch_list import BranchList
from puzzle.app.play.level_browser import LevelBrowser
from puzzle.engine.move import Cell
from puzzle.ui.dialogs.form import form_screen
from puzzle.ui.dialogs.menu import menu_screen
from puzzle.ui.dialogs.settings import settings_screen
from puzzle.ui.editor.help import editor_help_screen
from puzzle.ui.editor.screen import editor_screen
from puzzle.ui.play.branch_list import branches_screen
from puzzle.ui.play.help import help_screen
from puzzle.ui.play.level_browser import browser_screen
from puzzle.ui.play.screen import game_screen
from puzzle.ui.widgets.frame import Frame, Pointer
from puzzle.ui.widgets.view import MOUSE, View


class RootView:
    def __init__(self, app: App, size: tuple[int, int]) -> None:
        self.app, self.session, self.size = app, app.session, size
        self._pointer = Pointer()
        self._drag: Callable[[float, float], None] | None = None
        self._wheel = 0.0
        self.lay_out()

    def lay_out(self) -> View:
        session, editor = self.session, self.app.editor
        frame = Frame(self.size[0], self.size[1], session.preferences.palette, self._pointer)
        view = self.view = View(frame, session)
        screen = partial(editor_screen, editor=editor) if editor else game_screen
        if session.dialog:
            view.beneath_dialog(screen)
        else:
            screen(view)
        match session.dialog:
            case LevelBrowser() as browser:
                browser_screen(view, browser)
            case BranchList() as branches:
                branches_screen(view, branches)
            case SettingsMenu() as settings:
                settings_screen(view, settings)
            case Form() as form:
                form_screen(view, form)
            case Menu() as menu:
                menu_screen(view, menu)
            case Help() as dialog:
                (editor_help_screen if editor else help_screen)(view, dialog)
        return view

    def press(self, point: Point) -> None:
        """Answered now and not at the next frame, so that clicks and keys keep their order."""
        self._pointer.position = point
        self._pointer.is_down = self._pointer.has_clicked = True
        view, open_level, editor = self.lay_out(), self.session.open_level, self.app.editor
        self._pointer.has_clicked = False
        if editor and not view.is_in_text_box:
            editor.focus(None)
        if view.on_click:
            view.on_click()
        elif view.on_drag:
            self._drag = view.on_drag
            self.session.notices.clear()
            self.move(point)
        elif (cell := self._cell_at(point)) and editor:
            self.session.notices.clear()
            editor.mouse.press(editor.draft, cell)
        elif cell and not open_level.playback:
            self.session.notices.clear()
            with open_level.changing():
                open_level.mouse.press(cell)

    def press_right(self, point: Point) -> None:
        if not (editor := self.app.editor):
            self.session.open_level.mouse.cancel()
        elif cell := self._cell_at(point):
            editor.focus(None)
            editor.mouse.press(editor.draft, cell, erases=True)

    def release(self, point: Point) -> None:
        self._pointer.position = point
        self._pointer.is_down, self._drag = False, None
        self.session.key_repeat.release(MOUSE)
        if editor := self.app.editor:
            editor.mouse.move(self._cell_at(point))
            editor.execute(editor.mouse.release(editor.index, editor.draft))
        else:
            with self.session.open_level.changing():
                self.session.open_level.mouse.release(self._cell_at(point))

    def move(self, point: Point | None) -> bool:
        """Returns whether the screen has changed."""
        before = self._under_pointer()
        self._pointer.position = point
        if editor := self.app.editor:
            editor.mouse.move(point and self._cell_at(point))
        if self._under_pointer()[0] != before[0]:
            self.session.key_repeat.release(MOUSE)
        if self._drag and point:
            self._drag(point[0] / self.view.frame.scale, point[1] / self.view.frame.scale)
        return bool(self._drag) or self._under_pointer() != before

    def pan(self, dx: float, dy: float) -> None:
        if not self.session.dialog:
            (self.app.editor.viewport if self.app.editor else self.session.open_level.camera).pan(dx, dy)

    def scroll(self, point: Point, notches: float, *, zooms: bool = False, by_pushes: bool = False) -> None:
        """Up goes back, as in a page of text. A touchpad's fractions add up."""
        self._wheel -= notches
        steps, open_level, editor = int(self._wheel), self.session.open_level, self.app.editor
        self._wheel -= steps
        if not steps:
            return
        if editor and self._cell_at(point):
            editor.viewport.zoom(-steps, self._in_board_area(point))
        elif self.session.dialog or editor:
            if cursor := self.lay_out().scrolled:
                cursor.scroll(steps)
        elif zooms:
            open_level.camera.zoom(-steps, self._in_board_area(point))
        elif by_pushes:
            open_level.seek(
                open_level.visible_history.after_next_push()
                if steps > 0
                else open_level.visible_history.before_last_push()
            )
        else:
            open_level.seek(open_level.game.moves + steps)

    @property
    def held_box_at(self) -> Cell | None:
        """The cell under the pointer, if the box in hand can go there."""
        routes, point = self.session.open_level.mouse.routes, self._pointer.position
        cell = self._cell_at(point) if routes and point else None
        return cell if routes and cell in routes.reached and cell != routes.box else None

    def _in_board_area(self, point: Point) -> Point:
        frame, area = self.view.frame, self.view.board_area
        return point[0] - frame.pixels(area.left), point[1] - frame.pixels(area.top)

    def _cell_at(self, point: Point) -> Cell | None:
        scale, editor = self.view.frame.scale, self.app.editor
        if self.session.dialog or not self.view.board_area.contains((point[0] / scale, point[1] / scale)):
            return None
        return (editor.viewport if editor else self.session.open_level.camera).cell_at(
            self._in_board_area(point)
        )

    def _under_pointer(self) -> tuple[list[int], Cell | None]:
        frame, editor = self.view.frame, self.app.editor
        buttons = [index for index, button in enumerate(frame.buttons) if frame.is_hovered(button.rect)]
        return buttons, editor.mouse.at if editor else self.held_box_at
