"""The game's window: events in, frames out, and nothing at all while nothing changes."""

import sys
from collections.abc import Hashable
from contextlib import suppress

import arcade
from pyglet.image import ImageData

from puzzle.app.application import App
from puzzle.app.play.screen import PlayScreen
from puzzle.app.preferences import FULL_SCREEN, WINDOW
from puzzle.app.sound import Sound
from puzzle.app.viewport import Point
from puzzle.render import tiles
from puzzle.render.palette import DEFAULT_PALETTE
from puzzle.ui.root import RootView
from puzzle.ui.window.board_textures import BoardTextures
from puzzle.ui.window.gamepad import Gamepads
from puzzle.ui.window.key_layout import is_azerty
from puzzle.ui.window.keyboard import MODIFIERS, Keyboard
from puzzle.ui.window.pyglet_fixes import PatchedWindow, notches_up, size_on_screen
from puzzle.ui.window.sounds import Sounds
from puzzle.ui.window.textures import TextureCache, bottom_up

_SIZE, _LEAST_SIZE = (1100, 720), (640, 480)
_ICON_SIZES = 16, 32, 48, 256
_BUSY_INTERVAL = 1 / 60
_IDLE_INTERVAL = 1.0


class GameWindow(PatchedWindow):
    """Forwards events to the application, and draws what `RootView` lays out."""

    def __init__(self, app: App) -> None:
        self.app, self._preferences, self._key_repeat = app, app.services.preferences, app.services.key_repeat
        self._root = RootView(app, _SIZE)
        self._sounds, self._volume = Sounds(), self._preferences.volume
        self._is_stale = self._is_awake = True
        self._keyboard = Keyboard(app)
        # Multisampling makes a frame several times dearer, and the pictures are smooth already.
        # The draw rate is above the update rate so that arcade's rounding never skips a frame.
        super().__init__(
            *size_on_screen(self._remembered_size()),
            "Pushback",
            resizable=True,
            center_window=sys.platform == "win32",  # its own choice of place may run off the screen
            antialiasing=False,
            enable_polling=False,
            update_rate=_BUSY_INTERVAL / 2,
            draw_rate=_BUSY_INTERVAL / 2,
        )
        self.set_update_rate(_BUSY_INTERVAL)
        self.set_minimum_size(*_LEAST_SIZE)
        app.services.clipboard = self
        self._preferences.is_azerty = is_azerty(self)
        self._textures = TextureCache(self)
        self._board = BoardTextures(self._textures)
        self._gamepads = Gamepads(self._key_down, self._key_repeat.release)
        arcade.schedule_once(lambda _: self._finish_opening(), 0.3)  # after the first frame

    def _finish_opening(self) -> None:
        crates = (tiles.box(size, DEFAULT_PALETTE, False) for size in _ICON_SIZES)
        self.set_icon(*(ImageData(*crate.size, "RGBA", bottom_up(crate)) for crate in crates))
        self._gamepads.start()

    def _remembered_size(self) -> tuple[int, int]:
        with suppress(KeyError, ValueError):
            stored = self._preferences.string_map(WINDOW)
            return max(_LEAST_SIZE[0], int(stored["width"])), max(_LEAST_SIZE[1], int(stored["height"]))
        return _SIZE

    def remember_size(self, _: float = 0) -> None:
        if not self.fullscreen:
            width, height = self.get_size()  # in points, as a new window takes them
            self._preferences.set(WINDOW, {"width": str(width), "height": str(height)})

    def on_update(self, delta_time: float) -> None:
        self._is_stale |= self.app.tick(delta_time)
        before, self._volume = self._volume, self._preferences.volume
        if sound := self.app.screen.take_sound() if before == self._volume else Sound.GOAL:
            self._sounds.play(sound, self._volume)
        if self._preferences.is_on(FULL_SCREEN) != self.fullscreen:
            self.set_fullscreen(not self.fullscreen)
            self.on_deactivate()
            self._is_stale = True
        self._stay_awake(self._is_stale or self.app.needs_ticks)

    def draw(self, dt: float) -> None:
        # Skipped here and not in on_draw, which would still flip the buffers.
        if self._is_stale:
            self._is_stale = False
            super().draw(dt)

    def on_draw(self) -> None:
        self._root.size = self.get_framebuffer_size()
        view = self._root.lay_out()
        self.clear(view.palette.background)
        if isinstance(self.app.screen, PlayScreen) and not self.app.services.dialogs.backdrop:
            self._board.draw(view, self.app.screen)
        for picture in view.frame.pictures:
            self._textures.place(picture)
        self._textures.end_frame()

    def on_key_press(self, symbol: int | None, modifiers: int) -> None:
        if not modifiers & (arcade.key.MOD_CTRL | arcade.key.MOD_ALT):  # these change what a key types
            self._preferences.is_azerty = is_azerty(self)  # the layout can be switched at any time
        self._keyboard.press(symbol, modifiers)
        self._after_event()

    def on_key_release(self, symbol: int | None, modifiers: int) -> None:
        self._keyboard.release(symbol)
        self._after_event()
        if symbol in MODIFIERS:
            self.forget_pressed_keys(keep={held for held in self._key_repeat.held if isinstance(held, int)})

    def on_text(self, text: str) -> None:
        self._keyboard.text(text)
        self._after_event()

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        if button == arcade.MOUSE_BUTTON_LEFT:
            is_ctrl_down = bool(modifiers & (arcade.key.MOD_CTRL | arcade.key.MOD_COMMAND))
            self._root.press(self._to_pixels(x, y), is_ctrl_down, bool(modifiers & arcade.key.MOD_SHIFT))
        elif button == arcade.MOUSE_BUTTON_RIGHT:
            self._root.press_right(self._to_pixels(x, y))
        self._after_event()

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        if button & self._acting_buttons:
            self._root.release(self._to_pixels(x, y))
            self._after_event()

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        if self._root.move(self._to_pixels(x, y)):
            self._after_event()

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        if buttons & self._acting_buttons:
            self.on_mouse_motion(x, y, dx, dy)
        else:
            self.app.pan(dx * self._density, -dy * self._density)
            self._after_event()

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        keys, is_down = arcade.key, self._keyboard.is_down  # the event itself carries no modifiers
        is_ctrl_down = is_down(keys.LCTRL, keys.RCTRL, keys.LCOMMAND, keys.RCOMMAND)
        is_shift_down = is_down(keys.LSHIFT, keys.RSHIFT)
        notches = notches_up(scroll_x, scroll_y, is_shift_down)
        self._root.scroll(self._to_pixels(*self.wheel_point(x, y)), notches, is_ctrl_down, is_shift_down)
        self._after_event()

    def on_mouse_leave(self, x: int, y: int) -> None:
        if self._root.move(None):
            self._after_event()

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        if paths:
            self.app.open_file(*paths)
            self._after_event()

    def on_close(self) -> None:
        self.app.quit()
        self._after_event()

    def on_deactivate(self) -> None:
        """Forgets the held keys, since no release arrives after this."""
        self.forget_pressed_keys(keep=set())
        self._keyboard.release_all()

    def on_resize(self, width: int, height: int) -> None:
        arcade.unschedule(self.remember_size)
        arcade.schedule_once(self.remember_size, 0.5)  # once the drag has ended
        self._after_event()

    def on_expose(self) -> None:
        self._after_event()

    def _key_down(self, source: Hashable, chord: str) -> None:
        self.app.key_down(source, chord)
        self._after_event()

    @property
    def _acting_buttons(self) -> int:
        """The mouse buttons that act on the board. Any other pans."""
        right = arcade.MOUSE_BUTTON_RIGHT if self.app.screen.uses_right_drag else 0
        return int(arcade.MOUSE_BUTTON_LEFT | right)

    @property
    def _density(self) -> float:
        return float(self.get_framebuffer_size()[0] / self.width)

    def _to_pixels(self, x: float, y: float) -> Point:
        return x * self._density, (self.height - y) * self._density

    def _after_event(self) -> None:
        """Asks for a new frame, or ends the loop if the event made the application quit."""
        if self.app.has_quit:
            arcade.exit()
        self._is_stale = True
        self._stay_awake(True)

    def _stay_awake(self, is_awake: bool) -> None:
        if is_awake != self._is_awake:
            self._is_awake = is_awake
            self.set_update_rate(_BUSY_INTERVAL if is_awake else _IDLE_INTERVAL)
