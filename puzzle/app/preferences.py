"""The settings, and what each choice means."""

from collections.abc import MutableSet
from contextlib import suppress
from typing import Any, NamedTuple

from puzzle.app.input.actions import Action, ActionTable
from puzzle.app.input.keymap import Keymap
from puzzle.app.notices import RETRY_SECONDS, Notices
from puzzle.engine.errors import StorageError
from puzzle.player.settings import SettingStore
from puzzle.render.palette import THEMES, Palette

_SLIDE_SECONDS = {"Normal": 0.12, "Fast": 0.06, "None": 0.0, "Slow": 0.22}
_REPEAT_SECONDS = {"Normal": 0.15, "Fast": 0.07, "Off": None, "Slow": 0.3}
_LONGEST_CHORD = 40


class Setting(NamedTuple):
    """A choice in the settings dialog. `key` and `choices` are stored. The first choice is the default."""

    key: str
    label: str
    choices: tuple[str, ...]


THEME = Setting("Theme", "Theme", tuple(THEMES))
ANIMATION = Setting("Animation", "Animation", tuple(_SLIDE_SECONDS))
KEY_REPEAT = Setting("Key repeat", "Key repeat", tuple(_REPEAT_SECONDS))
UNDO_BY = Setting("Undo goes by", "Undo goes by", ("Gestures", "Single steps"))
STEP_BACK = Setting("Step back", "A step straight back counts as undo", ("Off", "On"))
REDUCE_MOTION = Setting("Reduce motion", "Reduce motion", ("Off", "On"))
WARNINGS = Setting("Deadlock warnings", "Deadlock warnings", ("On", "Off"))
SHADING = Setting("Shade dead squares", "Shade dead squares", ("Off", "On"))
GHOSTS = Setting("Ghosts", "Ghosts of the other direction's boxes", ("On", "Off"))
VOLUME = Setting("Sound", "Volume", ("60%", "80%", "100%", "Off", "20%", "40%"))
FULL_SCREEN = Setting("Full screen", "Full screen", ("Off", "On"))
MARKS = Setting("Editor marks", "Marks on the board", ("On", "Off"))
"""The editor has a button for it."""
SETTINGS = [
    VOLUME,
    THEME,
    ANIMATION,
    REDUCE_MOTION,
    KEY_REPEAT,
    UNDO_BY,
    STEP_BACK,
    WARNINGS,
    SHADING,
    GHOSTS,
    FULL_SCREEN,
]

# The keys of the stored tables: chosen chords, where the player left off, the latest files, the latest
# shared pack, the tips that have been shown, and the window's size.
KEYS, PLACE, RECENT, SHARING = "Keys", "Place", "Recent", "Sharing"
INTRODUCED, WINDOW = "Introduced", "Window"
BACKWARDS = "Backwards"
"""The table of the levels that were last played backwards."""


class Preferences:
    """The user's settings, each saved as it changes."""

    def __init__(self, notices: Notices) -> None:
        self._notices = notices
        self._store = SettingStore()
        self._values: dict[str, Any] = {}
        self._unsaved: MutableSet[str] = set()
        self._retry_in = 0.0
        self.is_azerty = False
        """The window sets this from the system's keyboard layout."""
        self.read()

    def read(self) -> None:
        """Takes in the stored settings. Those that have yet to be saved stay as they are."""
        stored = self._notices.attempt("Your progress cannot be read", self._store.read) or {}
        self._values |= {name: value for name, value in stored.items() if name not in self._unsaved}

    def choice(self, setting: Setting) -> str:
        value = self._values.get(setting.key)
        return str(value) if value in setting.choices else setting.choices[0]

    def is_on(self, setting: Setting) -> bool:
        return self.choice(setting) == "On"

    def change(self, setting: Setting, steps: int = 1) -> None:
        choices = setting.choices
        self.set(setting.key, choices[(choices.index(self.choice(setting)) + steps) % len(choices)])

    def string_map(self, name: str) -> dict[str, str]:
        """Returns a stored table, without any entry that is not text."""
        value = self._values.get(name)
        pairs = value.items() if isinstance(value, dict) else ()
        return {key: text for key, text in pairs if isinstance(text, str)}

    def latest_map(self, name: str) -> dict[str, str]:
        """Returns a table that is about to be changed, with what another window has put in it."""
        with suppress(StorageError):  # saving it will say why
            if name not in self._unsaved:
                self._values[name] = self._store.read().get(name)
        return self.string_map(name)

    def set(self, name: str, value: object) -> None:
        if repr(self._values.get(name)) != repr(value):  # `!=` would miss a change in a table's order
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

    def keymap(self, table: type[ActionTable]) -> Keymap:
        stored = self.string_map(KEYS).items()
        chosen = {name: key for name, key in stored if key.isprintable() and len(key) <= _LONGEST_CHORD}
        return Keymap(table, chosen, self.is_azerty)

    def bind(self, table: type[ActionTable], action: Action[Any], chord: str) -> None:
        """Gives a chord to an action, and takes it from any other of the table that it was chosen for."""
        names = {each.name for each in table.all}
        stored = self.latest_map(KEYS).items()
        kept = {name: taken for name, taken in stored if taken != chord or name not in names}
        self.set(KEYS, {**kept, action.name: chord})

    def reset_keys(self) -> None:
        self.set(KEYS, {})

    @property
    def palette(self) -> Palette:
        return THEMES[self.choice(THEME)]

    @property
    def volume(self) -> int:
        """In percent."""
        return int(self.choice(VOLUME).replace("Off", "0").removesuffix("%"))

    @property
    def slide_seconds(self) -> float:
        return 0.0 if self.is_on(REDUCE_MOTION) else _SLIDE_SECONDS[self.choice(ANIMATION)]

    @property
    def repeat_seconds(self) -> float | None:
        return _REPEAT_SECONDS[self.choice(KEY_REPEAT)]

    @property
    def undoes_gestures(self) -> bool:
        return self.choice(UNDO_BY) == "Gestures"
