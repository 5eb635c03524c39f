import json
import re
from urllib.parse import urlencode

import pytest

from puzzle import Level, verify
from tests.boards import CORRIDOR
from tests.leaderboard.harness import NEW_LEVEL, sent_hall

ROUTES = "/api/v1/players", "/api/v1/levels", f"/api/v1/levels/{CORRIDOR.id}/solutions"
FORMS = "/join", f"/levels/{CORRIDOR.id}"
CROWDED = [
    json.dumps({"board": [1] * 1000}),
    json.dumps({"name": '\\"\\', "board": [[]] * 1000}),
    json.dumps(dict.fromkeys(range(1001))),
    "[" * 1001,
    # In UTF-16 one byte of this letter is a quotation mark.
    json.dumps(["\u2200", *[1] * 1000], ensure_ascii=False).encode("utf-16"),
]


@pytest.fixture
def database_url(tmp_path):
    return str(tmp_path / "leaderboard.sqlite3")


def post_json(site, path, body):
    return site.http.post(
        path, content=body, headers={"Content-Type": "application/json", **site.headers("ann")}
    )


def post_multipart(site, path, fields):
    return site.http.post(path, files={name: (None, text) for name, text in fields.items()})


def post_url_encoded(site, path, fields):
    headers = {"Content-Type": "application/x-www-form-urlencoded"}
    return site.http.post(path, content=urlencode(fields), headers=headers)


def test_json_with_many_values_is_refused_unparsed(site):
    refusals = {post_json(site, path, body).json()["detail"] for path in ROUTES for body in CROWDED}
    assert refusals == {"the body holds more values than the limit of 1,000"}


def test_a_pack_may_hold_more_values_and_gets_only_its_first_fault(site):
    def refusal(levels):
        return post_json(site, "/api/v1/packs", json.dumps({"name": "x", "levels": levels})).json()["detail"]

    assert refusal([{}] * 30_000) == "the body holds more values than the limit of 60,000"
    assert refusal([{"board": []}] * 19_000) == "body.levels.0.solution: Field required"
    assert refusal([sent_hall(1)] * 201) == "a pack needs from 1 to 200 levels, not 201"
    tallest = sent_hall(1, author="", tip="", board=[0] * 255)
    assert refusal([tallest] * 200) == "body.levels.0.board.0: Input should be a valid string"
    assert post_json(site, "/api/v1/packs", "[" * 59_000).status_code == 400


def test_the_token_is_checked_before_the_body(site):
    site.tokens["ann"] = "wrong"
    assert {post_json(site, path, body).status_code for path in ROUTES[1:] for body in [*CROWDED, "{"]} == {
        401
    }


@pytest.mark.slow
def test_the_largest_board_is_published_and_a_longer_text_is_refused(site):
    largest = Level.from_text("255#|#@$.250-#|252(#253-#|)255#")
    assert site.publish("ann", board=list(largest.rows), solution="R").json() == {"id": largest.id}
    refusal = site.publish("ann", board=[*NEW_LEVEL["board"], "\n" * 260_100]).json()
    assert refusal["detail"] == "the board is longer than the limit of 260,100 characters"


@pytest.mark.parametrize("post", [post_multipart, pytest.param(post_url_encoded, marks=pytest.mark.slow)])
def test_a_form_is_bounded_and_comes_back_filled_in(site, post):
    for path in FORMS:
        assert post(site, path, dict.fromkeys("abcdefghijklmnopq", "")).status_code == 400
        page = post(site, path, dict.fromkeys(["name", "solution"], "<" * 200_001))
        assert (page.is_client_error, "&lt;" in page.text) == (True, False)
    typed = "\xe9 +%=\u2200" * 2000
    assert f">{typed}</textarea>" in post(site, FORMS[1], {"solution": typed}).text


def test_a_form_takes_neither_a_file_nor_more_percent_signs_than_escapes_need(site):
    headers = {"Content-Type": "application/x-www-form-urlencoded"}
    assert site.http.post("/join", content="name=" + "%" * 1_400_000, headers=headers).status_code == 400
    assert site.http.post("/join", files={"name": ("name.txt", b"ann")}).status_code == 422


@pytest.mark.parametrize(
    ("board", "post"),
    [("110#|107(#108-#|)#104-@$.-#|110#", post_multipart), ("7#|#--@$.#|7#", post_url_encoded)],
    ids=["far from the corner", "URL-encoded"],
)
@pytest.mark.slow
def test_the_form_takes_the_longest_solution(site, board, post):
    level = Level.from_text(board)
    site.publish("bob", board=list(level.rows), solution="R")
    site.headers("ann")
    path = f"/levels/{level.id}"
    assert re.search('<form [^>]*enctype="multipart/form-data"', site.http.get(path).text)
    # A walk there and back is two moves, so this is the longest within 250,000.
    solution = verify(level, "124999(lr)R").solution
    site.http.post("/sign-in", data={"link": site.tokens["ann"]})
    assert post(site, path, {"solution": solution}).status_code == 303
