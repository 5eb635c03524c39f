"""The way round that each level is shown, as it is remembered and as it is said."""

from itertools import product

from puzzle.app.preferences import Preferences
from puzzle.engine.level import Level
from puzzle.engine.turning import UPRIGHT, Turn

_TURNS = "Turns"  # the stored table, by level id
_STORED = {
    Turn(quarters, is_mirrored): f"{90 * quarters}{' mirrored' * is_mirrored}"
    for quarters, is_mirrored in product(range(4), (False, True))
}
_QUARTERS = ("", "turned right", "upside down", "turned left")


def remembered_turn(preferences: Preferences, level: Level) -> Turn:
    stored = preferences.string_map(_TURNS).get(level.id)
    return next((turn for turn, text in _STORED.items() if text == stored), UPRIGHT)


def remember_turn(preferences: Preferences, level: Level, turn: Turn) -> None:
    turns = preferences.latest_map(_TURNS) | {level.id: _STORED[turn]}
    preferences.set(_TURNS, {level_id: text for level_id, text in turns.items() if text != _STORED[UPRIGHT]})


def in_words(turn: Turn) -> str:
    """Returns, for example, "mirrored and turned left"."""
    return " and ".join(filter(None, ["mirrored" * turn.is_mirrored, _QUARTERS[turn.quarters]]))
