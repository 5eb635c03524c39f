"""The arcade window: events in, frames out, and nothing at all while nothing changes."""

import arcade

from puzzle.app.actions import action_for
from puzzle.app.session import Session
from puzzle.engine.errors import PuzzleError
from puzzle.render.palette import DEFAULT_PALETTE
from puzzle.ui.board_view import BoardView
from puzzle.ui.canvas import Canvas
from puzzle.ui.keyboard import chord
from puzzle.ui.screen import GameScreen
from puzzle.ui.widgets import Frame, Pointer

_BUSY_INTERVAL = 1 / 60
_IDLE_INTERVAL = 1.0
_MOUSE = "mouse"


class GameWindow(arcade.Window):
    def __init__(self, session: Session) -> None:
        self.session = session
        self._pointer = Pointer()
        self._is_stale = self._is_awake = True
        self._last_frame: Frame | None = None
        # Multisampling makes a frame several times dearer, and the pictures are smooth already.
        super().__init__(
            1100,
            720,
            "Pushback",
            resizable=True,
            antialiasing=False,
            enable_polling=False,
            update_rate=_BUSY_INTERVAL / 2,
            draw_rate=_BUSY_INTERVAL / 2,
        )
        self.set_update_rate(_BUSY_INTERVAL)
        self.set_minimum_size(640, 480)
        session.clipboard = self
        self._canvas = Canvas(self)
        self._board = BoardView(self._canvas)

    def on_update(self, delta_time: float) -> None:
        if self.session.needs_ticks:
            self.session.tick(delta_time)
            self._is_stale = True
        elif self._is_awake and not self._is_stale:
            self._is_awake = False
            self.set_update_rate(_IDLE_INTERVAL)

    def draw(self, dt: float) -> None:
        # Skipped here and not in on_draw, which would still flip the buffers.
        if self._is_stale:
            self._is_stale = False
            super().draw(dt)

    def on_draw(self) -> None:
        frame, screen = self._lay_out()
        self.clear(frame.palette.background)
        self._board.draw(frame, screen.board_area, self.session.game, self.session.motion)
        for stamp in frame.stamps:
            self._canvas.stamp(stamp)
        self._canvas.end_frame()
        self._last_frame = frame

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if action := action_for(chord(symbol, modifiers), self.session.mode):
            self.session.press(symbol, action)
            self._redraw()

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self.session.repeater.release(symbol)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        if button != arcade.MOUSE_BUTTON_LEFT:
            return
        # Answered now and not at the next frame, so that clicks and keys keep their order.
        self._pointer.position = self._to_pixels(x, y)
        self._pointer.is_down = self._pointer.has_clicked = True
        _, screen = self._lay_out()
        self._pointer.has_clicked = False
        if screen.clicked:
            self.session.press(_MOUSE, screen.clicked)
        self._redraw()

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        if button == arcade.MOUSE_BUTTON_LEFT:
            self._pointer.is_down = False
            self.session.repeater.release(_MOUSE)
            self._redraw()

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self._point_at(self._to_pixels(x, y))

    def on_mouse_leave(self, x: int, y: int) -> None:
        self._point_at(None)

    def on_deactivate(self) -> None:
        # No release arrives after this, and under X11 pyglet would swallow the key's next press.
        getattr(self, "pressed_keys", set()).clear()
        self.session.repeater.release_all()

    def on_resize(self, width: int, height: int) -> None:
        self._redraw()

    def on_expose(self) -> None:
        self._redraw()

    def get_clipboard_text(self) -> str:
        try:
            return str(super().get_clipboard_text())
        except UnicodeDecodeError:
            raise PuzzleError("it does not hold text") from None

    def _lay_out(self) -> tuple[Frame, GameScreen]:
        width, height = self.get_framebuffer_size()
        frame = Frame(width, height, DEFAULT_PALETTE, self._pointer)
        return frame, GameScreen(frame, self.session)

    def _to_pixels(self, x: float, y: float) -> tuple[float, float]:
        ratio = self.get_framebuffer_size()[0] / self.width
        return x * ratio, (self.height - y) * ratio

    def _point_at(self, position: tuple[float, float] | None) -> None:
        before = self._hovered_button()
        self._pointer.position = position
        if self._hovered_button() != before:
            self.session.repeater.release(_MOUSE)
            self._redraw()

    def _hovered_button(self) -> int | None:
        frame = self._last_frame
        buttons = enumerate(frame.buttons if frame else [])
        return next((index for index, button in buttons if frame and frame.is_hovered(button.rect)), None)

    def _redraw(self) -> None:
        self._is_stale = True
        if not self._is_awake:
            self._is_awake = True
            self.set_update_rate(_BUSY_INTERVAL)
