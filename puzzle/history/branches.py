"""The lines that were tried on a level. Each is stored as its parent, where it forks, and its own moves."""

from collections.abc import Iterable
from typing import NamedTuple

from puzzle.history.packed_moves import PackedMoves, common_length


class Branch(NamedTuple):
    """One line that left the stacks. `codes` holds its packed moves from `fork` on.

    `position` is the move at which to reopen it. A parent always has a lower id than its children.
    """

    id: int
    parent: int | None
    fork: int
    codes: bytes
    position: int
    is_assisted: bool
    name: str
    last_used: int

    @property
    def length(self) -> int:
        return self.fork + len(self.codes)


class Restart(NamedTuple):
    """Where the player stood before a restart. `branch_id` is None while that is on the present line."""

    branch_id: int | None
    position: int


class Branches:
    """A level's branches. Each is kept until the player deletes it."""

    def __init__(self, branches: Iterable[Branch] = ()) -> None:
        self.by_id = {branch.id: branch for branch in sorted(branches)}
        self.restarts: list[Restart] = []
        """Oldest first. Each goes when its branch does."""
        self.undone_restarts: list[Restart] = []
        """The branch that followed each, and the move from which redo returns to it."""

    def line(self, branch_id: int) -> bytes:
        """All of a branch's moves, from the start of the level."""
        parts = []
        end = self.by_id[branch_id].length
        current: int | None = branch_id
        while current is not None:
            branch = self.by_id[current]
            parts.append(branch.codes[: max(0, end - branch.fork)])
            current = branch.parent
            end = min(end, branch.fork)
        return b"".join(reversed(parts))

    def add(self, line: PackedMoves, is_assisted: bool, name: str = "", position: int | None = None) -> int:
        """Keeps a line, and returns the id of the branch that holds it.

        An unnamed line is never held twice.
        """
        shared = self.shared_lengths(line)
        has_position, position = position is not None, len(line) if position is None else position
        now = max((branch.last_used for branch in self.by_id.values()), default=0) + 1
        for branch in self.by_id.values():
            if branch.is_assisted != is_assisted:
                continue
            holds_it = shared[branch.id] == len(line)
            if holds_it and (not name or (name, len(line)) == (branch.name, branch.length)):
                is_moved = has_position and name == branch.name
                self.by_id[branch.id] = branch._replace(
                    last_used=now, position=position if is_moved else branch.position
                )
                return branch.id
            if not branch.name and shared[branch.id] == branch.length:
                grown = bytes(line[branch.fork :])
                self.by_id[branch.id] = branch._replace(
                    codes=grown, position=position, name=name, last_used=now
                )
                return branch.id
        return self._attach(line, shared, position, is_assisted, name, now)

    def adopt(self, line: PackedMoves, is_assisted: bool, name: str, position: int) -> int:
        """Keeps a line from another window or a backup. Unlike `add`, it moves no branch that is here."""
        shared = self.shared_lengths(line)
        holders = [
            b for b in self.by_id.values() if (shared[b.id], b.is_assisted) == (len(line), is_assisted)
        ]
        for branch in holders:
            if not name or (name, position) == (branch.name, branch.position):
                return branch.id
        if any(branch.name == name for branch in holders):
            return self._attach(line, shared, position, is_assisted, name, 0)
        return self.add(line, is_assisted, name, position)

    def add_for_display(self, line: PackedMoves, is_assisted: bool, position: int) -> int:
        """Gives the line a branch of its own unless it has one. It is for a copy that is only shown."""
        shared = self.shared_lengths(line)
        for branch in self.by_id.values():
            is_same = shared[branch.id] == branch.length == len(line)
            fits = not branch.name or branch.position == position
            if is_same and fits and branch.is_assisted == is_assisted:
                self.by_id[branch.id] = branch._replace(position=position)
                return branch.id
        return self._attach(line, shared, position, is_assisted, "", 0)

    def rename(self, branch_id: int, name: str) -> None:
        """Renames a branch and marks it used."""
        now = max(branch.last_used for branch in self.by_id.values()) + 1
        self.by_id[branch_id] = self.by_id[branch_id]._replace(name=name, last_used=now)

    def shared_lengths(self, line: PackedMoves) -> dict[int, int]:
        """For each branch, how many moves it has in common with the line."""
        shared: dict[int, int] = {}
        for branch in self.by_id.values():
            with_parent = 0 if branch.parent is None else shared[branch.parent]
            reaches_fork = with_parent >= branch.fork
            own = common_length(branch.codes, line[branch.fork : branch.length]) if reaches_fork else 0
            shared[branch.id] = branch.fork + own if reaches_fork else with_parent
        return shared

    def _attach(
        self, line: PackedMoves, shared: dict[int, int], position: int, is_assisted: bool, name: str, now: int
    ) -> int:
        parent, fork = _closest(shared)
        new_id = max(self.by_id, default=0) + 1
        self.by_id[new_id] = Branch(
            new_id, parent, fork, bytes(line[fork:]), position, is_assisted, name, now
        )
        return new_id

    def remove(self, branch_id: int) -> None:
        """Removes a branch. Its children take over the moves that they shared with it."""
        orphans = {
            branch.id: self.line(branch.id) for branch in self.by_id.values() if branch.parent == branch_id
        }
        del self.by_id[branch_id]
        self.restarts = [restart for restart in self.restarts if restart.branch_id != branch_id]
        if any(undone.branch_id == branch_id for undone in self.undone_restarts):
            self.undone_restarts = []
        for orphan_id, line in orphans.items():
            elders = Branches(branch for branch in self.by_id.values() if branch.id < orphan_id)
            parent, fork = _closest(elders.shared_lengths(line))
            self.by_id[orphan_id] = self.by_id[orphan_id]._replace(
                parent=parent, fork=fork, codes=line[fork:]
            )


def _closest(shared: dict[int, int]) -> tuple[int | None, int]:
    """The eldest of the branches that share the most, and how much that is."""
    parent = max(shared, key=shared.__getitem__, default=None)
    return (parent, shared[parent]) if parent is not None and shared[parent] else (None, 0)
