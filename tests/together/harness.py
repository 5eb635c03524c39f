"""Authors and a server in one thread, with a network whose every delivery the test decides."""

import msgspec

from puzzle.editor.delta import Proposal, check_delta
from puzzle.editor.document import PackDraft, new_key
from puzzle.editor.ledger import Visit
from puzzle.editor.undo import EditHistory
from puzzle.together.client.participant import Participant
from puzzle.together.messages import CaughtUp, FromEditor, FromServer, Hello
from puzzle.together.ordering import put_in_order
from tests.editor.harness import history_of


def through_json(value, kind):
    return msgspec.json.decode(msgspec.json.encode(value), type=kind)


class Line:
    """One connection. What was on its way to the server may still arrive after it has dropped."""

    def __init__(self, hello):
        self.name, self.up, self.down = hello.name, [hello], []


class Server:
    def __init__(self, text):
        self.document = history_of(text).document
        self.log, self.lines, self.watch = [], [], lambda *_: None

    def hear(self, line, *, again=False):
        message = through_json(line.up[0] if again else line.up.pop(0), FromEditor)
        if isinstance(message, Hello) and line not in self.lines:
            line.down += [*self.log[message.seen :], CaughtUp()]
            self.lines.append(line)
        elif isinstance(message, Proposal) and all(each.key != message.key for each in self.log):
            check_delta(message.delta)
            unseen = [each.delta for each in self.log[message.seen :] if each.name != line.name]
            before = self.document
            self.document, edit = put_in_order(before, len(self.log) + 1, line.name, message, unseen)
            self.watch(line.name, message, before, self.document)
            self.log.append(edit)
            for each in self.lines:
                each.down.append(edit)


class Author:
    def __init__(self, server, name):
        self.server = server
        self.history = EditHistory(through_json(server.document, PackDraft), Visit(len(server.log)))
        self.history.ledger.is_shared = True
        self.participant = Participant(self.history, new_key(), name)
        self.connect()

    def connect(self):
        self.line = Line(self.participant.connected())

    def send(self):
        self.line.up += self.participant.to_send(0, None, None)

    def hear(self, count=None):
        self.participant.take(through_json(self.line.down[:count], list[FromServer]))
        del self.line.down[:count]

    def do(self, *commands):
        for command in commands:
            self.history.execute(command)

    def undo(self):
        return self.history.seek(self.history.position - 1)

    def redo(self):
        return self.history.seek(self.history.position + 1)


def settle(*authors):
    """Delivers everything. The first author's edits reach the server first."""
    for author in authors:
        while author.line.up or author.line.down or author.history.ledger.waiting:
            author.send()
            while author.line.up:
                author.server.hear(author.line)
            author.hear()
    for author in authors:
        author.hear()
        assert author.participant.goodbye is None
        assert msgspec.to_builtins(author.history.document) == msgspec.to_builtins(author.server.document)
