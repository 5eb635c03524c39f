"""The levels that are selected in the list. They are held by key, since levels may come, go and move."""

from puzzle.editor.document import PackDraft


class LevelSelection:
    """The selected levels, and the anchor from which a range is measured."""

    def __init__(self) -> None:
        self._keys: set[str] = set()
        self._anchor = ""
        self._order: dict[str, int] | None = None
        self._indexes: list[int] = []

    def __contains__(self, key: str) -> bool:
        return key in self._keys

    def indexes_in(self, document: PackDraft) -> list[int]:
        """Returns the places of the selected levels that the pack still has, in rising order."""
        if self._keys and self._order is not document.indexes:  # an edit within a level leaves this as it is
            self._order = order = document.indexes
            self._indexes = sorted(order[key] for key in self._keys if key in order)
        return self._indexes

    def clear(self) -> None:
        self._select(set(), "")

    def toggle(self, key: str) -> None:
        self._select(self._keys ^ {key}, key)

    def select_all(self, document: PackDraft) -> None:
        self._select(set(document.indexes), document.levels[0].key)

    def extend(self, document: PackDraft, start: int, end: int) -> None:
        """Selects from the anchor to `end`. With no anchor in the pack, `start` becomes it."""
        start = document.indexes.get(self._anchor, start)
        first, last = sorted((start, end))
        self._select({draft.key for draft in document.levels[first : last + 1]}, document.levels[start].key)

    def _select(self, keys: set[str], anchor: str) -> None:
        self._keys, self._anchor = keys, anchor if keys else ""
        self._order, self._indexes = None, []
