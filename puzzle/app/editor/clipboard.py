"""Boards and their parts on the clipboard, as text that other programs can read and write."""

import re

from puzzle.app.services import Services
from puzzle.editor import painting
from puzzle.editor.conversion import draft_of
from puzzle.editor.document import LevelDraft
from puzzle.editor.painting import Bounds, Rows
from puzzle.engine import symbols
from puzzle.engine.errors import PuzzleError
from puzzle.engine.limits import MAX_SIDE
from puzzle.engine.symbols import any_of
from puzzle.formats.reading import parse_pack

_PLAIN_ROWS = re.compile(any_of(f"{symbols.ALL}{symbols.PAINTED_FLOOR}\n") + "*")


def copy(services: Services, draft: LevelDraft, selection: Bounds | None) -> None:
    """Copies the selection, or with none the whole board."""
    area = selection or painting.content_bounds(draft)
    if area:
        services.clipboard.set_clipboard_text(
            "\n".join(row.rstrip() for row in painting.copy_rows(draft, area))
        )
        services.notices.say("Copied the selection." if selection else "Copied the board.")


def paste(services: Services) -> Rows:
    text = services.clipboard.get_clipboard_text().replace("\r\n", "\n")
    if _PLAIN_ROWS.fullmatch(text):
        rows = text.split("\n")
        width = max(map(len, rows))
        if max(width, len(rows)) > 2 * MAX_SIDE:
            raise PuzzleError("what is on the clipboard is larger than any board")
        draft = LevelDraft(rows=tuple(row.ljust(width) for row in rows))
    else:
        try:
            draft = draft_of(parse_pack(text.encode(errors="replace")).entries[0])
        except PuzzleError:
            draft = LevelDraft()
    if not (area := painting.content_bounds(draft)):
        raise PuzzleError("there is no board on the clipboard")
    return painting.copy_rows(draft, area)
