import mimetypes
import sys
from pathlib import Path

import pytest
import regex
from sqlalchemy import select

from puzzle.engine.wording import printable
from puzzle.leaderboard.names import name_key
from puzzle.leaderboard.storage import schema
from puzzle.leaderboard.web import api, pages
from puzzle.leaderboard.web.rate_limits import network_of
from tests.boards import CORRIDOR, TWO_BOXES, TWO_BOXES_SOLVED


def register(site, name):
    return site.http.post("/api/v1/players", json={"name": name})


def test_names_are_unique_whatever_their_case_or_form(site):
    assert register(site, "Ren\xe9 Stra\xdfe").status_code == 201
    twins = [
        "REN\xc9 STRASSE",
        "rene\u0301 strasse",
        " Ren\xe9  Stra\xdfe",
        *(f"Ren\xe9 Stra\xdfe{reserved}" for reserved in "\u2065\ufff0\U000e0080"),
        "\uff32en\xe9 Stra\u200b\xdfe\ufe0f",
    ]
    assert {register(site, twin).status_code for twin in twins} == {409}
    assert {
        register(site, bad).status_code for bad in ["", " \u200b", "a\0", "a\x1b[0m", "\u202ea", "x" * 33]
    } == {422}
    lone_surrogate = site.http.post(
        "/api/v1/players", content=b'{"name": "\\ud800"}', headers={"content-type": "application/json"}
    )
    assert lone_surrogate.status_code == 422


def test_no_default_ignorable_character_makes_a_new_name():
    ignorable = regex.findall(r"\p{Default_Ignorable_Code_Point}", "".join(map(chr, range(sys.maxunicode))))
    allowed = [char for char in ignorable if printable(char) == char]  # a name may not hold the others
    assert {name_key(f"Rene{char}\u0301") for char in allowed} == {"ren\xe9"}


def test_a_token_is_stored_only_as_a_hash(site):
    token = register(site, "ann").json()["token"]
    with site.database.reading() as connection:
        stored = str(connection.execute(select(schema.players)).all())
    assert "ann" in stored
    assert token not in stored


def test_static_files_keep_their_types_whatever_the_system_says(start, monkeypatch):
    files = list(Path(api.__file__).with_name("static").glob("*.*"))
    mimetypes.init()
    for file in files:
        monkeypatch.setitem(mimetypes.types_map, file.suffix, "text/plain")  # as Windows' registry may
    http = start().http
    types = {(file.suffix, http.get(f"/static/{file.name}").headers["content-type"]) for file in files}
    assert types == {
        (".css", "text/css; charset=utf-8"),
        (".js", "text/javascript; charset=utf-8"),
        (".svg", "image/svg+xml"),
    }


def test_each_token_has_a_rate_limit(start):
    site = start(limits="memory://")
    *allowed, refused = (site.submit("ann", CORRIDOR, "RR") for _ in range(61))
    assert {response.status_code for response in allowed} == {200}
    assert (refused.status_code, site.submit("bob", CORRIDOR, "RR").status_code) == (429, 200)
    assert 1 <= int(refused.headers["Retry-After"]) <= 60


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


@pytest.mark.parametrize("hides_solutions", [False, True])
def test_a_contest_leaks_its_strings_by_no_route(start, hides_solutions):
    site = start(hides_solutions=hides_solutions)
    site.submit("ann", TWO_BOXES, TWO_BOXES_SOLVED)
    values = {"id": TWO_BOXES.id, "level_id": TWO_BOXES.id, "name": "samples", "solution_id": 1}
    paths = [
        route.path.format(**values)
        for route in api.router.routes + pages.router.routes
        if "GET" in route.methods
    ]
    leaks = {path for path in paths if b"3,2,-1,0" in site.http.get(path, params={"name": "ann"}).content}
    assert leaks == (set() if hides_solutions else {"/api/v1/solutions/1", "/solutions/1"})
    assert site.ranking(TWO_BOXES) == [("ann", 7, 4)]
