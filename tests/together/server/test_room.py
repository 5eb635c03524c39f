from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec.structs import replace

from puzzle.editor.delta import Numbered, Proposal, SetProperty
from puzzle.editor.document import new_key
from puzzle.together import limits
from puzzle.together.messages import Goodbye, Left, PastEdit, Pointer
from tests.together.server.harness import LEVEL, retitle, stroke


def test_an_edit_reaches_everyone_once_and_those_who_come_later(shared):
    ann, bob = shared.join("Ann"), shared.join("Bob")
    first = stroke(1, 0, "##")
    edit = ann.make(first)
    assert edit == Numbered(1, first.key, "Ann", "Paint", first.delta, "", edit.time) == bob.next(Numbered)
    ann.send(first, replace(retitle("Same key"), key=first.key))
    second = ann.make(retitle("New"))
    assert second.number == 2
    assert bob.next(Numbered) == second
    assert shared.join("Cat").missed == [edit, second]
    assert shared.join("Dan", seen=1).missed == [second]
    snapshot = shared.fetch()
    assert (snapshot.number, snapshot.document.title) == (2, "New")
    assert snapshot.document.levels[0].rows[0].rstrip() == " ##"
    assert snapshot.recent == [PastEdit("Ann", "Paint", LEVEL), PastEdit("Ann", "Title", None)]


@pytest.mark.slow
def test_authors_on_two_servers_get_one_order_that_keeps_each_ones_own(shared, start):
    urls = [shared.link.server, start().url] * 2
    editors = [shared.join(str(index), url=url) for index, url in enumerate(urls)]
    sent = [[stroke(x, y) for x in range(15)] for y in range(4)]

    def work(editor, proposals):
        editor.send(*proposals, *proposals)
        return [editor.next(Numbered) for _ in range(60)]

    with ThreadPoolExecutor(4) as pool:
        first, *others = pool.map(work, editors, sent)
    assert others == [first] * 3
    assert [edit.number for edit in first] == list(range(1, 61))
    for index, proposals in enumerate(sent):
        assert [edit.key for edit in first if edit.name == str(index)] == [each.key for each in proposals]
    assert shared.fetch().document.levels[0].rows[:4] == ("#" * 15,) * 4


def test_an_undo_leaves_alone_what_another_changed_unseen(shared, monkeypatch):
    ann, bob = shared.join("Same name"), shared.join("Same name")
    ann.make(stroke(0, 0, "##"))
    ann.make(stroke(0, 0, "."))
    bob.make(stroke(1, 0, "$"))
    assert ann.make(stroke(0, 0, "  ", seen=1)).delta == stroke(0, 0, " ").delta
    monkeypatch.setattr(limits, "UNSEEN_BYTES", 10)
    assert ann.make(stroke(seen=1)).problem == "others changed too much while it was on its way"


def test_the_size_is_counted_across_edits_and_reopening(shared, monkeypatch):
    def note(level, length):
        return Proposal(new_key(), "Notes", (SetProperty(level, "notes", "x" * length),))

    monkeypatch.setattr(limits, "PACK_BYTES", 1 << 20)
    ann = shared.join()
    assert ann.make(note(None, 600_000)).problem == ""
    ann.socket.close()
    bob = shared.join(seen=1)
    refused = bob.make(note(LEVEL, 600_000))
    assert (refused.number, refused.delta) == (2, ())
    assert refused.problem == "a shared pack may be 1 MiB at most, counting removed levels"
    bob.make(note(None, 0))
    assert bob.make(note(LEVEL, 600_000)).problem == ""
    assert len(shared.fetch().recent) == 3


def test_a_pack_whose_history_is_full_can_still_be_read(shared, monkeypatch):
    monkeypatch.setattr(limits, "HISTORY_BYTES", 1)
    ann = shared.join()
    ann.make(retitle("Kept"))
    ann.send(retitle("Refused"))
    goodbye = ann.hear()
    assert goodbye.is_final
    assert goodbye.cause.endswith("save a copy, and share that")
    assert shared.fetch().document.title == "Kept"


def test_a_newcomer_sees_who_is_there_and_who_leaves(shared):
    ann = shared.join("Ann\x1b")
    ann.send(Pointer(LEVEL, (1, 2), "f" * 16, "Someone else"))
    ann.make(stroke())
    bob = shared.join("Bob", seen=1)
    assert bob.hear() == Pointer(LEVEL, (1, 2), ann.author, "Ann\ufffd")
    ann.socket.close()
    assert bob.hear() == Left(ann.author)


def test_a_full_pack_turns_away_a_newcomer_but_not_an_author_who_returns(shared, monkeypatch):
    monkeypatch.setattr(limits, "AUTHORS", 2)
    ann, bob = shared.join("Ann"), shared.join("Bob")
    assert shared.greet("Cat").hear() == Goodbye("the pack has 2 authors already, which is the limit", False)
    ann_again = shared.join("Ann", author=ann.author)
    assert ann.hear() == Goodbye("the same author has connected again", False)
    assert ann_again.make(stroke()) == bob.hear()
