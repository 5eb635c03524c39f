"""All that is wrong with a draft and its solutions. Cells are counted as the draft counts them."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from puzzle.editor import painting
from puzzle.editor.document import Attachment, LevelDraft
from puzzle.engine.errors import LevelError, PuzzleError
from puzzle.engine.level import Level
from puzzle.engine.move import Cell, Move
from puzzle.engine.solutions.replay import Replay, verify
from puzzle.engine.solutions.score import Score
from puzzle.engine.symbols import BOXES, GOAL, TILES
from puzzle.engine.wording import counted

_PIECES = BOXES + GOAL + TILES
_MOST_MARKS = 100
_QUICK_CELLS = 1600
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


def wins(draft: LevelDraft) -> list[Score]:
    """Returns the attachments that win a playable draft."""
    level, scores = Level(draft.rows), []
    for attachment in draft.attachments:
        with suppress(PuzzleError):
            scores.append(verify(level, attachment.text))
    return scores


def cells_played(draft: LevelDraft) -> set[Cell]:
    """Returns the cells that its legal solutions and saved games move on, as its `Level` counts them."""
    level = Level(draft.rows)
    moves: set[Move] = set()
    for attachment in draft.attachments:
        with suppress(PuzzleError):
            moves.update(Replay(level, attachment.text).game.redo_stack)
    return {cell for x, y, dx, dy in moves for cell in ((x, y), (x + dx, y + dy))}


@lru_cache(maxsize=64)
def preview(draft: LevelDraft) -> painting.Rows:
    rows_in = painting.copy_rows if draft.width * draft.height <= _QUICK_CELLS else painting.rows_in
    return rows_in(draft, painting.content_or_canvas_bounds(draft))


def origin(draft: LevelDraft) -> Cell:
    """Returns the cell that its `Level` counts from: the corner of all that is not floor."""
    return painting.content_or_canvas_bounds(painting.without_floor(draft))[:2]


def on_draft(draft: LevelDraft, cells: Iterable[Cell]) -> tuple[Cell, ...]:
    """Converts the first few of a `Level`'s cells to the draft's."""
    left, top = origin(draft)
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
