"""Turning a level's solutions when its board is rotated or mirrored."""

from dataclasses import replace

from puzzle.editor import painting
from puzzle.editor.document import LevelDraft
from puzzle.editor.painting import Rows
from puzzle.engine.turning import mirrored, rotated

_LETTERS = "lurdLURD"
_ROTATE, _MIRROR = str.maketrans(_LETTERS, "urdlURDL"), str.maketrans(_LETTERS, "ruldRULD")


def with_solutions_turned(before: LevelDraft, after: LevelDraft) -> LevelDraft:
    """Returns `after`, with its moves turned to match if its board is `before` turned or mirrored."""
    if not after.attachments:
        return after
    rows = _cropped(before)
    wanted = _cropped(after)
    letters = _LETTERS
    for _ in range(4):
        for view, spelling in ((rows, letters), (mirrored(rows), letters.translate(_MIRROR))):
            if view == wanted:
                table = str.maketrans(_LETTERS, spelling)
                turned = (replace(each, text=each.text.translate(table)) for each in after.attachments)
                return replace(after, attachments=tuple(turned))
        rows, letters = rotated(rows), letters.translate(_ROTATE)
    return after


def _cropped(draft: LevelDraft) -> Rows:
    return painting.rows_in(painting.without_floor(draft), painting.content_bounds(draft) or (0, 0, 1, 1))
