"""Services that hang. A request that hung with them would fail at the client's time-out."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import pytest
from sqlalchemy.exc import OperationalError

from puzzle.editor.delta import Numbered
from puzzle.leaderboard import rate_limits
from puzzle.leaderboard.storage.database import Database
from puzzle.together.messages import Goodbye, Pointer
from tests.boards import CORRIDOR
from tests.processes import eventually
from tests.together.server.harness import Shared, stroke

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="needs SIGSTOP")]
on_postgres = pytest.mark.parametrize("new_database", ["postgres"], indirect=True)


@contextmanager
def stopped(*process_ids):
    try:
        for process_id in process_ids:
            os.kill(process_id, signal.SIGSTOP)
        yield
    finally:
        for process_id in process_ids:
            os.kill(process_id, signal.SIGCONT)


def postgres_processes(site):
    with site.database.reading() as connection:
        folder = connection.exec_driver_sql("SHOW data_directory").scalar()
        sessions = "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND usename = user"
        backends = connection.exec_driver_sql(sessions).scalars().all()
    return [int(Path(folder, "postmaster.pid").read_text().split()[0]), *backends]


def statuses(request):
    """Of more requests at once than the server has threads or connections."""
    with ThreadPoolExecutor(60) as pool:
        return set(pool.map(lambda _: request().status_code, range(60)))


@pytest.mark.parametrize("new_database", ["sqlite"], indirect=True)
def test_while_redis_hangs_each_process_limits_by_itself(start, redis, monkeypatch):
    monkeypatch.setattr("puzzle.leaderboard.rate_limits._OUTAGE_SECONDS", 1)
    monkeypatch.setitem(rate_limits._LIMITS, rate_limits.Rate.WRITES_BY_ADDRESS, rate_limits.parse("20/hour"))
    site = start(limits=redis.url)

    def register():
        return site.http.post("/api/v1/players", json={"name": ""})

    assert statuses(register) == {422, 429}
    with stopped(redis.pid):
        assert statuses(register) == {422, 429}
    eventually(lambda: register().status_code == 429)


@on_postgres
def test_while_postgres_hangs_the_answer_is_503(start, monkeypatch):
    monkeypatch.setattr("puzzle.leaderboard.storage.deadlines._OUTAGE_SECONDS", 1)
    pooled, unconnected = start(), start()
    pooled.submit("ann", CORRIDOR, "RR")
    requests = (lambda: pooled.submit("ann", CORRIDOR, "RR"), lambda: unconnected.http.get("/healthz"))
    with stopped(*postgres_processes(pooled)), ThreadPoolExecutor() as pool:
        assert list(pool.map(statuses, requests)) == [{503}, {503}]
    eventually(lambda: all(request().status_code == 200 for request in requests))


@on_postgres
def test_while_postgres_hangs_authors_are_told_to_come_back(start, monkeypatch):
    monkeypatch.setattr("puzzle.leaderboard.storage.deadlines._OUTAGE_SECONDS", 1)
    here, there, proposal = start(), start(), stroke()
    with Shared(here.url) as shared:
        ann, idle = shared.join("Ann"), shared.join("Bob", url=there.url)
        with stopped(*postgres_processes(here)):
            ann.send(proposal)
            goodbyes = [editor.hear() for editor in (ann, idle, shared.connect())]
            assert goodbyes == [Goodbye("the database is unavailable: try again soon", False)] * 3
        eventually(lambda: all(site.http.get("/healthz").is_success for site in (here, there)))
        ann, bob = shared.join("Ann"), shared.join("Bob", url=there.url)
        assert ann.make(proposal) == bob.next(Numbered)

        def pointers_cross():
            ann.send(Pointer(None, None))
            with suppress(TimeoutError):
                return b'"Ann"' in bob.socket.recv(timeout=0.2)

        eventually(pointers_cross)


@on_postgres
def test_only_requests_have_a_deadline(start, database_url, monkeypatch):
    site = start()
    monkeypatch.setattr("puzzle.leaderboard.storage.deadlines._ANSWER_SECONDS", 0.2)
    slow = "SELECT 1 FROM pg_sleep(0.5)"
    with closing(Database(database_url)) as admin, admin.writing(alone=True) as connection:
        assert connection.exec_driver_sql(slow).scalar() == 1
    with pytest.raises(OperationalError), site.database.writing() as connection:
        connection.exec_driver_sql(slow)


@on_postgres
def test_long_work_turns_away_writes_but_not_reads(site, database_url):
    site.headers("ann")
    with closing(Database(database_url)) as admin, admin.writing(alone=True):
        assert (site.submit("ann", CORRIDOR, "RR").status_code, site.ranking(CORRIDOR)) == (503, [])
    assert site.submit("ann", CORRIDOR, "RR").status_code == 200
