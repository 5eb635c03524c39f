"""Applying a delta to a document, which others may have changed since the delta was made."""

from dataclasses import replace
from functools import cached_property
from typing import Any

from puzzle.editor import painting
from puzzle.editor.delta import (
    EDGES,
    Add,
    Attach,
    Change,
    Delta,
    Detach,
    Paint,
    Remove,
    Reorder,
    Restore,
    SetProperty,
    Turn,
    cells_of,
)
from puzzle.editor.document import LevelDraft, PackDraft, RemovedLevel
from puzzle.editor.rotation import turned, turned_moves
from puzzle.engine.errors import PuzzleError
from puzzle.engine.symbols import VOID


def applied(document: PackDraft, delta: Delta) -> PackDraft:
    """Returns the next document. Raises `PuzzleError` if that would not be a valid one."""
    work = _Work(document)
    for change in delta:
        work.apply(change)
    return work.result()


class _Work:
    """A document part of the way through a delta. It copies only what the delta touches."""

    def __init__(self, document: PackDraft) -> None:
        self._document = document
        self._drafts: dict[str, LevelDraft] = {}
        self._inserted: dict[str, LevelDraft] = {}
        self._is_reordered = False
        self._last_index = 0

    @cached_property
    def _order(self) -> list[str]:
        self._is_reordered = True
        return list(self._document.indexes)

    @cached_property
    def _levels(self) -> list[LevelDraft]:
        """The drafts of `_order`, some of them as they were before this delta."""
        return list(self._document.levels)

    @cached_property
    def _followed(self) -> dict[str, str | None]:
        """For each removed level, the one that it followed."""
        return {key: each.after for key, each in self._document.removed.items()}

    def apply(self, change: Change) -> None:
        match change:
            case Add(draft, after):
                if draft.key in self._drafts or self._document.find(draft.key):
                    raise PuzzleError("that level is in the pack already")
                self._drafts[draft.key] = draft
                self._insert(draft.key, after)
            case Reorder(key, after):
                self._draft(key)
                if key not in self._followed and (shown := self._nearest_shown(after)) != key:
                    self._take_out(self._order.index(key))
                    self._insert(key, shown)
            case Remove(key):
                self._draft(key)
                if key not in self._followed:
                    self._remove(key)
            case Restore(key, after):
                self._draft(key)
                if key in self._followed:
                    self._insert(key, after)
                    del self._followed[key]
            case SetProperty(level, name, value):
                values: dict[str, Any] = {name: value}
                if level:
                    self._drafts[level] = replace(self._draft(level), **values)
                else:
                    self._document = replace(self._document, **values)
            case Paint():
                draft = self._draft(change.level)
                self._drafts[draft.key] = turned(_painted(turned(draft, 0), change), draft.turn)
            case Turn(key, turn):
                self._drafts[key] = turned(self._draft(key), turn)
            case Attach() | Detach():
                self._drafts[change.level] = _with_attachments(self._draft(change.level), change)

    def result(self) -> PackDraft:
        document = self._document
        if self._is_reordered or not self._drafts.keys().isdisjoint(document.removed.keys()):
            removed = {key: RemovedLevel(self._draft(key), after) for key, after in self._followed.items()}
            document = replace(document, levels=tuple(self._levels), removed=removed)
        shown = ((key, draft) for key, draft in self._drafts.items() if key not in document.removed)
        # A level that is only added or moved is in place already, so the pack's index need not be made.
        changed = {
            document.indexes[key]: draft for key, draft in shown if self._inserted.get(key) is not draft
        }
        return document.with_levels(changed) if changed else document

    def _draft(self, key: str) -> LevelDraft:
        if draft := self._drafts.get(key) or self._document.find(key):
            return draft
        raise PuzzleError("its level is not in the pack")

    def _nearest_shown(self, key: str | None) -> str | None:
        """Returns this level if it is shown, and otherwise the one that it followed."""
        for _ in range(len(self._followed) + 1):
            if key not in self._followed:
                return key
            key = self._followed[key]
        return None

    def _index_of(self, key: str) -> int:
        """Finds a level, looking first beside the last one found, since a delta names levels in order."""
        try:
            self._last_index = self._order.index(key, self._last_index)
        except ValueError:
            self._last_index = self._order.index(key)
        return self._last_index

    def _insert(self, key: str, after: str | None) -> None:
        shown = self._nearest_shown(after)
        try:
            index = self._index_of(shown) + 1 if shown else 0
        except ValueError:  # it follows a level whose own adding was refused
            index = len(self._order)
        self._order.insert(index, key)
        self._inserted[key] = self._draft(key)
        self._levels.insert(index, self._inserted[key])

    def _remove(self, key: str) -> None:
        if len(self._order) == 1:
            raise PuzzleError("a pack needs at least one level")
        index = self._index_of(key)
        self._followed[key] = self._order[index - 1] if index else None
        self._take_out(index)

    def _take_out(self, index: int) -> None:
        del self._order[index], self._levels[index]


def _painted(draft: LevelDraft, paint: Paint) -> LevelDraft:
    cells = cells_of(paint.runs)
    if paint.edges:
        # Erasing comes first, so that the canvas can shrink past what this delta erases, and nothing else.
        draft = painting.with_symbols(draft, {cell: VOID for cell in cells if cells[cell] == VOID})
        left, top, right, bottom = map(paint.edges.get, EDGES, painting.bounds(draft))
        corners = painting.corners((left, top, right, bottom))
        if drawn := painting.content_bounds(draft):
            corners += painting.corners(drawn)
        draft = painting.resized(draft, painting.bounds_of(corners))
    return painting.with_symbols(draft, cells)


def _with_attachments(draft: LevelDraft, change: Attach | Detach) -> LevelDraft:
    attachments, attachment = list(draft.attachments), turned_moves(change.attachment, 0, draft.turn)
    if isinstance(change, Attach):
        attachments.insert(change.index, attachment)
    elif attachments[change.index : change.index + 1] == [attachment]:
        del attachments[change.index]
    elif attachment in attachments:
        attachments.remove(attachment)
    return replace(draft, attachments=tuple(attachments))
