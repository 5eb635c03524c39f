"""A real server, and waiting for editors that share a pack on it."""

from contextlib import ExitStack

from tests.leaderboard.harness import PACKS
from tests.processes import eventually, free_port
from tests.servers import served_in_a_thread


class Server:
    def __init__(self, folder):
        self.port, self.database, self._stack = free_port(), str(folder / "server.sqlite3"), ExitStack()
        self.url = f"http://127.0.0.1:{self.port}"
        self.start()

    def start(self):
        self._stack.enter_context(served_in_a_thread(self.database, PACKS, "memory://", self.port))

    def stop(self):
        self._stack.close()


def document(app):
    return app._editor.document


def until(condition, *apps):
    eventually(lambda: [app.tick(0.03) for app in apps] and condition())


def settle(*apps):
    def is_settled():
        ledgers = [document(app).history.ledger for app in apps]
        is_online = all(document(app).session.participant.is_online for app in apps)
        return is_online and {(each.number, each.waiting_count) for each in ledgers} == {
            (ledgers[0].number, 0)
        }

    until(is_settled, *apps)
    assert all(document(app).history.document == document(apps[0]).history.document for app in apps)


def go_offline(server, *apps):
    server.stop()
    until(lambda: all(document(app).session.offline_cause for app in apps), *apps)
