"""The lines tried on this level, as a tree."""

from collections import defaultdict
from collections.abc import Callable, Set
from functools import lru_cache, partial
from typing import NamedTuple

from puzzle.app.dialogs.dialog import Dialog
from puzzle.app.dialogs.form import Field, Form
from puzzle.app.input.list_cursor import ListCursor
from puzzle.app.play.level.branch_story import Story
from puzzle.app.play.level.open_level import OpenLevel
from puzzle.app.play.level.preview import Preview
from puzzle.app.preferences import WARNINGS
from puzzle.app.services import Services
from puzzle.engine.errors import UserError
from puzzle.engine.move import Cell
from puzzle.engine.wording import counted, excerpt
from puzzle.history.branches import Branch, Branches
from puzzle.history.history import History
from puzzle.render.palette import Palette
from puzzle.solver.diagnosis import stuck_test

_MOST_STORIES = 32


def story_of(open_level: OpenLevel, services: Services, branches: Branches, branch: Branch) -> Story:
    """Plays a branch through. It is called stuck only for a player who wants warnings."""
    history, warns = open_level.history, services.preferences.is_on(WARNINGS)

    def is_stuck(boxes: Set[Cell]) -> bool:
        return warns and stuck_test(open_level.level, pulls=history.game.is_backward)(boxes)

    return Story(history, branch, branches.line(branch.id), open_level.camera.turn, is_stuck)


class Row(NamedTuple):
    """A branch, and its place in the tree."""

    branch: Branch
    parent_row: int | None
    depth: int
    is_current: bool


class BranchList(Dialog):
    """The present line and the branches, in the order of their tree."""

    closes_by_its_key = True

    def __init__(self, open_level: OpenLevel, services: Services, board_palette: Palette) -> None:
        self.board_palette = board_palette
        self._open_level, self._history, self._services = open_level, open_level.history, services
        self.told = lru_cache(_MOST_STORIES)(self._tell)
        """The story and the preview of a row. Only rows that come into view are played through."""
        self._list()
        self.cursor = ListCursor(
            len(self.rows), next(index for index, row in enumerate(self.rows) if row.is_current)
        )

    def _tell(self, index: int) -> tuple[Story, Preview]:
        open_level = self._open_level
        story = story_of(open_level, self._services, self._branches, self.rows[index].branch)
        now = self._history.game.boxes
        letters = tuple(story.letters(story.game.boxes - now).items())
        return story, Preview.of(story.game, now, open_level.camera.turn, letters)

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

    def click(self, index: int) -> None:
        """Shows a row's preview, or if it is shown already, goes to its line."""
        if index == self.cursor.index:
            self.choose(index)
        else:
            self.cursor.go_to(index)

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
            story, _ = self.told(index)
            text = f"{excerpt(story.title, 60)} ({counted(branch.length, 'move')}). All else is kept."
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
        self.told.cache_clear()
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
