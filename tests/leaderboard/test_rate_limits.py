import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from types import SimpleNamespace

import pytest
from limits import parse
from limits.storage import MemoryStorage

from puzzle.leaderboard import rate_limits
from puzzle.leaderboard.rate_limits import Rate, RateLimiter, network_of
from puzzle.server import middleware
from tests.boards import CORRIDOR, TWO_BOXES
from tests.leaderboard.harness import register, sent_hall
from tests.processes import eventually

on_sqlite = pytest.mark.parametrize("new_database", ["sqlite"], indirect=True)


@pytest.fixture
def limited(start, monkeypatch):
    """Starts a server with one limit lowered."""

    def limited(rate, limit):
        monkeypatch.setitem(rate_limits._LIMITS, rate, parse(limit))
        return start(limits="memory://")

    return limited


@pytest.mark.slow
def test_a_class_behind_one_address_can_all_join_play_submit_and_publish_at_once(start):
    site = start(limits="memory://")

    def lesson(number):
        name = f"pupil {number}"
        answers = [site.http.get(f"/levels/{CORRIDOR.id}/thumbnail.png") for _ in range(35)]
        answers += [site.submit(name, CORRIDOR, "RR") for _ in range(6)]
        answers += [site.publish(name, **sent_hall(number)), site.publish_pack(name, 1, 2)]
        return {answer.status_code for answer in answers}

    with ThreadPoolExecutor(40) as pool:
        assert set().union(*pool.map(lesson, range(1, 41))) == {200, 201}
    assert len(site.ranking(CORRIDOR)) == 40


def test_a_name_stores_only_so_much_and_its_neighbours_go_on(limited):
    site = limited(Rate.BYTES_BY_TOKEN, "10000/day")
    assert site.submit("eve", CORRIDOR, "RR").status_code == 200
    refusal = site.submit("eve", TWO_BOXES, "700(ud)RRlldRR")
    assert (refusal.status_code, site.ranking(TWO_BOXES)) == (429, [])
    assert "the limit is 10,000 bytes stored under one name in 1 day" in refusal.json()["detail"]
    before_any_replay = [site.submit("eve", CORRIDOR, "?"), site.publish("eve"), site.publish_pack("eve", 1)]
    assert {answer.status_code for answer in before_any_replay} == {429}
    assert site.submit("ann", CORRIDOR, "RR").status_code == 200


@on_sqlite
def test_new_names_do_not_renew_what_an_address_may_store(limited):
    site = limited(Rate.BYTES_BY_ADDRESS, "8000/day")
    answers = [site.submit(name, TWO_BOXES, "250(ud)RRlldRR") for name in ("a", "b")]
    assert [answer.status_code for answer in answers] == [200, 429]
    assert "bytes stored from one address" in register(site, "c").json()["detail"]


@on_sqlite
def test_publishing_and_withdrawing_in_a_loop_is_charged(limited):
    site = limited(Rate.BYTES_BY_TOKEN, "20000/day")
    for number in range(5):
        answer = site.publish_pack("eve", 1, name=f"key {number}", description="x" * 4000)
        site.withdraw("eve", f"key {number}")
    assert "bytes stored under one name" in answer.json()["detail"]


def test_a_full_database_takes_nothing_more_and_still_serves(site):
    site.publish_pack("ann", 1)
    site.database.ceiling_mib = 0
    writes = [
        register(site, "bob"),
        site.submit("ann", CORRIDOR, "RR"),
        site.publish("ann"),
        site.publish_pack("ann", 2),
    ]
    assert {(each.status_code, each.json()["code"]) for each in writes} == {(507, "full")}
    assert "its limit of 0 MiB" in writes[0].json()["detail"]
    assert (site.titles("ann.halls"), site.withdraw("ann").status_code) == (["Hall 1"], 200)


@on_sqlite
def test_only_names_that_are_made_count_and_the_log_names_the_option_for_a_proxy(limited, caplog):
    site = limited(Rate.NAMES_BY_ADDRESS, "2/hour")
    assert [register(site, name).status_code for name in "aaabcc"] == [201, 409, 409, 201, 429, 429]
    assert caplog.text.count("--trusted-proxy") == 1


@on_sqlite
def test_an_address_has_only_so_much_of_the_servers_time(limited, monkeypatch):
    site = limited(Rate.TIME_BY_ADDRESS, "2500/hour")
    monkeypatch.setattr(middleware, "time", SimpleNamespace(monotonic=count().__next__))  # a second a request
    assert [site.get("/packs").status_code for _ in range(3)] == [200] * 3
    assert "milliseconds of work" in eventually(
        lambda: site.get("/packs").is_error and site.get("/packs").text
    )


@on_sqlite
def test_writes_from_one_address_take_turns_and_its_pages_do_not_wait_for_them(start, monkeypatch):
    site, running, may_end = start(limits="memory://"), [], threading.Event()
    verifier = site.app.state.leaderboard.verifier
    verify = verifier.verify
    monkeypatch.setattr(
        verifier, "verify", lambda *given: (running.append(1), may_end.wait(), verify(*given))[2]
    )
    site.headers("ann")
    with ThreadPoolExecutor(8) as pool:
        answers = [pool.submit(site.submit, "ann", CORRIDOR, "RR") for _ in range(8)]
        eventually(lambda: len(running) >= 4)
        meanwhile = site.http.get("/").status_code, len(running)
        may_end.set()
    assert (meanwhile, {answer.result().status_code for answer in answers}) == ((200, 4), {200})


@on_sqlite
def test_an_address_sends_only_so_many_large_bodies(limited):
    site = limited(Rate.UPLOADS_BY_ADDRESS, "150000/hour")
    solutions = ["RR" + " " * 100_000] * 2 + ["RR"]
    assert [site.submit("ann", CORRIDOR, each).status_code for each in solutions] == [200, 429, 200]


@pytest.mark.slow
def test_each_token_has_a_rate_limit(start):
    site = start(limits="memory://")
    *allowed, refused = (site.submit("ann", CORRIDOR, "RR") for _ in range(61))
    assert {response.status_code for response in allowed} == {200}
    assert (refused.status_code, site.submit("bob", CORRIDOR, "RR").status_code) == (429, 200)
    assert 1 <= int(refused.headers["Retry-After"]) <= 60


@pytest.mark.slow
def test_packs_and_levels_share_a_tokens_rate_of_publishing(start):
    site = start(limits="memory://")
    assert {site.publish_pack("ann", 1).status_code for _ in range(29)} == {201}
    assert (site.publish("ann").status_code, site.publish_pack("ann", 1).status_code) == (201, 429)
    assert (site.withdraw("ann").status_code, site.publish_pack("bob", 1).status_code) == (200, 201)


@pytest.mark.parametrize(
    ("first", "second", "is_same"),
    [
        ("2001:db8::1", "2001:db8::2", True),
        ("::ffff:192.0.2.1", "192.0.2.1", True),
        ("192.0.2.1", "192.0.2.2", False),
    ],
)
def test_what_counts_as_one_address(first, second, is_same):
    assert (network_of((first, 1)) == network_of((second, 2))) == is_same


def test_threads_take_turns_at_the_counts_in_memory(monkeypatch):
    limiter, incr, inside = RateLimiter("memory://"), MemoryStorage.incr, threading.Barrier(2)

    def count_alone(*arguments, **options):
        with pytest.raises(threading.BrokenBarrierError):
            inside.wait(0.05)
        return incr(*arguments, **options)

    monkeypatch.setattr(MemoryStorage, "incr", count_alone)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda who: limiter.spend(Rate.REQUESTS_BY_ADDRESS, who), "ab"))
