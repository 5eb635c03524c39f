"""Gamepads. Their buttons become chords such as "Pad A", and go the same way as keys."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import Any

_BUTTONS = {"a": "A", "b": "B", "x": "X", "y": "Y", "start": "Start", "back": "Back"}
_BUTTONS |= {"leftshoulder": "LB", "rightshoulder": "RB"}
# Two thresholds, so that a stick that rests near one of them does not stutter.
_ENGAGE, _LET_GO = 0.6, 0.4


class Gamepads:
    """Handles pyglet's controller events."""

    def __init__(self, press: Callable[[Hashable, str], None], release: Callable[[Hashable], None]) -> None:
        self._press, self._release = press, release
        self._held: dict[Hashable, str] = {}

    def start(self) -> None:
        with suppress(Exception):  # where there are no input devices, pyglet fails in several ways
            from pyglet.input import ControllerManager

            self._manager = ControllerManager()
            self._manager.push_handlers(self)
            for controller in self._manager.get_controllers():
                self.on_connect(controller)

    def on_connect(self, controller: Any) -> None:
        with suppress(Exception):
            controller.open()
            controller.remove_handlers(self)  # Windows uses the same object for a pad that comes back
            controller.push_handlers(self)

    def on_disconnect(self, controller: Any) -> None:
        for source in list(self._held):
            self._set(source, None)

    def on_button_press(self, controller: Any, name: str) -> None:
        if name in _BUTTONS:
            self._set(("pad", name), f"Pad {_BUTTONS[name]}")

    def on_button_release(self, controller: Any, name: str) -> None:
        self._set(("pad", name), None)

    def on_dpad_motion(self, controller: Any, vector: Any) -> None:
        self._point(("pad", "cross"), vector.x, vector.y)

    def on_stick_motion(self, controller: Any, stick: str, vector: Any) -> None:
        if stick == "leftstick":
            self._point(("pad", stick), vector.x, vector.y)

    def _point(self, source: Hashable, x: float, y: float) -> None:
        strengths = {"Right": x, "Left": -x, "Up": y, "Down": -y}
        if strengths.get(self._held.get(source, ""), 0) < _LET_GO:
            strongest = max(strengths, key=strengths.__getitem__)
            self._set(source, strongest if strengths[strongest] > _ENGAGE else None)

    def _set(self, source: Hashable, chord: str | None) -> None:
        if self._held.pop(source, None):
            self._release(source)
        if chord:
            self._held[source] = chord
            self._press(source, chord)
