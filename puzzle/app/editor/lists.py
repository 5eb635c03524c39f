"""The lists of edits and of authors. Each row leads to its place."""

from collections.abc import Callable
from functools import partial
from heapq import merge
from operator import attrgetter

from puzzle.app.dialogs.menu import Choice
from puzzle.app.editor.screen import EditorScreen
from puzzle.editor.document import PackDraft
from puzzle.editor.undo import Edit
from puzzle.engine.wording import excerpt


def open_history(editor: EditorScreen) -> None:
    """Lists the edits. Choosing one's own undoes or redoes to it, and another's shows its level."""
    history = editor.history
    choices: list[Choice] = [("0. The start", partial(editor.seek, 0))]
    position = chosen = 0
    for edit in merge(history.edits, history.others_edits, key=attrgetter("order")):
        text = f"{excerpt(edit.label, 60)}{_place(history.document, edit)}"
        action: Callable[[], object]
        if edit.name:
            text, action = f"{excerpt(edit.name, 24)}: {text}", partial(editor.go_to_key, edit.level)
        else:
            position += 1
            who = "You: " if history.others_edits or editor.document.session else ""
            text, action = f"{position}. {who}{text}", partial(editor.seek, position)
            chosen = len(choices) if position == history.position else chosen
        choices.append((text, action))
    note = "Undo takes back only your own edits." if history.others_edits else ""
    editor.services.ask("History", note, choices, chosen)


def open_authors(editor: EditorScreen) -> None:
    others = editor.document.session.others if editor.document.session else []
    choices: list[Choice] = [
        (f"{each.name} ({each.place_in(editor.history.document)})", partial(editor.go_to_key, each.level))
        for each in others
    ]
    editor.services.ask("Who is here", "", choices)


def _place(document: PackDraft, edit: Edit) -> str:
    if edit.level is None:
        return ""
    index = document.indexes.get(edit.level)
    return " (a removed level)" if index is None else f" (level {index + 1:,})"
