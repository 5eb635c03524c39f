"""Where the branches meet the present line."""

from typing import NamedTuple

from puzzle.history.branches import Branch
from puzzle.history.history import History


class Mark(NamedTuple):
    """A move of the present line at which a branch forks off, or else at which it is a bookmark."""

    position: int
    branch: Branch
    is_fork: bool


def marks_of(history: History) -> list[Mark]:
    """Returns the marks, with that of the latest used branch last."""
    shared, marks = history.branches.shared_lengths(history.packed_moves), []
    for branch in sorted(history.branches.by_id.values(), key=lambda branch: branch.last_used):
        common = shared[branch.id]
        if branch.is_assisted != history.is_assisted:
            marks.append(Mark(min(common, branch.position), branch, is_fork=True))
            continue
        if branch.name and branch.position <= common:
            marks.append(Mark(branch.position, branch, is_fork=False))
        if common < branch.length:
            marks.append(Mark(common, branch, is_fork=True))
    return marks
