"""Rotating and mirroring a level, with its solutions.

A draft's `turn` says how it has been turned: 0 to 3 quarters clockwise, or 4 to 7 for the same after
mirroring. Deltas speak of the level unturned, so an edit lands where it was meant however others turn it.
"""

from dataclasses import replace

from puzzle.editor import painting
from puzzle.editor.document import Attachment, LevelDraft
from puzzle.editor.painting import Rows
from puzzle.engine.turning import mirrored, rotated

TURNS = range(8)
_MIRRORED = 4
_LETTERS = "lurdLURD"


def rotated_level(draft: LevelDraft) -> LevelDraft:
    quarters = draft.turn % 4
    return turned(draft, draft.turn - quarters + (quarters + 1) % 4)


def mirrored_level(draft: LevelDraft) -> LevelDraft:
    quarters = draft.turn % 4
    return turned(draft, (draft.turn - quarters) ^ _MIRRORED | -quarters % 4)


def turned(draft: LevelDraft, turn: int) -> LevelDraft:
    """Returns the draft with this turn in place of its own. Cells turn about 0,0."""
    if turn == draft.turn:
        return draft
    rows, left, top = draft.rows, draft.left, draft.top
    for is_mirroring in _steps(draft.turn, turn):
        if is_mirroring:
            rows, left = mirrored(rows), 1 - left - len(rows[0])
        else:
            rows, left, top = rotated(rows), 1 - top - len(rows), left
    attachments = tuple(turned_moves(each, draft.turn, turn) for each in draft.attachments)
    return replace(draft, rows=rows, left=left, top=top, attachments=attachments, turn=turn)


def turned_moves(attachment: Attachment, start: int, end: int) -> Attachment:
    letters = _LETTERS
    for is_mirroring in _steps(start, end):
        letters = letters.translate(str.maketrans(_LETTERS, "ruldRULD" if is_mirroring else "urdlURDL"))
    return replace(attachment, text=attachment.text.translate(str.maketrans(_LETTERS, letters)))


def with_solutions_turned(before: LevelDraft, after: LevelDraft) -> LevelDraft:
    """Returns `after`, with its moves turned to match if its board is `before` turned or mirrored."""
    if not after.attachments:
        return after
    board, wanted = LevelDraft(rows=_cropped(before)), _cropped(after)
    turn = next((turn for turn in TURNS if turned(board, turn).rows == wanted), 0)
    return replace(after, attachments=tuple(turned_moves(each, 0, turn) for each in after.attachments))


def _steps(start: int, end: int) -> list[bool]:
    """Returns the way from one turn to another: True to mirror, and False for a quarter clockwise."""
    if start // _MIRRORED == end // _MIRRORED:
        return [False] * ((end - start) % 4)
    return [True] + [False] * ((end + start) % 4)


def _cropped(draft: LevelDraft) -> Rows:
    return painting.rows_in(painting.without_floor(draft), painting.content_bounds(draft) or (0, 0, 1, 1))
