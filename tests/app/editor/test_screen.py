from puzzle import read_pack
from tests.app.harness import tap
from tests.boards import CORRIDOR


def test_typing_triggers_no_shortcut_and_is_one_undo_step(editing):
    tap(editing, "F2")
    editing.services.clipboard.text = "cafe\u0301\n"
    for letter in "Tom ":
        tap(editing, letter.upper())
        editing.typed_into(letter)
    tap(editing, "Ctrl+V", "Tab", "Tab", "Tab")
    editing.typed_into("one")
    tap(editing, "Enter")
    editing.typed_into("two")
    tap(editing, "Ctrl+S")
    entry = read_pack(editing.screen.document.file.path).entries[0]
    assert (entry.title, entry.notes, entry.level) == ("Tom caf\xe9", "one\ntwo", CORRIDOR)
    assert len(editing.screen.history.edits) == 2
