import time

import pytest
from sqlalchemy import select, update

from puzzle.leaderboard.sharing import limits
from puzzle.leaderboard.sharing.messages import CaughtUp, Goodbye
from puzzle.leaderboard.storage.schema import shared_packs
from tests.leaderboard.web.sharing.harness import Shared, on_sqlite
from tests.processes import eventually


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
