"""The screen and the mouse, with no window. Points are in pixels from the top left."""

from collections.abc import Callable

from puzzle.app.motion import Point
from puzzle.app.overlays.base import Help
from puzzle.app.overlays.branches import BranchList
from puzzle.app.overlays.browser import Browser
from puzzle.app.overlays.form import Form
from puzzle.app.overlays.settings_menu import SettingsMenu
from puzzle.app.session import Session
from puzzle.engine.move import Cell
from puzzle.ui.screens.branches import branches_screen
from puzzle.ui.screens.browser import browser_screen
from puzzle.ui.screens.form import form_screen
from puzzle.ui.screens.game import game_screen
from puzzle.ui.screens.help import help_screen
from puzzle.ui.screens.settings import settings_screen
from puzzle.ui.screens.view import MOUSE, View
from puzzle.ui.widgets import Frame, Pointer


class Desk:
    def __init__(self, session: Session, size: tuple[int, int]) -> None:
        self.session, self.size = session, size
        self._pointer = Pointer()
        self._drag: Callable[[float, float], None] | None = None
        self._wheel = 0.0
        self.lay_out()

    def lay_out(self) -> View:
        session = self.session
        frame = Frame(self.size[0], self.size[1], session.preferences.palette, self._pointer)
        view = self.view = View(frame, session)
        if session.overlay:
            view.beneath_overlay(game_screen)
        else:
            game_screen(view)
        match session.overlay:
            case Browser() as browser:
                browser_screen(view, browser)
            case BranchList() as branches:
                branches_screen(view, branches)
            case SettingsMenu() as menu:
                settings_screen(view, menu)
            case Form() as form:
                form_screen(view, form)
            case Help() as overlay:
                help_screen(view, overlay)
        area, stage = view.board_area, session.stage
        stage.camera.look(
            frame.pixels(area.width), frame.pixels(area.height), frame.scale, stage.motion.player
        )
        return view

    def press(self, point: Point) -> None:
        """Answered now and not at the next frame, so that clicks and keys keep their order."""
        self._pointer.position = point
        self._pointer.is_down = self._pointer.has_clicked = True
        view, stage = self.lay_out(), self.session.stage
        self._pointer.has_clicked = False
        if view.on_click:
            view.on_click()
        elif view.on_drag:
            self._drag = view.on_drag
            self.session.notices.clear()
            self.move(point)
        elif (cell := self._cell_at(point)) and not (stage.playback or self.session.overlay):
            self.session.notices.clear()
            with stage.changing():
                stage.hand.press(cell)

    def release(self, point: Point) -> None:
        self._pointer.position = point
        self._pointer.is_down, self._drag = False, None
        self.session.repeater.release(MOUSE)
        with self.session.stage.changing():
            self.session.stage.hand.release(self._cell_at(point))

    def move(self, point: Point | None) -> bool:
        """Returns whether the screen has changed."""
        before = self._hovered_buttons(), self.held_box_at
        self._pointer.position = point
        if self._hovered_buttons() != before[0]:
            self.session.repeater.release(MOUSE)
        if self._drag and point:
            self._drag(point[0] / self.view.frame.scale, point[1] / self.view.frame.scale)
        return bool(self._drag) or (self._hovered_buttons(), self.held_box_at) != before

    def scroll(self, point: Point, notches: float, *, zooms: bool = False, by_pushes: bool = False) -> None:
        """Up goes back, as in a page of text. A touchpad's fractions add up."""
        self._wheel -= notches
        steps, stage = int(self._wheel), self.session.stage
        self._wheel -= steps
        if self.session.overlay:
            if cursor := self.lay_out().scrolled:
                cursor.scroll(steps)
        elif steps and zooms:
            stage.camera.zoom(-steps, self._in_board_area(point))
        elif steps and by_pushes:
            stage.seek(stage.shown.after_next_push() if steps > 0 else stage.shown.before_last_push())
        elif steps:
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
        scale = self.view.frame.scale
        if self.view.board_area.contains((point[0] / scale, point[1] / scale)):
            return self.session.stage.camera.cell_at(self._in_board_area(point))
        return None

    def _hovered_buttons(self) -> list[int]:
        frame = self.view.frame
        return [index for index, button in enumerate(frame.buttons) if frame.is_hovered(button.rect)]
