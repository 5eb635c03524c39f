"""What the list of levels can be asked: to select, add, remove, move and find them."""

from bisect import bisect_left
from dataclasses import replace

from puzzle.app.editor.go_to_level import GoToLevel
from puzzle.app.editor.screen import EditorScreen
from puzzle.editor import commands
from puzzle.editor.document import LevelDraft, OneLineText
from puzzle.engine.wording import counted


def selected_or_open(editor: EditorScreen) -> list[int]:
    return editor.selected_indexes or [editor.index]


def click(editor: EditorScreen, index: int, is_ctrl_down: bool, is_shift_down: bool) -> None:
    """Opens a level. With Shift it selects up to there, and with Ctrl it selects or drops that one."""
    if is_shift_down:
        select_to(editor, index)
    elif is_ctrl_down:
        if not (editor.selected_indexes or editor.shows_pack or index == editor.index):
            toggle(editor)
        editor.go_to(index)
        toggle(editor)
    else:
        editor.level_selection.clear()
        editor.go_to(index)
    editor.notices.clear()


def select_to(editor: EditorScreen, index: int) -> None:
    editor.level_selection.extend(editor.history.document, editor.index, index)
    editor.go_to(index)


def toggle(editor: EditorScreen) -> None:
    editor.mouse.cancel()
    editor.level_selection.toggle(editor.draft.key)


def select_all(editor: EditorScreen) -> None:
    editor.mouse.cancel()
    editor.level_selection.select_all(editor.history.document)


def add(editor: EditorScreen, draft: LevelDraft) -> None:
    index = editor.index + 1
    editor.execute(commands.add_level(index, draft))
    editor.level_selection.clear()
    editor.go_to(index)


def duplicate(editor: EditorScreen) -> None:
    title = f"{editor.draft.title} (copy)" if editor.draft.title else ""
    add(editor, replace(editor.draft, title=OneLineText(title)))


def remove(editor: EditorScreen) -> None:
    """Removes the selected levels, or else the open one."""
    indexes = selected_or_open(editor)
    to_open = editor.index - bisect_left(indexes, editor.index)
    editor.history.execute(commands.remove_level(*indexes))
    editor.level_selection.clear()
    editor.go_to(to_open)
    editor.notices.say(f"Removed {counted(len(indexes), 'level')}.")


def move_to(editor: EditorScreen, to: int) -> None:
    editor.execute(commands.move_level(editor.index, to))
    editor.go_to(to)


def ask_where_to_go(editor: EditorScreen) -> None:
    editor.services.dialogs.open(GoToLevel(lambda: editor.history.document, editor.go_to, editor.draft.key))
