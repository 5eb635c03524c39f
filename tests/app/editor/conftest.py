from contextlib import ExitStack

import pytest

from puzzle.editor.document import PackDraft
from puzzle.protocol.links import read_shared_link
from tests.app.editor.together import Server, settle
from tests.app.harness import answer, fill_in, notice, resumed, tap


@pytest.fixture
def server(tmp_path):
    yield (server := Server(tmp_path))
    server.stop()


@pytest.fixture
def ann(editing, server):
    tap(editing, "Ctrl+L")
    answer(editing, "Share this")
    fill_in(editing, server.url, "Ann")
    assert "link is copied" in notice(editing)
    editing.link = editing.services.clipboard.text
    yield editing
    editing.close()


@pytest.fixture
def join(ann):
    with ExitStack() as stack:

        def join(name):
            app = resumed()
            stack.callback(app.close)
            app.edit(PackDraft(), None).sharing.join_now(read_shared_link(ann.link), name)
            return app

        yield join


@pytest.fixture
def bo(ann, join):
    settle(ann, app := join("Bo"))
    return app
