import socket
import time
from contextlib import closing, contextmanager, suppress
from threading import Event, Thread

import pytest

from puzzle.editor.delta import Numbered
from puzzle.editor.document import new_key
from puzzle.together.client import live_connection
from puzzle.together.client.live_connection import LiveConnection
from puzzle.together.client.participant import Dropped
from puzzle.together.messages import CaughtUp, Hello
from tests.processes import eventually
from tests.together.server.harness import Shared, retitle

pytestmark = pytest.mark.slow


@contextmanager
def slow_link(url, bytes_a_second, is_cut):
    """Yields an address that carries one connection to the server, at this speed."""

    def carry(source, target):
        with suppress(OSError):
            while (data := source.recv(1_000)) and not is_cut.is_set():
                time.sleep(len(data) / bytes_a_second)
                target.sendall(data)

    def accept():
        with listener.accept()[0] as near:
            Thread(target=carry, args=[far, near], daemon=True).start()
            carry(near, far)
            is_over.wait()

    port, is_over = int(url.rpartition(":")[2]), Event()
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        socket.create_connection(("127.0.0.1", port)) as far,
    ):
        Thread(target=accept, daemon=True).start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        is_over.set()
        far.shutdown(socket.SHUT_RDWR)


def next_event(connection):
    events = []
    eventually(lambda: events.extend(connection.events(1)) or events, 90)
    return events[0]


def test_a_large_edit_crosses_a_slow_link_both_ways_and_a_dead_link_is_noticed(serve, monkeypatch):
    shared, is_cut, proposal = Shared(serve().url), Event(), retitle("x" * 233_000)
    with (
        slow_link(shared.link.server, 20_000, is_cut) as url,
        closing(LiveConnection(shared.link._replace(server=url))) as connection,
    ):
        connected = next_event(connection)
        connected.outbox.put(Hello(new_key(), "Ann", 0))
        assert next_event(connection) == CaughtUp()
        connected.outbox.put(proposal)
        edit = next_event(connection)
        assert (type(edit), edit.delta) == (Numbered, proposal.delta)
        is_cut.set()
        monkeypatch.setattr(live_connection, "_SILENT_SECONDS", 0)
        assert next_event(connection) == Dropped("the server does not answer")
