"""Editing together through servers in processes of their own."""

from contextlib import closing, suppress

import pytest
from websockets.exceptions import ConnectionClosed

from puzzle.editor.delta import Numbered
from puzzle.editor.document import new_key
from puzzle.editor.undo import EditHistory
from puzzle.together import limits
from puzzle.together.client.live_connection import LiveConnection
from puzzle.together.client.participant import Connected, Dropped, Participant
from puzzle.together.messages import Goodbye, Left, Pointer
from tests.processes import eventually
from tests.together.server.harness import LEVEL, Shared, on_sqlite, retitle, stroke

pytestmark = pytest.mark.slow


def test_acknowledged_edits_survive_a_killed_server_and_the_rest_can_be_sent_again(
    serve_process, database_url
):
    first = serve_process("--database", database_url)
    proposals = [stroke(x) for x in range(200)]
    with Shared(first.url) as shared:
        ann = shared.join()
        ann.send(*proposals)
        acknowledged = [ann.next(Numbered) for _ in range(50)]
        first.process.kill()
        with suppress(ConnectionClosed):
            while True:
                acknowledged.append(ann.next(Numbered))
        url = serve_process("--database", database_url).url
        assert shared.join("Bob", url=url).missed[: len(acknowledged)] == acknowledged
        ann = shared.join(url=url, author=ann.author, seen=len(acknowledged))
        ann.send(*proposals)
        assert ann.make(retitle("Done")).number == 201
        assert shared.fetch(url).document.levels[0].rows[0] == "#" * 200


@pytest.mark.parametrize("new_database", ["postgres"], indirect=True)
def test_authors_on_two_processes_work_together(serve_process, database_url):
    here, there = (serve_process("--database", database_url).url for _ in range(2))
    with Shared(here) as shared:
        ann = shared.join("Ann")
        ann.send(Pointer(LEVEL, (1, 2)))
        first = ann.make(stroke())
        bob = shared.join("Bob", url=there)
        assert bob.missed == [first]
        assert bob.next(Pointer) == Pointer(LEVEL, (1, 2), ann.author, "Ann")
        bob.send(Pointer(None, None))
        assert ann.next(Pointer) == Pointer(None, None, bob.author, "Bob")
        assert bob.make(retitle("Bob's")) == ann.next(Numbered)

        others = [shared.join(seen=2) for _ in range(limits.AUTHORS - 2)]
        for each in others:
            each.send(Pointer(None, None))
        heard = set()
        while not heard >= {each.author for each in others}:
            heard.add(bob.next(Pointer).author)
        assert "48 authors already" in shared.greet(url=there).hear().cause

        moved = shared.join("Ann", url=there, author=ann.author)
        assert ann.next(Goodbye) == Goodbye("the same author has connected again", False)
        bob.socket.close()
        while (left := others[0].next(Left)) != Left(bob.author):
            assert left == Left(ann.author)  # she is not shown until she points again
        shared.end()
        assert moved.next(Goodbye) == Goodbye("the sharer has ended the sharing", True)


@on_sqlite
def test_an_editor_back_with_a_thousand_edits_gets_through_on_one_connection(serve_process, database_url):
    shared = Shared(serve_process("--database", database_url).url)
    history = EditHistory(shared.fetch().document)
    history.ledger.is_shared = True
    for index in range(1000):
        history.ledger.make("Paint", stroke(index % 40, index // 40).delta)
    participant, outboxes = Participant(history, new_key(), "Ann"), []

    def is_done():
        for event in connection.events(1000):
            assert not isinstance(event, Dropped)
            if isinstance(event, Connected):
                outboxes.append(event.outbox)
                event.outbox.put(participant.connected())
            else:
                participant.take([event])
        for message in participant.to_send(0, None, None):
            outboxes[0].put(message)
        return not history.ledger.waiting_count

    with closing(LiveConnection(shared.link)) as connection:
        eventually(is_done, 120)
    assert shared.fetch().document == history.document
    assert history.document.levels[0].rows == ("#" * 40,) * 25
    assert participant.connected().seen_key
