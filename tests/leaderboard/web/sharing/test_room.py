from puzzle.editor.delta import Numbered
from puzzle.leaderboard.sharing.messages import Goodbye, Left, PastEdit, Pointer
from tests.leaderboard.web.sharing.harness import LEVEL, retitle, stroke


def test_an_edit_reaches_everyone_once_and_those_who_come_later(shared):
    ann, bob = shared.join("Ann"), shared.join("Bob")
    first = stroke(1, 0, "##")
    edit = ann.make(first)
    assert edit == Numbered(1, first.key, "Ann", "Paint", first.delta) == bob.next(Numbered)
    ann.send(first)
    second = ann.make(retitle("New"))
    assert second.number == 2
    assert bob.next(Numbered) == second
    assert shared.join("Cat").missed == [edit, second]
    assert shared.join("Dan", seen=1).missed == [second]
    snapshot = shared.fetch()
    assert (snapshot.number, snapshot.document.title) == (2, "New")
    assert snapshot.document.levels[0].rows[0].rstrip() == " ##"
    assert snapshot.recent == [PastEdit("Ann", "Paint", LEVEL), PastEdit("Ann", "Title", None)]


def test_a_newcomer_sees_who_is_there_and_who_leaves(shared):
    ann = shared.join("Ann")
    ann.send(Pointer(LEVEL, (1, 2), "f" * 16, "Someone else"))
    ann.make(stroke())
    bob = shared.join("Bob")
    assert bob.hear() == Pointer(LEVEL, (1, 2), ann.author, "Ann")
    ann.socket.close()
    assert bob.hear() == Left(ann.author)


def test_ending_dismisses_everyone(shared):
    ann = shared.join()
    shared.end()
    assert ann.hear() == shared.connect().hear() == Goodbye("the sharer has ended the sharing", True)
