"""All that is wrong with a draft and its solutions. Cells are counted as the draft counts them."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from puzzle.editor import painting
from puzzle.editor.document import Attachment, LevelDraft
from puzzle.engine.errors import LevelError, PuzzleError
from puzzle.engine.level import Level
from puzzle.engine.move import Cell
from puzzle.engine.solutions.replay import Replay, verify
from puzzle.engine.symbols import BOXES, GOAL, TILES
from puzzle.engine.wording import counted

_PIECES = BOXES + GOAL + TILES
_MOST_MARKS = 100
_QUICK_CELLS, _QUICK_MOVES = 1600, 5000
_BRIEFS = {"extra_moves": "Goes on after the win", "filled_walks": "Leaves out walks"}


class Finding(NamedTuple):
    """One result of a check, with the cells to mark. `brief` is for where `text` is too long."""

    text: str
    is_problem: bool = True
    cells: tuple[Cell, ...] = ()
    brief: str = ""


class Inspection(NamedTuple):
    """The findings on a board and on each attachment. `enclosed` is the draft with its floor filled in."""

    is_playable: bool
    findings: list[Finding]
    attachments: list[Finding]
    enclosed: LevelDraft


def inspect(draft: LevelDraft) -> Inspection:
    enclosed = painting.with_enclosed_floor(draft)
    unchecked = Finding("not checked", is_problem=False)
    try:
        level = Level(draft.rows)
    except PuzzleError as error:
        problems = error.details if isinstance(error, LevelError) else []
        findings = [Finding(each.summary, cells=on_draft(draft, each.cells)) for each in problems]
        return Inspection(
            False, findings or [Finding(str(error))], [unchecked] * len(draft.attachments), enclosed
        )
    pieces = [(x, y) for y, row in enumerate(level.rows) for x, symbol in enumerate(row) if symbol in _PIECES]
    findings = [Finding(each.summary, False, on_draft(draft, each.cells)) for each in level.warnings]
    if scenery := [cell for cell in pieces if cell not in level.floor]:
        text = f"walled off, so only scenery: {counted(len(scenery), 'piece')}"
        findings.append(Finding(text, False, on_draft(draft, scenery)))
    return Inspection(True, findings, [_replayed(draft, level, each) for each in draft.attachments], enclosed)


@lru_cache(maxsize=64)
def summary(draft: LevelDraft) -> Finding:
    """Returns a few words for the list of levels. A large level is not checked, to fit in a frame."""
    solutions = [each for each in draft.attachments if each.is_solution]
    if (
        draft.width * draft.height <= _QUICK_CELLS
        and sum(len(each.text) for each in solutions) <= _QUICK_MOVES
    ):
        try:
            level = Level(draft.rows)
        except PuzzleError:
            return Finding("Not playable")
        if any(_replayed(draft, level, each).is_problem for each in solutions):
            return Finding("A solution fails")
    return Finding(counted(len(solutions), "solution") if solutions else "Not proved", is_problem=False)


@lru_cache(maxsize=64)
def preview(draft: LevelDraft) -> painting.Rows:
    rows_in = painting.copy_rows if draft.width * draft.height <= _QUICK_CELLS else painting.rows_in
    return rows_in(draft, painting.content_or_canvas_bounds(draft))


def on_draft(draft: LevelDraft, cells: Iterable[Cell]) -> tuple[Cell, ...]:
    """Converts a `Level`'s cells, which count from the corner of all that is not floor, to the draft's."""
    left, top, _, _ = painting.content_or_canvas_bounds(painting.without_floor(draft))
    return tuple((x + left, y + top) for x, y in list(cells)[:_MOST_MARKS])


def _replayed(draft: LevelDraft, level: Level, attachment: Attachment) -> Finding:
    try:
        if attachment.is_solution:
            score = verify(level, attachment.text)
            score.check_exact()
            return Finding(score.counts, is_problem=False)
        return Finding(counted(len(Replay(level, attachment.text).game.redo_stack), "move"), is_problem=False)
    except PuzzleError as error:
        cell = error.cell or (error.game.player if error.game else None)
        brief = f"Fails at move {error.move}" if error.move else _BRIEFS.get(error.code, "No longer wins")
        return Finding(str(error), cells=on_draft(draft, [cell] if cell else []), brief=brief)
