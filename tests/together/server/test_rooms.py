import time

import pytest
from sqlalchemy import select, update

from puzzle.leaderboard.storage.schema import shared_packs
from puzzle.together import limits
from puzzle.together.messages import CaughtUp, Goodbye
from tests.processes import eventually
from tests.together.server.harness import Shared, on_sqlite


@on_sqlite
def test_a_process_holds_only_so_many_packs_and_drops_each_after_its_last_author(shared, site, monkeypatch):
    monkeypatch.setattr(limits, "OPEN_PACKS", 1)
    ann = shared.join()
    with Shared(site.url) as other:
        assert other.greet().hear() == Goodbye("the server has 1 packs open, which is the limit", False)
        ann.socket.close()
        eventually(lambda: other.greet().hear() == CaughtUp())


@pytest.mark.slow
def test_an_open_pack_is_not_idle(shared, site):
    began = int(time.time())
    with site.database.writing() as connection:
        connection.execute(update(shared_packs).values(used_at=began - 29 * 24 * 3600))
    shared.join()
    with site.database.reading() as connection:
        eventually(lambda: connection.scalar(select(shared_packs.c.used_at)) >= began)
