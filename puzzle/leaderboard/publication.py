"""Checking a pack that someone wants to publish. The whole pack gets the budget of one long submission."""

from collections.abc import Sequence
from typing import NamedTuple

from puzzle.engine import run_length
from puzzle.engine.errors import LimitError, PuzzleError
from puzzle.engine.level import Level
from puzzle.engine.limits import (
    MAX_PUBLISHED_CELLS,
    MAX_PUBLISHED_LEVELS,
    MAX_SEARCHED_CELLS,
    MAX_SUBMITTED_MOVES,
    ReplayLimits,
)
from puzzle.engine.solutions.replay import verify_within
from puzzle.engine.solutions.score import Score
from puzzle.leaderboard.verifier import SUBMISSION, Verified, read_board
from puzzle.protocol import names
from puzzle.protocol.errors import RefusedError
from puzzle.protocol.shapes import NewPack, NewPackLevel
from puzzle.verifying.spoilers import without_moves


class CheckedLevel(NamedTuple):
    """A level whose texts are fit to show, and whose solution has been replayed."""

    title: str
    author: str
    tip: str
    proof: Verified
    number: int


class CheckedPack(NamedTuple):
    """A pack that may be stored."""

    key: str
    title: str
    author: str
    description: str
    levels: list[CheckedLevel]
    source: str
    replace: bool
    leave_behind: bool


def check_pack(sent: NewPack) -> CheckedPack:
    """Cleans every text and replays every solution. Raises `RefusedError`, which names a faulty level."""
    if not 0 < (count := len(sent.levels)) <= MAX_PUBLISHED_LEVELS:
        message = f"a pack needs from 1 to {MAX_PUBLISHED_LEVELS} levels, not {count:,}"
        raise RefusedError(422, "limit", message)
    key = names.clean_key(sent.name)
    heading = (
        names.clean_optional(sent.title, "title", names.LONGEST_TITLE) or " ".join(key.split()),
        names.clean_optional(sent.author, "author", names.LONGEST_TITLE),
        names.clean_description(sent.description),
    )
    checked, levels = _check_levels(sent.levels)
    title, author, description = (without_moves(text, levels) for text in heading)
    return CheckedPack(
        key, title, author, description, checked, sent.source or "", sent.replace, sent.leave_behind
    )


def check_level(sent: NewPackLevel) -> CheckedLevel:
    """Does the same for a level that is published alone. Raises `PuzzleError` if it is not proved."""
    return _fit_to_show(sent, verify_within(read_board("\n".join(sent.board)), sent.solution, SUBMISSION))


def _check_levels(levels: Sequence[NewPackLevel]) -> tuple[list[CheckedLevel], list[Level]]:
    checked, boards = [], []
    cells = moves = groups = 0
    budget = ReplayLimits(MAX_SUBMITTED_MOVES, MAX_SEARCHED_CELLS // len(levels))
    for place, sent in enumerate(levels, 1):
        number, board = sent.number or place, "\n".join(sent.board)
        try:
            level = read_board(board)
            cells += max(level.width * level.height, _cells_written(board))
            if cells > MAX_PUBLISHED_CELLS:
                raise LimitError(f"the boards pass the limit of {MAX_PUBLISHED_CELLS:,} cells in all")
            # Groups can nest, so they could take longer to read than their moves take to play.
            groups += sent.solution.count("(")
            if groups > MAX_SUBMITTED_MOVES:
                raise LimitError(f"the solutions pass the limit of {MAX_SUBMITTED_MOVES:,} groups in all")
            score = verify_within(level, sent.solution, budget)
            moves += score.moves + score.extra_moves
            if moves > MAX_SUBMITTED_MOVES:
                raise LimitError(f"the solutions pass the limit of {MAX_SUBMITTED_MOVES:,} moves in all")
            checked.append(_fit_to_show(sent, score, number, str(place)))
            boards.append(level)
        except (PuzzleError, RefusedError) as error:
            raise RefusedError(422, error.code, f"level {number}: {error}", move=error.move) from None
    return checked, boards


def _fit_to_show(sent: NewPackLevel, score: Score, number: int = 1, usual_title: str = "") -> CheckedLevel:
    texts = (
        names.clean_optional(sent.title, "title", names.LONGEST_TITLE) or usual_title,
        names.clean_optional(sent.author, "author", names.LONGEST_TITLE),
        names.clean_optional(sent.tip, "tip", names.LONGEST_TIP),
    )
    title, author, tip = (without_moves(text, [score.level]) for text in texts)
    return CheckedLevel(title, author, tip, Verified.of(score), number)


def _cells_written(board: str) -> int:
    """Returns the size of a board before its margins are cropped, since those take time to read too."""
    return max(len(board), run_length.expanded_length(board, MAX_PUBLISHED_CELLS)) - board.count("\n")
