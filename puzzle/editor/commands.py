"""Every edit that there is. `index` is a level's place in the pack, from 0."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from puzzle.editor import painting, rotation
from puzzle.editor.document import CLEANERS, Attachment, Document, Property, Sheet
from puzzle.editor.painting import Bounds, Brush, Rows
from puzzle.editor.undo import Command
from puzzle.engine.errors import PuzzleError
from puzzle.engine.move import Cell
from puzzle.engine.solutions.export import Notation, export
from puzzle.engine.solutions.score import Score
from puzzle.formats.pack import Recording


def paint(index: int, brush: Brush, cells: Sequence[Cell]) -> Command:
    label = brush.value if brush is Brush.ERASER else f"Paint {brush.value.lower()}"
    return _on_sheet(label, index, lambda sheet: painting.painted(sheet, brush, cells))


def clear(index: int, area: Bounds) -> Command:
    return _on_sheet("Clear", index, lambda sheet: painting.cleared(sheet, area))


def place(index: int, rows: Rows, at: Cell, taken_from: Bounds | None = None) -> Command:
    def change(sheet: Sheet) -> Sheet:
        emptied = painting.cleared(sheet, taken_from) if taken_from else sheet
        return rotation.with_solutions_turned(sheet, painting.stamped(emptied, rows, at))

    return _on_sheet("Move" if taken_from else "Paste", index, change)


def resize(index: int, by: Bounds) -> Command:
    """Moves each edge of the canvas outward by so many cells."""

    def change(sheet: Sheet) -> Sheet:
        left, top, right, bottom = painting.bounds(sheet)
        return painting.resized(sheet, (left - by[0], top - by[1], right + by[2], bottom + by[3]))

    return _on_sheet("Resize", index, change)


def crop(index: int) -> Command:
    return _on_sheet("Crop", index, lambda sheet: painting.resized(sheet, painting.extent(sheet)))


def wall_in(index: int) -> Command:
    return _on_sheet("Wall in", index, painting.walled_in)


def rotate(index: int) -> Command:
    return _turn("Rotate", index, rotation.rotated)


def mirror(index: int) -> Command:
    return _turn("Mirror", index, rotation.mirrored)


def set_property(index: int | None, which: Property, text: str) -> Command:
    """With no index, the pack's. An empty text resets one that can be inherited."""
    value = CLEANERS[which.type](text)
    is_reset = which.can_inherit and value == ""
    values: dict[str, Any] = {which.name: None if is_reset else value}
    label = f"{'Reset' if is_reset else 'Set'} {which.name}"
    if index is None:
        return Command(f"{label} of the pack", lambda document: replace(document, **values))
    return _on_sheet(label, index, lambda sheet: replace(sheet, **values))


def attach(index: int, score: Score) -> Command:
    new = Attachment(export(score, Notation.LURD), Recording.of(score).title)

    def change(sheet: Sheet) -> Sheet:
        is_there = any(each.text == new.text and each.is_solution for each in sheet.attachments)
        return sheet if is_there else replace(sheet, attachments=(*sheet.attachments, new))

    return _on_sheet("Attach solution", index, change)


def detach(index: int, number: int) -> Command:
    def change(sheet: Sheet) -> Sheet:
        return replace(sheet, attachments=sheet.attachments[:number] + sheet.attachments[number + 1 :])

    return _on_sheet("Remove solution", index, change)


def add_level(index: int, sheet: Sheet) -> Command:
    return _on_levels("Add level", lambda levels: levels.insert(index, sheet))


def remove_level(index: int) -> Command:
    return _on_levels("Remove level", lambda levels: levels.pop(index))


def move_level(index: int, to: int) -> Command:
    return _on_levels("Reorder levels", lambda levels: levels.insert(max(0, to), levels.pop(index)))


def _turn(label: str, index: int, turn: Callable[[Rows], Rows]) -> Command:
    return _on_sheet(
        label,
        index,
        lambda sheet: rotation.with_solutions_turned(sheet, replace(sheet, rows=turn(sheet.rows))),
    )


def _on_sheet(label: str, index: int, change: Callable[[Sheet], Sheet]) -> Command:
    return _on_levels(label, lambda levels: levels.__setitem__(index, change(levels[index])))


def _on_levels(label: str, edit: Callable[[list[Sheet]], object]) -> Command:
    def change(document: Document) -> Document:
        edit(levels := list(document.levels))
        if not levels:
            raise PuzzleError("a pack needs at least one level")
        return replace(document, levels=tuple(levels))

    return Command(label, change)
