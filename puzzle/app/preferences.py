"""The settings, and what each choice means."""

from collections.abc import MutableSet
from itertools import islice
from typing import Any

from puzzle.app.input.keymap import Keymap
from puzzle.app.notices import RETRY_SECONDS, Notices
from puzzle.app.play.actions import Action
from puzzle.library.settings import SettingStore
from puzzle.render.palette import THEMES, Palette

_SLIDE_SECONDS = {"Normal": 0.12, "Fast": 0.06, "None": 0.0, "Slow": 0.22}
_REPEAT_SECONDS = {"Normal": 0.15, "Fast": 0.07, "Off": None, "Slow": 0.3}
_MOST_TEXTS, _LONGEST_TEXT, _LONGEST_CHORD = 200, 4096, 40

# Names and choices are stored as they stand here. The first choice is the default.
CHOICES = {
    "Theme": list(THEMES),
    "Animation": list(_SLIDE_SECONDS),
    "Key repeat": list(_REPEAT_SECONDS),
    "Undo goes by": ["Gestures", "Single steps"],
    "Deadlock warnings": ["On", "Off"],
    "Shade dead squares": ["Off", "On"],
    "Sound": ["On", "Off"],
    "Full screen": ["Off", "On"],
}


class Preferences:
    def __init__(self, notices: Notices) -> None:
        self._notices = notices
        self._store = SettingStore()
        self._values: dict[str, Any] = {}
        self._unsaved: MutableSet[str] = set()
        self._retry_in = 0.0
        notices.attempt("Your progress cannot be read", lambda: self._values.update(self._store.read()))

    def choice(self, name: str) -> str:
        value = self._values.get(name)
        return str(value) if value in CHOICES[name] else CHOICES[name][0]

    def change(self, name: str, steps: int = 1) -> None:
        choices = CHOICES[name]
        self.set(name, choices[(choices.index(self.choice(name)) + steps) % len(choices)])

    def string_map(self, name: str) -> dict[str, str]:
        """A stored table of text, less anything in it that is not."""
        value = self._values.get(name)
        pairs = islice(value.items(), _MOST_TEXTS) if isinstance(value, dict) else ()
        return {key: text for key, text in pairs if isinstance(text, str) and len(text) <= _LONGEST_TEXT}

    def set(self, name: str, value: object) -> None:
        if self._values.get(name) != value:
            self._values[name] = value
            self._unsaved.add(name)
            self.save()

    def save(self) -> None:
        """Writes the settings that have changed. What fails is tried again by `tick`."""
        self._retry_in = RETRY_SECONDS
        self._notices.attempt("The settings are not saved", self._write)

    def tick(self, seconds: float) -> None:
        self._retry_in -= seconds
        if self._unsaved and self._retry_in <= 0:
            self.save()

    def _write(self) -> None:
        for name in sorted(self._unsaved):
            self._store.write(name, self._values[name])
            self._unsaved.remove(name)

    def bind(self, action: Action, chord: str) -> None:
        others = {name: taken for name, taken in self.string_map("Keys").items() if taken != chord}
        self.set("Keys", {**others, action.name: chord})

    @property
    def keymap(self) -> Keymap:
        chosen = self.string_map("Keys").items()
        return Keymap({name: key for name, key in chosen if key.isprintable() and len(key) <= _LONGEST_CHORD})

    @property
    def palette(self) -> Palette:
        return THEMES[self.choice("Theme")]

    @property
    def slide_seconds(self) -> float:
        return _SLIDE_SECONDS[self.choice("Animation")]

    @property
    def repeat_seconds(self) -> float | None:
        return _REPEAT_SECONDS[self.choice("Key repeat")]

    @property
    def undoes_gestures(self) -> bool:
        return self.choice("Undo goes by") == "Gestures"

    def is_on(self, name: str) -> bool:
        return self.choice(name) == "On"
