import pytest

from puzzle.leaderboard import rate_limits
from puzzle.leaderboard.storage.schema import metadata
from puzzle.protocol.errors import RefusedError
from puzzle.together import limits
from puzzle.together.client import api as client
from puzzle.together.messages import Goodbye
from tests.processes import eventually
from tests.together.server.harness import DOCUMENT, Shared, on_sqlite, stored_rows, stroke


def test_ending_dismisses_everyone_and_deletes_the_pack(shared, site):
    ann = shared.join()
    ann.make(stroke())
    shared.end()
    shared.end()
    assert ann.hear() == shared.connect().hear() == Goodbye("the sharer has ended the sharing", True)
    with pytest.raises(RefusedError, match="the sharer has ended the sharing"):
        shared.fetch()
    eventually(lambda: stored_rows(site.database) == (1, 0, 0))


@on_sqlite
def test_each_secret_does_only_its_own_job_and_neither_is_stored(shared, site):
    with pytest.raises(RefusedError, match="no pack that was shared with that secret"):
        client.end(site.url, shared.link.secret)
    with pytest.raises(RefusedError, match="no shared pack with that link") as raised:
        client.fetch(shared.link._replace(secret=shared.sharers_secret))
    assert shared.connect(secret=shared.sharers_secret).hear() == Goodbye(str(raised.value), True)
    assert site.get("/shared").status_code == site.http.post("/api/v1/shared/end").status_code == 401
    with site.database.reading() as connection:
        stored = str([connection.execute(table.select()).all() for table in metadata.sorted_tables])
    assert "Ours" in stored
    assert shared.link.secret not in stored
    assert shared.sharers_secret not in stored


@pytest.mark.slow
def test_the_operator_can_turn_it_off_and_on(shared, site, puzzle, database_url):
    ann, cause = shared.join(), "the operator has turned off sharing"
    ann.make(stroke())
    assert puzzle("admin", "turn-off", "sharing", "--database", database_url).status == 0
    assert ann.hear() == shared.connect().hear() == Goodbye(cause, True)
    for request in (shared.fetch, lambda: Shared(site.url)):
        with pytest.raises(RefusedError, match=cause):
            request()
    assert "turned off sharing" in site.http.get("/edit").text
    puzzle("admin", "turn-on", "sharing", "--database", database_url)
    assert len(shared.join().missed) == 1


@on_sqlite
def test_what_is_no_pack_or_too_large_a_one_is_refused_with_the_cause(site, monkeypatch):
    monkeypatch.setattr(limits, "LEVELS", 3)
    for body, status, cause in [
        (b"", 422, "that is no pack"),
        (b'{"title": "\xff"}', 422, "that is no pack"),
        (b'{"other": ' + b"[" * 100_000, 422, "that is no pack"),
        (b'{"levels": []}', 422, "at least one level"),
        (b'{"levels": [{"rows": ["#", ""]}]}', 422, "level 1: a board is a rectangle"),
        (b'{"title": "\\u001b"}', 422, "a control code"),
        (b'{"levels": [{}, {}, {}, {}]}', 422, "3 levels at most"),
        (b'{"levels": [' + b"{}," * 300_000, 422, "more values than the limit"),
        (b" " * (limits.PACK_BYTES + 1), 413, "limit of 4 MiB"),
    ]:
        response = site.http.post("/api/v1/shared", content=body)
        assert response.status_code == status
        assert cause in response.json()["detail"]
    assert stored_rows(site.database) == (0, 0, 0)


@on_sqlite
def test_an_address_may_share_only_so_many(start, monkeypatch):
    monkeypatch.setitem(rate_limits._LIMITS, rate_limits.Rate.SHARES_BY_ADDRESS, rate_limits.parse("1/hour"))
    url = start(limits="memory://").url
    client.share(url, DOCUMENT)
    with pytest.raises(RefusedError, match="too many requests"):
        client.share(url, DOCUMENT)
