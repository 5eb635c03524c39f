"""Typing in the properties panel. The text becomes one command when the field is left."""

from puzzle.app.input.text_box import TextBox
from puzzle.editor import commands
from puzzle.editor.document import LevelDraft, MultilineText, PackDraft, Property, properties_of, value_of
from puzzle.editor.undo import Command


class PropertyField:
    """The field that is being typed in."""

    def __init__(self, document: PackDraft, index: int | None, which: Property) -> None:
        """Opens a property of the level at `index`, or with none of the pack."""
        self.level = None if index is None else document.levels[index].key
        self.property = which
        value, is_inherited = value_of(document, index, which.name)
        self._before = "" if is_inherited else str(value)
        self.box = TextBox(self._before, has_lines=which.type is MultilineText)

    def command(self) -> Command | None:
        if self.box.text == self._before:
            return None
        if self.level is None:
            return commands.set_property(None, self.property, self.box.text)
        return commands.by_key(self.level, commands.set_property(0, self.property, self.box.text))

    def neighbour(self, step: int) -> Property:
        every = properties_of(PackDraft if self.level is None else LevelDraft)
        return every[(every.index(self.property) + step) % len(every)]
