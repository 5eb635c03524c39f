import pytest
from sqlalchemy import update

from puzzle.leaderboard.storage import schema
from puzzle.protocol.errors import RefusedError
from puzzle.together.messages import Goodbye
from puzzle.together.server import shared_packs
from tests.processes import eventually
from tests.together.server.harness import Shared, stored_rows, stroke


def let_days_pass(database, days):
    used_at = schema.shared_packs.c.used_at
    with database.writing() as connection:
        connection.execute(update(schema.shared_packs).values(used_at=used_at - int(days * 86400)))


def test_a_holiday_or_an_old_backup_deletes_no_pack(site):
    older = Shared(site.url)
    let_days_pass(site.database, 20)
    newer = Shared(site.url)
    let_days_pass(site.database, 60)
    assert newer.fetch().number == 0
    shared_packs.sweep(site.database)
    Shared(site.url)
    shared_packs.sweep(site.database)
    assert (older.fetch().number, newer.fetch().number) == (0, 0)


def test_an_idle_pack_is_deleted_and_later_its_link_is_forgotten(site, start, monkeypatch):
    monkeypatch.setattr(shared_packs, "_EDITS_DELETED_AT_ONCE", 2)
    with Shared(site.url) as idle:
        ann = idle.join()
        for x in range(5):
            ann.make(stroke(x))
    eventually(lambda: not site.app.state.rooms._rooms)
    let_days_pass(site.database, 29.5)
    fresh = Shared(site.url)
    shared_packs.sweep(site.database)
    assert idle.fetch().number == 5
    let_days_pass(site.database, 0.75)
    cause = "the shared pack was deleted, since nobody opened it for 30 days"
    start()  # a server sweeps as it starts
    eventually(lambda: stored_rows(site.database) == (2, 1, 0))
    with idle:
        assert idle.connect().hear() == Goodbye(cause, True)
    with pytest.raises(RefusedError, match=cause):
        idle.fetch()
    assert fresh.fetch().number == 0
    let_days_pass(site.database, 31)
    shared_packs.sweep(site.database)
    assert stored_rows(site.database) == (1, 1, 0)
    with pytest.raises(RefusedError, match="it ended long ago"):
        idle.fetch()
