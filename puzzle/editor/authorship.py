"""Whose work is where in a shared pack, so that none is overwritten in silence."""

from collections.abc import Iterable

from msgspec import Struct

from puzzle.editor.delta import (
    Add,
    Attach,
    Change,
    Delta,
    Paint,
    Remove,
    Reorder,
    Restore,
    SetProperty,
    cells_of,
)
from puzzle.editor.document import LevelDraft, PackDraft, properties_of

_Field = tuple[str | None, str]
"""A level's key, or None for the pack, and a property's name. An empty name stands for all of the level."""


class Displaced(Struct):
    """Work that is no longer in the pack: a sentence on what became of it, and the delta to bring it back."""

    cause: str
    delta: Delta


class Authorship(Struct):
    """The fields that this author wrote last, those that others have ever written, and what was displaced."""

    own: set[_Field] = set()
    others: set[_Field] = set()
    displaced: list[Displaced] = []

    def note_own(self, delta: Delta) -> None:
        self.own |= _fields_of(delta)

    def note_others(self, name: str, before: PackDraft, delta: Delta, waiting: Iterable[Delta]) -> None:
        """Keeps what another's edit takes of this author's work, and what their waiting edits take of it."""
        self.others |= _fields_of(delta)
        unsent = [change for each in waiting for change in each]
        for change in delta:
            if isinstance(change, Remove):
                if (change.level, "") in self.own and change.level in before.indexes:
                    back = Restore(change.level, before.key_before(change.level))
                    self.displaced.append(Displaced(f"{name} removed a level that you worked on", (back,)))
            elif isinstance(change, Paint):
                self._keep_cells(f"Your unsent edit paints over cells of {name}'s", change, unsent)
            elif not isinstance(change, SetProperty):
                continue
            elif later := _last_setting(change, unsent):
                self._keep(f"Your unsent edit replaces the {change.name} that {name} wrote", change, later)
            elif (change.level, change.name) in self.own:
                self.own.remove((change.level, change.name))
                text = getattr(before.find(change.level) or before, change.name)
                earlier = SetProperty(change.level, change.name, text)
                self._keep(f"{name} replaced the {change.name} that you wrote", earlier, change)

    def overwrites_others(self, delta: Delta) -> bool:
        changes = (each for each in delta if not isinstance(each, Add | Attach | Reorder | Restore))
        return any((each.level, _name_of(each)) in self.others for each in changes)

    def _keep(self, cause: str, earlier: SetProperty, later: SetProperty) -> None:
        if earlier.value and earlier.value not in (later.value or ""):
            self.displaced.append(Displaced(cause, (earlier,)))

    def _keep_cells(self, cause: str, earlier: Paint, unsent: list[Change]) -> None:
        paints = (each for each in unsent if isinstance(each, Paint) and each.level == earlier.level)
        later = cells_of(run for each in paints for run in each.runs)
        cells = cells_of(earlier.runs).items()
        if runs := tuple((x, y, symbol) for (x, y), symbol in cells if later.get((x, y), symbol) != symbol):
            self.displaced.append(Displaced(cause, (Paint(earlier.level, runs, {}),)))


def _last_setting(field: SetProperty, changes: list[Change]) -> SetProperty | None:
    settings = (each for each in reversed(changes) if isinstance(each, SetProperty))
    return next((each for each in settings if (each.level, each.name) == (field.level, field.name)), None)


def _name_of(change: Change) -> str:
    return change.name if isinstance(change, SetProperty) else ""


def _fields_of(delta: Delta) -> set[_Field]:
    fields: set[_Field] = set()
    for change in delta:
        if isinstance(change, Add):
            names = [each.name for each in properties_of(LevelDraft) if getattr(change.draft, each.name)]
            fields.update((change.level, name) for name in names)
        if not isinstance(change, Reorder | Remove | Restore):
            fields |= {(change.level, ""), (change.level, _name_of(change))}
    return fields
