"""Editors that say exactly what a test tells them to, over real WebSockets."""

from contextlib import ExitStack

import msgspec
import pytest
from sqlalchemy import func, select
from websockets.sync.client import connect

from puzzle.editor.delta import Numbered, Paint, Proposal, SetProperty
from puzzle.editor.document import LevelDraft, PackDraft, new_key
from puzzle.leaderboard.storage import schema
from puzzle.together.client import api as client
from puzzle.together.messages import CaughtUp, FromServer, Goodbye, Hello

LEVEL = "0" * 16
DOCUMENT = PackDraft(title="Ours", levels=(LevelDraft(title="First", key=LEVEL),))
on_sqlite = pytest.mark.parametrize("new_database", ["sqlite"], indirect=True)


def stored_rows(database):
    tables = schema.shared_packs, schema.shared_snapshots, schema.shared_edits
    with database.reading() as connection:
        return tuple(connection.scalar(select(func.count()).select_from(table)) for table in tables)


def stroke(x=0, y=0, symbols="#", **changes):
    return Proposal(new_key(), "Paint", (Paint(LEVEL, ((x, y, symbols),), {}),), **changes)


def retitle(title):
    return Proposal(new_key(), "Title", (SetProperty(None, "title", title),))


class Editor:
    def __init__(self, socket, author):
        self.socket, self.author = socket, author

    def send(self, *messages):
        for message in messages:
            self.socket.send(message if isinstance(message, bytes | str) else msgspec.json.encode(message))

    def hear(self):
        return msgspec.json.decode(self.socket.recv(timeout=20), type=FromServer)

    def next(self, kind):
        """The next message of this kind. A `Goodbye` before it fails the test."""
        while not isinstance(message := self.hear(), kind):
            assert not isinstance(message, Goodbye), message
        return message

    def make(self, proposal):
        """Sends a proposal, and returns its answer."""
        self.send(proposal)
        while (edit := self.next(Numbered)).key != proposal.key:
            pass
        return edit


class Shared(ExitStack):
    """A pack on a server. Leaving it closes its editors."""

    def __init__(self, url, document=DOCUMENT):
        super().__init__()
        self.link, self.sharers_secret = client.share(url, document)

    def connect(self, url=None, secret=None, author=None, **options):
        address = f"ws{(url or self.link.server).removeprefix('http')}/api/v1/shared/live"
        headers = {"Authorization": f"Bearer {secret or self.link.secret}"}
        options = {"proxy": None, "max_size": None, "max_queue": None, "close_timeout": 0.1} | options
        socket = self.enter_context(connect(address, additional_headers=headers, **options))
        return Editor(socket, author or new_key())

    def greet(self, name="Ann", seen=0, **options):
        editor = self.connect(**options)
        editor.send(Hello(editor.author, name, seen))
        return editor

    def join(self, name="Ann", seen=0, **options):
        """An editor that has caught up, with what it had `missed`."""
        editor = self.greet(name, seen, **options)
        editor.missed = list(iter(lambda: editor.next(Numbered | CaughtUp), CaughtUp()))
        return editor

    def fetch(self, url=None):
        return client.fetch(self.link._replace(server=url or self.link.server))

    def end(self):
        client.end(self.link.server, self.sharers_secret)
