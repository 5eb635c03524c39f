"""The game's window: events in, frames out, and nothing at all while nothing changes."""

from collections.abc import Hashable

import arcade

from puzzle.app.keymap import QUIT
from puzzle.app.motion import Point
from puzzle.app.workbench import Workbench
from puzzle.ui.board_view import BoardView
from puzzle.ui.canvas import Canvas
from puzzle.ui.desk import Desk
from puzzle.ui.gamepad import Gamepads
from puzzle.ui.keyboard import MODIFIERS, chord
from puzzle.ui.sounds import Sounds
from puzzle.ui.sturdy_window import SturdyWindow

_SIZE = 1100, 720
_BUSY_INTERVAL = 1 / 60
_IDLE_INTERVAL = 1.0


class GameWindow(SturdyWindow):
    def __init__(self, bench: Workbench) -> None:
        self.bench, self.session = bench, bench.session
        self._desk, session = Desk(bench, _SIZE), bench.session
        self._sounds = Sounds()
        self._is_stale = self._is_awake = True
        self._is_typing = False
        self._modifiers_down: set[int] = set()
        # Multisampling makes a frame several times dearer, and the pictures are smooth already.
        # The draw rate is above the update rate so that arcade's rounding never skips a frame.
        super().__init__(
            *_SIZE,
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
        self._gamepads = Gamepads(self._key_down, session.repeater.release)
        arcade.schedule_once(lambda _: self._gamepads.start(), 0.3)  # after the first frame

    def on_update(self, delta_time: float) -> None:
        session = self.session
        self._is_stale |= self.bench.tick(delta_time)
        cue, session.stage.cue = session.stage.cue, None
        if cue and session.preferences.is_on("Sound"):
            self._sounds.play(cue)
        if session.preferences.is_on("Full screen") != self.fullscreen:
            self.set_fullscreen(not self.fullscreen)
            self.on_deactivate()
            self._is_stale = True
        self._stay_awake(self._is_stale or session.needs_ticks)

    def draw(self, dt: float) -> None:
        # Skipped here and not in on_draw, which would still flip the buffers.
        if self._is_stale:
            self._is_stale = False
            super().draw(dt)

    def on_draw(self) -> None:
        self._desk.size = self.get_framebuffer_size()
        view = self._desk.lay_out()
        self.clear(view.palette.background)
        if not self.bench.editor:
            self._board.draw(view, self._desk.held_box_at)
        for stamp in view.frame.stamps:
            self._canvas.stamp(stamp)
        self._canvas.end_frame()

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if symbol in MODIFIERS:
            self._modifiers_down.add(symbol)
        elif chord(symbol, modifiers) == QUIT:
            self.on_close()
        else:
            self._key_down(symbol, chord(symbol, modifiers))

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self.session.repeater.release(symbol)
        self._modifiers_down.discard(symbol)
        if symbol in MODIFIERS:
            self.forget_pressed_keys(
                keep={held for held in self.session.repeater.held if isinstance(held, int)}
            )

    def on_text(self, text: str) -> None:
        if self._is_typing and (type_text := self.bench.typed_into):
            type_text(text)
            self._redraw()

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        if button == arcade.MOUSE_BUTTON_LEFT:
            self._desk.press(self._to_pixels(x, y))
        elif button == arcade.MOUSE_BUTTON_RIGHT:
            self._desk.press_right(self._to_pixels(x, y))
        self._is_typing = True
        self._redraw()

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        if button & self._acting_buttons:
            self._desk.release(self._to_pixels(x, y))
            self._redraw()

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        if self._desk.move(self._to_pixels(x, y)):
            self._redraw()

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        if buttons & self._acting_buttons:
            self.on_mouse_motion(x, y, dx, dy)
        else:
            self._desk.pan(dx * self._density, -dy * self._density)
            self._redraw()

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        keys, down = arcade.key, self._modifiers_down  # the event itself carries no modifiers
        zooms = bool(down & {keys.LCTRL, keys.RCTRL, keys.LCOMMAND, keys.RCOMMAND})
        self._desk.scroll(
            self._to_pixels(x, y), scroll_y, zooms=zooms, by_pushes=bool(down & {keys.LSHIFT, keys.RSHIFT})
        )
        self._redraw()

    def on_mouse_leave(self, x: int, y: int) -> None:
        if self._desk.move(None):
            self._redraw()

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        if paths:
            self.bench.open_file(paths[0])
            self._redraw()

    def on_close(self) -> None:
        self.bench.quit(arcade.exit)
        self._redraw()

    def on_deactivate(self) -> None:
        """No release arrives after this."""
        self.forget_pressed_keys(keep=set())
        self._modifiers_down.clear()
        self.session.repeater.release_all()

    def on_resize(self, width: int, height: int) -> None:
        self._redraw()

    def on_expose(self) -> None:
        self._redraw()

    def _key_down(self, source: Hashable, chord: str) -> None:
        # The letter that opens a form must not be typed into it.
        before = self.bench.typed_into
        self.bench.key_down(source, chord)
        self._is_typing = self.bench.typed_into == before
        self._redraw()

    @property
    def _acting_buttons(self) -> int:
        """The others pan."""
        return int(arcade.MOUSE_BUTTON_LEFT | (arcade.MOUSE_BUTTON_RIGHT if self.bench.editor else 0))

    @property
    def _density(self) -> float:
        return float(self.get_framebuffer_size()[0] / self.width)

    def _to_pixels(self, x: float, y: float) -> Point:
        return x * self._density, (self.height - y) * self._density

    def _redraw(self) -> None:
        self._is_stale = True
        self._stay_awake(True)

    def _stay_awake(self, is_awake: bool) -> None:
        if is_awake != self._is_awake:
            self._is_awake = is_awake
            self.set_update_rate(_BUSY_INTERVAL if is_awake else _IDLE_INTERVAL)
