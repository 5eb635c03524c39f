"""Cells, levels and moves on the clipboard, as text that other programs can read and write."""

import re
from dataclasses import replace
from functools import partial
from itertools import islice

from puzzle.app.editor import level_list
from puzzle.app.editor.screen import EditorScreen
from puzzle.editor import commands, painting
from puzzle.editor.conversion import document_of, pack_of
from puzzle.editor.document import LevelDraft, OneLineText, PackDraft
from puzzle.engine import symbols
from puzzle.engine.errors import LevelError, NotationError, PuzzleError
from puzzle.engine.labels_and_markup import bare_moves
from puzzle.engine.level import Level
from puzzle.engine.limits import MAX_SIDE
from puzzle.engine.solutions.replay import verify
from puzzle.engine.symbols import any_of
from puzzle.engine.wording import counted
from puzzle.formats.files import check_size
from puzzle.formats.pack import Pack
from puzzle.formats.reading import parse_pack
from puzzle.formats.text.writer import write_text_pack
from puzzle.protocol.links import read_shared_link

_PLAIN_ROWS = re.compile(any_of(f"{symbols.ALL}{symbols.PAINTED_FLOOR}\n") + "*")
_UNTITLED_PACK = OneLineText("Untitled pack")


def copy(editor: EditorScreen) -> None:
    """Copies the selected cells, or else the selected levels, or else the open level."""
    if area := editor.mouse.selection:
        text = "\n".join(row.rstrip() for row in painting.copy_rows(editor.draft, area))
        what = "the selection"
    else:
        drafts = [editor.history.document.levels[index] for index in level_list.selected_or_open(editor)]
        text, what = _as_sok(editor.history.document, drafts), counted(len(drafts), "level")
    editor.services.clipboard.set_clipboard_text(text)
    editor.notices.say(f"Copied {what}.")


def cut(editor: EditorScreen) -> None:
    copy(editor)
    if editor.mouse.selection:
        clear(editor)
    else:
        count = len(level_list.selected_or_open(editor))
        level_list.remove(editor)
        editor.notices.say(f"Cut {counted(count, 'level')}.")


def clear(editor: EditorScreen) -> None:
    """Empties the selected cells, or else removes the selected levels."""
    if editor.mouse.selection:
        editor.execute(commands.clear(editor.index, editor.mouse.selection))
    elif editor.selected_indexes:
        level_list.remove(editor)


def paste(editor: EditorScreen) -> None:
    """Floats cells or one bare board, adds whole levels, attaches moves, or offers to join by a link."""
    with editor.notices.showing_errors("Cannot paste"):
        text = editor.services.clipboard.get_clipboard_text().replace("\r\n", "\n")
        if not text.strip():
            raise PuzzleError("there is no text on the clipboard")
        check_size(len(text))
        if read_shared_link(text):
            editor.sharing.ask_to_join(text.strip())
            return
        editor.services.wait_for("Pasting", partial(_read, text), partial(_use, editor, text))


def _read(text: str) -> PackDraft | LevelDraft | None:
    """Returns the text as whole levels, or as cells, or None if it has no board."""
    try:
        pack = parse_pack(text.encode(errors="replace"))
    except LevelError:
        pack = Pack()
    # Copied cells may have empty rows between them, but they never hold two playable boards.
    playable = (entry for entry in pack.entries if entry.level)
    if _PLAIN_ROWS.fullmatch(text) and len(list(islice(playable, 2))) < 2:
        return _draft_of_rows(text.split("\n"))
    if not pack.entries:
        return None
    document = document_of(pack)
    return document.levels[0] if _is_one_bare_board(document) else document


def _use(editor: EditorScreen, text: str, pasted: PackDraft | LevelDraft | None) -> None:
    if isinstance(pasted, LevelDraft):
        _float(editor, pasted)
    elif pasted:
        _add_levels(editor, pasted)
    elif symbols.WALL in bare_moves(text):
        raise PuzzleError("there is no board on the clipboard")
    else:
        _attach(editor, text)


def _as_sok(source: PackDraft, drafts: list[LevelDraft]) -> str:
    """Returns a pack of these levels. Its title tells even one untitled level from a bare board."""
    levels = tuple(replace(draft, author=draft.author or source.author or None) for draft in drafts)
    return write_text_pack(pack_of(PackDraft(source.title or _UNTITLED_PACK, levels=levels))).decode()


def _is_one_bare_board(document: PackDraft) -> bool:
    level = document.levels[0]
    extras = level.title, level.author, level.tip, level.notes, level.attachments
    return len(document.levels) == 1 and not any((document.title, document.author, *extras))


def _draft_of_rows(rows: list[str]) -> LevelDraft:
    width = max(map(len, rows))
    if max(width, len(rows)) > 2 * MAX_SIDE:
        raise PuzzleError("what is on the clipboard is larger than any board")
    return LevelDraft(rows=tuple(row.ljust(width) for row in rows))


def _float(editor: EditorScreen, draft: LevelDraft) -> None:
    if not (area := painting.content_bounds(draft)):
        raise PuzzleError("there is no board on the clipboard")
    editor.mouse.carry(painting.copy_rows(draft, area))
    editor.notices.say("Click to put it down. F rotates it, and Esc lets go.")


def _add_levels(editor: EditorScreen, pasted: PackDraft) -> None:
    """Adds the levels after the open one, or in its place if it is new and empty."""
    drafts = []
    for number, draft in enumerate(pasted.levels, 1):
        if max(draft.width, draft.height) > MAX_SIDE:
            raise PuzzleError(f"its level {number} is more than {MAX_SIDE} cells wide or high")
        author = draft.author or pasted.author
        is_inherited = author in ("", editor.history.document.author)
        drafts.append(replace(draft, author=None if is_inherited else author))
    is_empty = editor.draft == LevelDraft()
    index = editor.index if is_empty else 0 if editor.shows_pack else editor.index + 1
    editor.mouse.cancel()
    editor.history.execute(commands.paste_levels(index, drafts, replaces=is_empty))
    editor.level_selection.clear()
    editor.go_to(index)
    editor.notices.say(f"Pasted {counted(len(drafts), 'level')}.")


def _attach(editor: EditorScreen, text: str) -> None:
    with editor.notices.showing_errors("The moves are not attached"):
        try:
            score, before = verify(Level(editor.draft.rows), text), editor.draft
        except NotationError as error:
            editor.notices.warn(f"The clipboard holds neither a board nor moves: {error}")
            return
        editor.history.execute(commands.attach(editor.index, score))
        if editor.draft == before:
            editor.notices.say("This solution is attached already.")
        else:
            extra = (
                f" Left out: {counted(score.extra_moves, 'move')} after the win." if score.extra_moves else ""
            )
            editor.notices.say(f"Attached a solution of {score.counts}.{extra}")
