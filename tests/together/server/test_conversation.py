import socket
from contextlib import ExitStack

import msgspec
import pytest
from limits import parse
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from puzzle.editor.delta import Numbered
from puzzle.editor.document import new_key
from puzzle.leaderboard import rate_limits
from puzzle.leaderboard.rate_limits import Rate
from puzzle.protocol.errors import RefusedError
from puzzle.together import limits
from puzzle.together.messages import CaughtUp, Goodbye, Hello, Left, Lost, Pointer
from puzzle.together.server import conversation
from tests.together.server.harness import LEVEL, Shared, on_sqlite, retitle, stroke

pytestmark = on_sqlite


def proposing(*change):
    return msgspec.json.encode({"type": "Proposal", "key": new_key(), "label": "", "delta": [change]})


MALFORMED = [
    b"",
    b"\xff",
    "not JSON",
    b'{"type": "Numbered"}',
    b'{"type": "Pointer", "level": null, "cell": [1e99, 0]}',
    b'{"type": "Hello", "author": "0000000000000000", "name": "\\ud800", "seen": 0}',
    Hello(new_key(), "Twice", 0),
    proposing("Explode", LEVEL),
    proposing("SetProperty", None, "levels", "x"),
    proposing("Paint", LEVEL, [[0, 0, "\n"]], {}),
    proposing("Paint", LEVEL, [[10**9, 0, "#"]], {}),
    proposing("Add", {"rows": []}, None),
    proposing("Add", {"rows": ["#", "##"]}, None),
    proposing("Add", {"unknown": 0}, None).replace(b":0", b":" + b"[" * 100_000),
]


def test_a_malformed_message_is_refused_for_good_and_harms_nobody_else(shared):
    bob = shared.join("Bob")
    for message in MALFORMED:
        ann = shared.join()
        ann.send(message)
        goodbye = ann.hear()
        assert goodbye.is_final
        assert goodbye.cause.startswith("the server refused a malformed message (")
        with pytest.raises(ConnectionClosed):
            ann.hear()
    assert bob.make(stroke()).number == 1


def test_hello_comes_first_and_soon(shared, monkeypatch):
    hasty = shared.connect()
    hasty.send(stroke())
    assert hasty.hear() == Goodbye("the server refused a malformed message (the first must be Hello)", True)
    monkeypatch.setattr(conversation, "_HELLO_SECONDS", 0)
    assert shared.connect().hear() == Goodbye("the editor said nothing for 0 seconds", False)


def test_a_large_message_is_refused(shared):
    ann = shared.join()
    ann.send(retitle("x" * limits.MESSAGE_BYTES))
    assert ann.hear() == Goodbye("a message may be 1 MiB at most", True)


def test_an_editor_with_edits_that_the_server_lacks_is_told_so(shared):
    key = shared.join().make(stroke()).key
    for seen, seen_key in [(2, None), (1, new_key()), (0, key)]:
        editor = shared.connect()
        editor.send(Hello(editor.author, "Ann", seen, seen_key))
        assert editor.hear() == Lost()
    editor = shared.connect()
    editor.send(Hello(editor.author, "Ann", 1, key))
    assert editor.hear() == CaughtUp()


def test_a_fast_editor_is_slowed_and_loses_nothing(start, monkeypatch):
    waits, seconds_to_wait = [], conversation.Conversation._seconds_to_wait
    monkeypatch.setattr(limits, "MESSAGES_A_SECOND", 0.1)
    monkeypatch.setattr(
        conversation.Conversation,
        "_seconds_to_wait",
        lambda *given: waits.append(seconds_to_wait(*given)) or 0,
    )
    with Shared(start(limits="memory://").url) as shared:
        ann = shared.join()
        ann.send(*(stroke(x) for x in range(20)))
        assert [ann.next(Numbered).number for _ in range(20)] == list(range(1, 21))
    assert 150 < waits[-1] < 210  # 21 messages at 10 seconds each


def test_connecting_counts_against_the_address(start, monkeypatch):
    with Shared(start(limits="memory://").url) as shared:
        monkeypatch.setitem(
            rate_limits._LIMITS, rate_limits.Rate.REQUESTS_BY_ADDRESS, rate_limits.parse("1/hour")
        )
        shared.join()
        goodbye = shared.connect().hear()
    assert not goodbye.is_final
    assert goodbye.cause.startswith("too many requests")


@pytest.mark.parametrize("path", ["/static/site.css", "/healthz"])
def test_no_other_path_takes_a_socket(site, path):
    with pytest.raises(InvalidStatus, match="403"), connect(f"ws{site.url[4:]}{path}", proxy=None):
        pass


def stalled(shared, port):
    """An editor that has stopped reading, and whose system holds little for it."""
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", port))
    editor = shared.join("Slow", sock=narrow, max_queue=1, ping_interval=None)
    editor.send(Pointer(None, None))
    return editor


@pytest.mark.slow
def test_a_slow_reader_holds_up_nobody_and_later_gets_everything(shared, site):
    slow, ann = stalled(shared, site.http.base_url.port), shared.join()
    edits = [ann.make(retitle(str(index % 10) * 500_000)) for index in range(40)]
    (room,) = site.app.state.rooms._rooms.values()
    assert len(room.latest) == 1
    assert [slow.next(Numbered) for _ in edits] == edits


@pytest.mark.slow
def test_a_reader_that_stays_stalled_is_dropped(shared, site, monkeypatch):
    slow, ann = stalled(shared, site.http.base_url.port), shared.join()
    assert ann.next(Pointer).name == "Slow"
    monkeypatch.setattr(limits, "SLOWEST_MESSAGE_SECONDS", 3)
    ann.send(*(retitle(str(index % 10) * 500_000) for index in range(40)))
    assert ann.next(Left) == Left(slow.author)


def test_an_address_past_its_bytes_can_neither_edit_nor_share_and_is_told_the_limit(start, monkeypatch):
    monkeypatch.setitem(rate_limits._LIMITS, Rate.BYTES_BY_ADDRESS, parse("20000/day"))
    with Shared(url := start(limits="memory://").url) as shared:
        ann = shared.join()
        ann.make(retitle("Kept"))
        ann.send(retitle("x" * 20_000))
        goodbye = ann.hear()
        assert ("20,000 bytes stored" in goodbye.cause, goodbye.is_final) == (True, False)
        assert shared.fetch().document.title == "Kept"
        with pytest.raises(RefusedError, match="20,000 bytes stored"):
            Shared(url)


def test_a_full_database_takes_no_edit(site):
    with Shared(site.url) as shared:
        ann = shared.join()
        site.database.ceiling_mib = 0
        ann.send(retitle("Refused"))
        assert (ann.hear().is_final, shared.fetch().number) == (False, 0)


def test_one_address_cannot_take_every_connection(start, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS_BY_ADDRESS", 1)
    url = start(limits="memory://").url
    with Shared(url) as one, Shared(url) as other:
        one.join()
        assert other.greet().hear() == Goodbye(
            "this address has 1 editors connected, which is the limit", False
        )


@pytest.mark.slow
def test_a_class_at_one_address_can_each_share_a_pack_and_all_join_one(start):
    url = start(limits="memory://").url
    with ExitStack() as stack:
        packs = [stack.enter_context(Shared(url)) for _ in range(41)]
        editors = [each.join() for each in packs[1:]] + [packs[0].join() for _ in range(41)]
        assert [editor.make(stroke()).number for editor in editors] == [1] * 40 + list(range(1, 42))
