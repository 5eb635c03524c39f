"""The lists of edits and of authors. Each row leads to its place."""

from collections.abc import Callable
from functools import partial
from heapq import merge
from operator import attrgetter

from puzzle.app.dialogs.menu import Choice
from puzzle.app.editor.screen import EditorScreen
from puzzle.editor.applying import applied
from puzzle.editor.authorship import Displaced
from puzzle.editor.delta import SetProperty, level_of
from puzzle.editor.document import PackDraft
from puzzle.editor.undo import Command
from puzzle.engine.wording import excerpt


def open_history(editor: EditorScreen) -> None:
    """Lists the edits. Choosing one's own undoes or redoes to it, and another's shows its level."""
    history = editor.history
    choices: list[Choice] = [("0. The start", partial(editor.seek, 0))]
    position = chosen = 0
    for edit in merge(history.edits, history.others_edits, key=attrgetter("order")):
        text = f"{excerpt(edit.label, 60)}{_place(history.document, edit.level)}"
        action: Callable[[], object]
        if edit.name:
            text, action = f"{excerpt(edit.name, 24)}: {text}", partial(editor.go_to_key, edit.level)
        else:
            position += 1
            who = "You: " if history.others_edits or editor.document.session else ""
            text, action = f"{position}. {who}{text}", partial(editor.seek, position)
            chosen = len(choices) if position == history.position else chosen
        choices.append((text, action))
    for each in history.ledger.authorship.displaced:
        text = f"{excerpt(each.cause, 80)}{_place(history.document, level_of(each.delta))}"
        chosen = len(choices)
        choices.append((text, partial(_offer_back, editor, each)))
    note = "Undo takes back only your own edits." if history.others_edits else ""
    editor.services.ask("History", note, choices, chosen)


def _offer_back(editor: EditorScreen, displaced: Displaced) -> None:
    def forget() -> None:
        editor.history.ledger.authorship.displaced.remove(displaced)

    def bring_back() -> None:
        editor.history.execute(Command("Bring back", lambda document: applied(document, displaced.delta)))
        forget()
        editor.go_to_key(level_of(displaced.delta))

    choices: list[Choice] = [("Bring it back", bring_back), ("Forget it", forget)]
    if text := "\n".join(each.value or "" for each in displaced.delta if isinstance(each, SetProperty)):
        choices.insert(1, ("Copy the text", partial(editor.services.clipboard.set_clipboard_text, text)))
    shown = f"It was '{excerpt(' '.join(text.split()), 300)}'." if text else ""
    editor.services.ask("No longer in the pack", f"{excerpt(displaced.cause, 200)}. {shown}", choices)


def open_authors(editor: EditorScreen) -> None:
    others = editor.document.session.others if editor.document.session else []
    choices: list[Choice] = [
        (f"{each.name} ({each.place_in(editor.history.document)})", partial(editor.go_to_key, each.level))
        for each in others
    ]
    editor.services.ask("Who is here", "", choices)


def _place(document: PackDraft, level: str | None) -> str:
    if level is None:
        return ""
    index = document.indexes.get(level)
    return " (a removed level)" if index is None else f" (level {index + 1:,})"
