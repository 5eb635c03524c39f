"""Typing in the properties panel. The text becomes one command when the field is left."""

from puzzle.app.input.text_box import TextBox
from puzzle.editor import commands
from puzzle.editor.document import LevelDraft, MultilineText, PackDraft, Property, properties_of, value_of
from puzzle.editor.undo import Command


class PropertyField:
    """The field that is being typed in."""

    def __init__(self, document: PackDraft, index: int | None, which: Property) -> None:
        """Opens a property of the level at `index`, or with none of the pack."""
        self.index, self.property = index, which
        value, is_inherited = value_of(document, index, which.name)
        self._before = "" if is_inherited else str(value)
        self.box = TextBox(self._before, has_lines=which.type is MultilineText)

    def command(self) -> Command | None:
        is_changed = self.box.text != self._before
        return commands.set_property(self.index, self.property, self.box.text) if is_changed else None

    def neighbour(self, step: int) -> Property:
        every = properties_of(PackDraft if self.index is None else LevelDraft)
        return every[(every.index(self.property) + step) % len(every)]
