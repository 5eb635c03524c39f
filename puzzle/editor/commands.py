"""Every edit that there is. `index` is a level's place in the pack, from 0."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from puzzle.editor import painting, rotation
from puzzle.editor.document import CLEANERS, Attachment, LevelDraft, PackDraft, Property, new_key
from puzzle.editor.painting import Bounds, Brush, Rows
from puzzle.editor.undo import Command
from puzzle.engine.errors import PuzzleError
from puzzle.engine.move import Cell
from puzzle.engine.solutions.export import Notation, export
from puzzle.engine.solutions.score import Score
from puzzle.engine.wording import counted
from puzzle.formats.pack import Recording


def paint(index: int, brush: Brush, cells: Sequence[Cell]) -> Command:
    label = brush.value if brush is Brush.ERASER else f"Paint {brush.value.lower()}"
    return _on_level(label, index, lambda draft: painting.painted(draft, brush, cells))


def clear(index: int, area: Bounds) -> Command:
    return _on_level("Clear", index, lambda draft: painting.cleared(draft, area))


def place(index: int, rows: Rows, at: Cell, taken_from: Bounds | None = None) -> Command:
    def change(draft: LevelDraft) -> LevelDraft:
        emptied = painting.cleared(draft, taken_from) if taken_from else draft
        return rotation.with_solutions_turned(draft, painting.stamped(emptied, rows, at))

    return _on_level("Move" if taken_from else "Paste", index, change)


def resize(index: int, by: Bounds) -> Command:
    """Moves each edge of the canvas outward by so many cells."""

    def change(draft: LevelDraft) -> LevelDraft:
        left, top, right, bottom = painting.bounds(draft)
        return painting.resized(draft, (left - by[0], top - by[1], right + by[2], bottom + by[3]))

    return _on_level("Resize", index, change)


def crop(index: int) -> Command:
    return _on_level(
        "Crop", index, lambda draft: painting.resized(draft, painting.content_or_canvas_bounds(draft))
    )


def wall_in(index: int) -> Command:
    return _on_level("Wall in", index, painting.walled_in)


def wall_off(index: int, cells: Sequence[Cell]) -> Command:
    return Command("Wall off spare floor", paint(index, Brush.WALL, cells).change)


def rotate(index: int) -> Command:
    return _on_level("Rotate", index, rotation.rotated_level)


def mirror(index: int) -> Command:
    return _on_level("Mirror", index, rotation.mirrored_level)


def set_property(index: int | None, which: Property, text: str) -> Command:
    """Sets a level's property, or with no index the pack's. An empty text resets one that can inherit."""
    value = CLEANERS[which.type](text)
    is_reset = which.can_inherit and value == ""
    values: dict[str, Any] = {which.name: None if is_reset else value}
    label = f"{'Reset' if is_reset else 'Set'} {which.name}"
    if index is None:
        return Command(f"{label} of the pack", lambda document: replace(document, **values))
    return _on_level(label, index, lambda draft: replace(draft, **values))


def inherit_everywhere(which: Property) -> Command:
    values: dict[str, Any] = {which.name: None}

    def edit(levels: list[LevelDraft]) -> None:
        levels[:] = [
            each if getattr(each, which.name) is None else replace(each, **values) for each in levels
        ]

    return _on_levels(f"Reset {which.name} of every level", edit)


def attach(index: int, *scores: Score) -> Command:
    offered = [Attachment(export(score, Notation.LURD), Recording.of(score).title) for score in scores]

    def change(draft: LevelDraft) -> LevelDraft:
        there = {each.text for each in draft.attachments if each.is_solution}
        new = tuple(each for each in offered if each.text not in there)
        return replace(draft, attachments=draft.attachments + new) if new else draft

    return _on_level("Attach solution", index, change)


def detach(index: int, number: int) -> Command:
    def change(draft: LevelDraft) -> LevelDraft:
        return replace(draft, attachments=draft.attachments[:number] + draft.attachments[number + 1 :])

    return _on_level("Remove solution", index, change)


def add_level(index: int, draft: LevelDraft) -> Command:
    return _on_levels("Add level", lambda levels: levels.insert(index, replace(draft, key=new_key())))


def paste_levels(index: int, drafts: Sequence[LevelDraft], *, replaces: bool) -> Command:
    """Inserts levels before the one at `index`, or in its place."""

    def edit(levels: list[LevelDraft]) -> None:
        end = index + 1 if replaces else index
        levels[index:end] = [replace(draft, key=new_key()) for draft in drafts]

    return _on_levels(f"Paste {counted(len(drafts), 'level')}", edit)


def remove_level(*indexes: int) -> Command:
    """Removes a level, or several. In place of all, the pack gets an empty level."""

    def edit(levels: list[LevelDraft]) -> None:
        for index in sorted(indexes, reverse=True):
            del levels[index]
        if not levels:
            levels.append(LevelDraft())

    return _on_levels("Remove level" if len(indexes) == 1 else f"Remove {len(indexes)} levels", edit)


def restore_level(index: int, key: str) -> Command:
    """Brings a removed level back, unless someone already has."""

    def change(document: PackDraft) -> PackDraft:
        removed = dict(document.removed)
        back = [removed.pop(key).draft] if key in removed else []
        return replace(
            document, levels=(*document.levels[:index], *back, *document.levels[index:]), removed=removed
        )

    return Command("Bring a level back", change)


def move_level(index: int, to: int) -> Command:
    return _on_levels("Reorder levels", lambda levels: levels.insert(max(0, to), levels.pop(index)))


def sort_levels(difficulty: Callable[[LevelDraft], float | None]) -> Command:
    """Puts the easiest first and those with no estimate last. Equals keep their order."""
    return _on_levels(
        "Sort by difficulty", lambda levels: levels.sort(key=lambda draft: difficulty(draft) or math.inf)
    )


def as_turned(turn: int, command: Command) -> Command:
    """Makes a command for index 0 act on its level as that was at this turn."""

    def change(document: PackDraft) -> PackDraft:
        (draft,) = document.levels
        (changed,) = command.change(replace(document, levels=(rotation.turned(draft, turn),))).levels
        return replace(document, levels=(rotation.turned(changed, draft.turn),))

    return Command(command.label, change)


def by_key(key: str, command: Command) -> Command:
    """Makes a command for index 0 act on this level, wherever others have moved it, and even if removed."""

    def change(document: PackDraft) -> PackDraft:
        if not (draft := document.find(key)):
            raise PuzzleError("that level is no longer in the pack")
        (changed,) = command.change(replace(document, levels=(draft,))).levels
        if key in document.indexes:
            return document.with_levels({document.indexes[key]: changed})
        return replace(
            document, removed=document.removed | {key: replace(document.removed[key], draft=changed)}
        )

    return Command(command.label, change)


def _on_level(label: str, index: int, change: Callable[[LevelDraft], LevelDraft]) -> Command:
    return _on_levels(label, lambda levels: levels.__setitem__(index, change(levels[index])))


def _on_levels(label: str, edit: Callable[[list[LevelDraft]], object]) -> Command:
    def change(document: PackDraft) -> PackDraft:
        edit(levels := list(document.levels))
        return replace(document, levels=tuple(levels))

    return Command(label, change)
