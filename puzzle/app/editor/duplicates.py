"""Which levels are the same puzzle, kept up to date by looking only at the levels that edits touch."""

from functools import partial
from heapq import nsmallest
from typing import NamedTuple

from puzzle.app.background_job import BackgroundJob
from puzzle.editor.document import LevelDraft, PackDraft
from puzzle.editor.ledger import Ledger
from puzzle.editor.painting import Rows
from puzzle.editor.problems import Finding
from puzzle.engine.errors import PuzzleError
from puzzle.engine.fingerprint import fingerprint
from puzzle.engine.level import Level

_QUICK_CELLS = 900
_CELLS_A_JOB, _LEVELS_A_JOB = 50_000, 200


class _Board(NamedTuple):
    """A level's rows, and what identifies them. A board that is not playable has no fingerprint."""

    rows: Rows = ()
    fingerprint: bytes = b""
    id: str = ""


class Duplicates:
    """Finds the levels that `puzzle check` calls duplicates, and flags their originals too."""

    def __init__(self) -> None:
        self._job = BackgroundJob()  # the shared one may be with the solver for many seconds
        self._ledger: Ledger | None = None
        self._waiting: list[str] = []
        """The keys of the levels to look at, from the last."""
        self._boards: dict[str, _Board] = {}
        self._groups: dict[bytes, set[str]] = {}
        """The keys of the levels with each fingerprint. Removed levels stay in them."""
        self._order: dict[str, int] = {}
        self._first_two: dict[bytes, list[str]] = {}

    @property
    def is_busy(self) -> bool:
        return bool(self._waiting) or self._job.is_busy

    def close(self) -> None:
        self._job.close()

    def tick(self, ledger: Ledger) -> bool:
        """Does a bounded part of the work, and returns whether a flag may have changed."""
        if ledger is not self._ledger:
            self._job.cancel()
            self._ledger, self._waiting = ledger, list(reversed(ledger.document.indexes))
            self._boards, self._groups, self._first_two = {}, {}, {}
        self._waiting += filter(None, ledger.touched)
        ledger.touched.clear()
        has_news = self._job.tick()
        if self._job.is_busy or not (changed := self._take_changed(ledger.document)):
            return has_news
        keys, boards = list(changed), list(changed.values())
        if sum(len(rows) * len(rows[0]) for rows in boards) > _QUICK_CELLS:
            self._job.start(partial(self._use, keys), _identified, boards)
            return has_news
        self._use(keys, _identified(boards))
        return True

    def finding_for(self, document: PackDraft, draft: LevelDraft) -> Finding | None:
        """Names the first other level that is the same puzzle as this one, if there is one."""
        board = self._boards.get(draft.key)
        if not (board and board.fingerprint and board.rows == draft.rows):
            return None
        other = next((key for key in self._first_two_of(board.fingerprint, document) if key != draft.key), "")
        if not other:
            return None
        number = document.indexes[other] + 1
        how = "" if self._boards[other].id == board.id else ", up to rotation, mirroring and scenery"
        return Finding(f"it is a duplicate of level {number}{how}", brief=f"Same as {number}")

    def _first_two_of(self, mark: bytes, document: PackDraft) -> list[str]:
        if self._order is not document.indexes:
            self._order, self._first_two = document.indexes, {}
        if mark not in self._first_two:
            shown = self._order.keys() & self._groups[mark]
            self._first_two[mark] = nsmallest(2, shown, key=self._order.__getitem__)
        return self._first_two[mark]

    def _take_changed(self, document: PackDraft) -> dict[str, Rows]:
        """Takes a job's worth of waiting levels, and returns the rows of those whose boards are new."""
        changed, cells = {}, 0
        for _ in range(min(_LEVELS_A_JOB, len(self._waiting))):
            draft = document.find(self._waiting.pop())
            if draft and self._boards.get(draft.key, _Board()).rows != draft.rows:
                changed[draft.key] = draft.rows
                cells += draft.width * draft.height
                if cells >= _CELLS_A_JOB:
                    break
        return changed

    def _use(self, keys: list[str], boards: list[_Board]) -> None:
        for key, board in zip(keys, boards, strict=True):
            old, self._boards[key] = self._boards.get(key), board
            if old:
                self._groups[old.fingerprint].remove(key)
                self._first_two.pop(old.fingerprint, None)
            self._groups.setdefault(board.fingerprint, set()).add(key)
            self._first_two.pop(board.fingerprint, None)


def _identified(boards: list[Rows]) -> list[_Board]:
    return list(map(_board_of, boards))


def _board_of(rows: Rows) -> _Board:
    try:
        level = Level(rows)
    except PuzzleError:
        return _Board(rows)
    return _Board(rows, fingerprint(level), level.id)
