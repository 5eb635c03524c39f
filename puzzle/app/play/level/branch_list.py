"""The lines tried on this level, as a tree."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from puzzle.app.dialogs.dialog import Dialog
from puzzle.app.dialogs.form import Field, Form
from puzzle.app.input.list_cursor import ListCursor
from puzzle.app.play.level.open_level import OpenLevel
from puzzle.app.services import Services
from puzzle.engine.errors import UserError
from puzzle.engine.game import Game
from puzzle.engine.wording import counted, excerpt
from puzzle.history import packed_moves
from puzzle.history.branches import Branch, Branches
from puzzle.history.history import History

_ARROWS = "\u2191\u2193\u2190\u2192"  # in the order of the direction's bits
_MOST_ARROWS = 10


def title_of(branch: Branch) -> str:
    """Returns its name, or else where it forks and how it goes on. No two lines have both alike."""
    arrows = " ".join(_ARROWS[code & 3] for code in branch.codes[:_MOST_ARROWS])
    fork = f"move {branch.fork:,}" if branch.fork else "the start"
    return branch.name or (f"From {fork}: {arrows}" if arrows else f"The same moves, as far as {fork}")


class Row(NamedTuple):
    """A branch, and its place in the tree."""

    branch: Branch
    parent_row: int | None
    depth: int
    is_current: bool


class BranchList(Dialog):
    """The present line and the branches, in the order of their tree."""

    closes_by_its_key = True

    def __init__(self, open_level: OpenLevel, services: Services, look: str) -> None:
        self.look = look
        self._open_level, self._history, self._services = open_level, open_level.history, services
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
        elif chord in ("Delete", "Backspace"):
            self.ask_to_delete(self.cursor.index)
        else:
            self.cursor.key(chord)
            super().key(chord)

    def choose(self, index: int) -> None:
        if (branch_id := self._branch_id(index)) is not None:
            self._open_level.switch_to(branch_id)
        self.close()

    def ask_name(self, index: int) -> None:
        self._services.dialogs.open(
            name_form(self._history, self._branch_id(index), partial(self._list_again, index))
        )

    def can_delete(self, index: int) -> bool:
        """The present line stays, though a bookmark on it can go."""
        return self._branch_id(index) is not None

    def ask_to_delete(self, index: int) -> None:
        branch = self.rows[index].branch

        def delete() -> None:
            self._history.delete_branch(branch.id)
            self._list_again(index)

        if not self.can_delete(index):
            self._services.notices.warn("That is the line that you are on. Switch to another first.")
        else:
            text = f"{excerpt(title_of(branch), 60)} ({counted(branch.length, 'move')}). All else is kept."
            self._services.confirm("Delete this line?", text, ("Delete it", delete))

    def _list_again(self, index: int) -> None:
        self._list()
        self.cursor.count = len(self.rows)
        self.cursor.go_to(index)

    def _branch_id(self, index: int) -> int | None:
        """Returns None for the present line, unless it stands at a bookmark."""
        row = self.rows[index]
        return None if row.is_current and not row.branch.name else row.branch.id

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
        if not (name or old_name):
            raise UserError("type a name")
        history.name_line(name, branch_id)
        then()

    old_name = "" if branch_id is None else history.branches.by_id[branch_id].name
    note = "A bookmark names a line and a place in it, and shows as a flag over the timeline."
    return Form("Bookmark", note, [Field("Name", old_name)], "Keep", accept)
