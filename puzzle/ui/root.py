"""The screen and the mouse, with no window. Points are in pixels from the top left."""

from collections.abc import Callable
from functools import partial

from puzzle.app.application import Workbench
from puzzle.app.dialogs.dialog import Help
from puzzle.app.dialogs.form import Form
from puzzle.app.dialogs.menu import Menu
from puzzle.app.dialogs.settings import SettingsMenu
from puzzle.app.play.animation import Point
from puzzle.app.play.branch_list import BranchList
from puzzle.app.play.level_browser import Browser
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


class Desk:
    def __init__(self, bench: Workbench, size: tuple[int, int]) -> None:
        self.bench, self.session, self.size = bench, bench.session, size
        self._pointer = Pointer()
        self._drag: Callable[[float, float], None] | None = None
        self._wheel = 0.0
        self.lay_out()

    def lay_out(self) -> View:
        session, editor = self.session, self.bench.editor
        frame = Frame(self.size[0], self.size[1], session.preferences.palette, self._pointer)
        view = self.view = View(frame, session)
        screen = partial(editor_screen, editor=editor) if editor else game_screen
        if session.overlay:
            view.beneath_overlay(screen)
        else:
            screen(view)
        match session.overlay:
            case Browser() as browser:
                browser_screen(view, browser)
            case BranchList() as branches:
                branches_screen(view, branches)
            case SettingsMenu() as settings:
                settings_screen(view, settings)
            case Form() as form:
                form_screen(view, form)
            case Menu() as menu:
                menu_screen(view, menu)
            case Help() as overlay:
                (editor_help_screen if editor else help_screen)(view, overlay)
        return view

    def press(self, point: Point) -> None:
        """Answered now and not at the next frame, so that clicks and keys keep their order."""
        self._pointer.position = point
        self._pointer.is_down = self._pointer.has_clicked = True
        view, stage, editor = self.lay_out(), self.session.stage, self.bench.editor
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
            editor.pen.press(editor.sheet, cell)
        elif cell and not stage.playback:
            self.session.notices.clear()
            with stage.changing():
                stage.hand.press(cell)

    def press_right(self, point: Point) -> None:
        if not (editor := self.bench.editor):
            self.session.stage.hand.let_go()
        elif cell := self._cell_at(point):
            editor.focus(None)
            editor.pen.press(editor.sheet, cell, erases=True)

    def release(self, point: Point) -> None:
        self._pointer.position = point
        self._pointer.is_down, self._drag = False, None
        self.session.repeater.release(MOUSE)
        if editor := self.bench.editor:
            editor.pen.move(self._cell_at(point))
            editor.execute(editor.pen.release(editor.index, editor.sheet))
        else:
            with self.session.stage.changing():
                self.session.stage.hand.release(self._cell_at(point))

    def move(self, point: Point | None) -> bool:
        """Returns whether the screen has changed."""
        before = self._under_pointer()
        self._pointer.position = point
        if editor := self.bench.editor:
            editor.pen.move(point and self._cell_at(point))
        if self._under_pointer()[0] != before[0]:
            self.session.repeater.release(MOUSE)
        if self._drag and point:
            self._drag(point[0] / self.view.frame.scale, point[1] / self.view.frame.scale)
        return bool(self._drag) or self._under_pointer() != before

    def pan(self, dx: float, dy: float) -> None:
        if not self.session.overlay:
            (self.bench.editor.lens if self.bench.editor else self.session.stage.camera).pan(dx, dy)

    def scroll(self, point: Point, notches: float, *, zooms: bool = False, by_pushes: bool = False) -> None:
        """Up goes back, as in a page of text. A touchpad's fractions add up."""
        self._wheel -= notches
        steps, stage, editor = int(self._wheel), self.session.stage, self.bench.editor
        self._wheel -= steps
        if not steps:
            return
        if editor and self._cell_at(point):
            editor.lens.zoom(-steps, self._in_board_area(point))
        elif self.session.overlay or editor:
            if cursor := self.lay_out().scrolled:
                cursor.scroll(steps)
        elif zooms:
            stage.camera.zoom(-steps, self._in_board_area(point))
        elif by_pushes:
            stage.seek(stage.shown.after_next_push() if steps > 0 else stage.shown.before_last_push())
        else:
            stage.seek(stage.game.moves + steps)

    @property
    def held_box_at(self) -> Cell | None:
        """The cell under the pointer, if the box in hand can go there."""
        routes, point = self.session.stage.hand.routes, self._pointer.position
        cell = self._cell_at(point) if routes and point else None
        return cell if routes and cell in routes.reached and cell != routes.box else None

    def _in_board_area(self, point: Point) -> Point:
        frame, area = self.view.frame, self.view.board_area
        return point[0] - frame.pixels(area.left), point[1] - frame.pixels(area.top)

    def _cell_at(self, point: Point) -> Cell | None:
        scale, editor = self.view.frame.scale, self.bench.editor
        if self.session.overlay or not self.view.board_area.contains((point[0] / scale, point[1] / scale)):
            return None
        return (editor.lens if editor else self.session.stage.camera).cell_at(self._in_board_area(point))

    def _under_pointer(self) -> tuple[list[int], Cell | None]:
        frame, editor = self.view.frame, self.bench.editor
        buttons = [index for index, button in enumerate(frame.buttons) if frame.is_hovered(button.rect)]
        return buttons, editor.pen.at if editor else self.held_box_at
