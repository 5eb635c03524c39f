"""The lines tried on this level, as a tree."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from puzzle.app.dialogs.dialog import Dialog
from puzzle.app.dialogs.form import Field, Form
from puzzle.app.input.list_cursor import ListCursor
from puzzle.app.play.open_level import OpenLevel
from puzzle.engine.game import Game
from puzzle.history import packed_moves
from puzzle.history.branches import Branch, Branches
from puzzle.history.history import History


class Row(NamedTuple):
    """A branch, and its place in the tree."""

    branch: Branch
    parent_row: int | None
    depth: int
    is_current: bool


class BranchList(Dialog):
    """The present line and the branches, in the order of their tree."""

    closes_by_its_key = True

    def __init__(self, open_level: OpenLevel, open_dialog: Callable[[Dialog], None]) -> None:
        self._open_level, self._history, self._open_dialog = open_level, open_level.history, open_dialog
        self._games: dict[int, Game] = {}
        self._list()
        self.cursor = ListCursor(
            len(self.rows), next(index for index, row in enumerate(self.rows) if row.is_current)
        )

    def game_at(self, row: Row) -> Game:
        """The position to which the row leads."""
        branch = row.branch
        if branch.id not in self._games:
            level, line = self._open_level.level, self._branches.line(branch.id)[: branch.position]
            self._games[branch.id] = Game.after(level, list(packed_moves.decode(level.player, line)))
        return self._games[branch.id]

    def key(self, chord: str) -> None:
        if chord == "Enter":
            self.choose(self.cursor.index)
        elif chord in ("N", "F2"):
            self.ask_name(self.cursor.index)
        else:
            self.cursor.key(chord)
            super().key(chord)

    def choose(self, index: int) -> None:
        if (branch_id := self._branch_id(index)) is not None:
            self._open_level.switch_to(branch_id)
        self.close()

    def ask_name(self, index: int) -> None:
        def named() -> None:
            self._list()
            self.cursor.count = len(self.rows)
            self.cursor.go_to(index)

        self._open_dialog(name_form(self._history, self._branch_id(index), named))

    def _branch_id(self, index: int) -> int | None:
        branch_id = self.rows[index].branch.id
        return branch_id if branch_id in self._history.branches.by_id else None

    def _list(self) -> None:
        """Builds the rows. The present line is no branch, so it is added to a copy of them."""
        history = self._history
        self._branches = Branches(history.branches.by_id.values())
        current = self._branches.add_for_display(
            history.packed_moves, history.is_assisted, history.game.moves
        )
        self._games = {}
        children = defaultdict(list)
        for branch in sorted(self._branches.by_id.values(), key=lambda branch: (branch.fork, branch.id)):
            children[branch.parent].append(branch)
        self.rows: list[Row] = []
        pending: list[tuple[Branch, int | None, int]] = [(root, None, 0) for root in reversed(children[None])]
        while pending:
            branch, parent_row, depth = pending.pop()
            pending += [(child, len(self.rows), depth + 1) for child in reversed(children[branch.id])]
            self.rows.append(Row(branch, parent_row, depth, branch.id == current))


def name_form(history: History, branch_id: int | None, then: Callable[[], None] = lambda: None) -> Form:
    def accept(name: str) -> None:
        history.name_line(name, branch_id)
        then()

    old_name = "" if branch_id is None else history.branches.by_id[branch_id].name
    note = "A named line is kept for good. Without a name, it is one of the latest hundred."
    return Form("Name this line", note, [Field("Name", old_name)], "Keep", accept)
