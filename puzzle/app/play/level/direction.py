"""Remembering which levels were last played backwards."""

from puzzle.app.preferences import BACKWARDS, Preferences
from puzzle.engine.game import Game
from puzzle.engine.level import Level


def was_left_backward(preferences: Preferences, level: Level) -> bool:
    return level.id in preferences.string_map(BACKWARDS)


def remember_direction(preferences: Preferences, game: Game) -> None:
    if game.is_backward != was_left_backward(preferences, game.level):
        level_ids = preferences.string_map(BACKWARDS).keys() ^ {game.level.id}
        preferences.set(BACKWARDS, dict.fromkeys(sorted(level_ids), "yes"))
