"""Which key or gamepad button asks for which action."""

from collections.abc import Hashable, Mapping
from typing import Any

from puzzle.app.input.actions import Action, ActionTable


class Keymap:
    """A table's keys as the user has them. A chosen key comes first, and is taken from any other action."""

    def __init__(self, table: type[ActionTable], chosen: Mapping[str, str], is_azerty: bool = False) -> None:
        """`chosen` gives chords by the names of actions."""
        self._table = table
        self._chosen = {
            each: chosen[each.name] for each in table.all if each.is_rebindable and each.name in chosen
        }
        self._substitutes = table.on_azerty if is_azerty else {}

    def is_chosen(self, chord: str) -> bool:
        return chord in self._chosen.values()

    def keys_for(self, action: Action[Any], mode: Hashable = None) -> list[str]:
        """Returns its chords, by default in the first mode that has the action."""
        mode = mode or next(each for each in self._table.modes if _is_in_mode(action, each))
        usual = [*action.keys_in_mode.get(mode, []), *action.keys]
        usual = [each for chord in usual for each in self._substitutes.get(chord, [chord])]
        in_force = {each: chord for each, chord in self._chosen.items() if _is_in_mode(each, mode)}
        own = [in_force[action]] if action in in_force else []
        return own + [chord for chord in usual if chord not in in_force.values()]

    def label(self, action: Action[Any], mode: Hashable = None) -> str:
        """Returns the key to show for it."""
        return next((chord for chord in self.keys_for(action, mode) if not chord.startswith("Pad ")), "")

    def action_for(self, chord: str, mode: Hashable) -> Action[Any] | None:
        """Returns what a chord asks for. Shift is ignored where it has no meaning of its own."""
        for candidate in (chord, chord.replace("Shift+", "")):
            for action in self._table.all:
                if candidate in self.keys_for(action, mode):
                    return action
        return None

    def actions_with(self, chord: str) -> list[Action[Any]]:
        """Returns the actions that have this chord in any mode."""
        modes = self._table.modes
        return [each for each in self._table.all if any(chord in self.keys_for(each, mode) for mode in modes)]


def _is_in_mode(action: Action[Any], mode: Hashable) -> bool:
    return bool(action.keys) or mode in action.keys_in_mode
