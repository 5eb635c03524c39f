"""What the game and the editor have in common: a table of actions, a board, and a mouse on it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, NamedTuple, Protocol

from puzzle.app import preferences
from puzzle.app.dialogs.dialog import Help
from puzzle.app.dialogs.settings import SettingsMenu
from puzzle.app.input.actions import Action, ActionTable
from puzzle.app.input.keymap import Keymap
from puzzle.app.services import Services
from puzzle.app.sound import Sound
from puzzle.app.viewport import Point, Viewport
from puzzle.engine.move import Cell
from puzzle.render.palette import Palette


class Host(Protocol):
    """What a screen may ask of the application."""

    @property
    def screen(self) -> "Screen": ...
    def show_editor(self) -> None: ...
    def join_shared_pack(self, link: str) -> None: ...
    def close_editor(self) -> None: ...
    def test_play(self, moves: str = "", start: int = 0) -> None: ...
    def quit(self) -> None: ...


class Wheel(NamedTuple):
    """A turn of the mouse wheel. `steps` is positive toward the user, and `point` is as for a click."""

    steps: int
    point: Point
    is_over_board: bool
    is_ctrl_down: bool = False
    is_shift_down: bool = False


class Screen(ABC):
    """What fills the window. A point is in pixels from the board area's corner, and None outside it."""

    viewport: Viewport
    uses_right_drag = False
    """Whether dragging with the right button acts on the board. Otherwise it pans."""

    def __init__(self, services: Services, host: Host, actions: type[ActionTable]) -> None:
        self.services, self.host, self.actions = services, host, actions
        self.notices = services.notices

    @property
    def keymap(self) -> Keymap:
        return self.services.preferences.keymap(self.actions)

    @property
    def palette(self) -> Palette:
        return self.services.preferences.palette

    @property
    def mode(self) -> Hashable:
        """Which of its table's modes the screen is in."""
        return None

    def action_for(self, chord: str) -> Action[Any] | None:
        return self.keymap.action_for(chord, self.mode)

    def key_down(self, source: Hashable, chord: str) -> None:
        """Answers a key. `source` is the key or button, by which `key_repeat.release` later ends a repeat."""
        if action := self.action_for(chord):
            self.press(source, action)
        elif (idle := self.keymap.actions_with(chord)) and not self.can(idle[0]):  # a key of another mode
            self._say_why_not(idle[0])

    def press(self, source: Hashable, action: Action[Any]) -> None:
        """Performs an action for a fresh press of its key or button."""
        if action.repeats:
            self.services.key_repeat.hold(source, partial(self._repeat, action))
        else:
            self.services.key_repeat.release_all()
        self.notices.clear()
        self.perform(action)

    def can(self, action: Action[Any]) -> bool:
        return bool(action.enabled(self))

    def perform(self, action: Action[Any]) -> None:
        if self.can(action):
            before = self.services.dialogs.top
            with self.notices.showing_errors():
                action.run(self)
            if (dialog := self.services.dialogs.top) and dialog is not before:
                dialog.opened_by = action
        else:
            self._say_why_not(action)

    def _say_why_not(self, action: Action[Any]) -> None:
        why = action.why_disabled
        self.notices.warn((why(self) if callable(why) else why) or f"{action.label} cannot be used now.")

    def _repeat(self, action: Action[Any]) -> None:
        if self.can(action):
            with self.notices.showing_errors():
                (action.run_while_held or action.run)(self)

    def open_help(self) -> None:
        self.services.dialogs.open(Help())

    def open_settings(self) -> None:
        self.services.dialogs.open(
            SettingsMenu(self.services.preferences, self.actions, self.services.confirm)
        )

    @property
    def typed_into(self) -> Callable[[str], None] | None:
        """What takes typed text, while the screen has a text box in use."""
        return None

    def leave_text_box(self) -> None:  # noqa: B027 (most screens have none)
        """Ends any typing, for a click somewhere else."""

    def take_sound(self) -> Sound | None:
        """Returns the sound that is due, once."""
        return None

    def cell_at(self, point: Point | None) -> Cell | None:
        return self.viewport.cell_at(point) if point else None

    @property
    def wants_digits(self) -> bool:
        """Whether the keypad should give digits, such as choose the editor's tools, and not arrows."""
        return True

    @property
    @abstractmethod
    def is_moving(self) -> bool:
        """Whether the screen needs a tick every frame."""

    @property
    @abstractmethod
    def pointed_cell(self) -> Cell | None:
        """The cell to outline under the pointer."""

    @abstractmethod
    def tick(self, seconds: float) -> bool:
        """Lets time pass, and returns whether the screen may have changed."""

    @abstractmethod
    def open_file(self, path: str) -> None:
        """Opens a file that was dropped on the window."""

    @abstractmethod
    def mouse_down(self, point: Point | None, *, is_right: bool = False) -> None: ...

    @abstractmethod
    def mouse_move(self, point: Point | None) -> None: ...

    @abstractmethod
    def mouse_up(self, point: Point | None) -> None: ...

    @abstractmethod
    def wheel(self, wheel: Wheel) -> bool:
        """Answers the wheel, and returns False to leave it to a list."""


# Every screen's table has these two, and they work in dialogs as well.
FULL_SCREEN = Action[Screen](
    "The view",
    "Full screen",
    ["F11"],
    lambda screen: screen.services.preferences.change(preferences.FULL_SCREEN),
    name="FULL_SCREEN",
)
QUIT = Action[Screen](
    "The view", "Quit", ["Ctrl+Q"], lambda screen: screen.host.quit(), is_rebindable=False, name="QUIT"
)
