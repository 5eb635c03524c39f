import re
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.boards import CORRIDOR, TWO_BOXES
from tests.leaderboard.harness import OPEN, hall, register, sent_hall

LEVEL = f"/levels/{TWO_BOXES.id}"


def form_for(site, name):
    return {"name": name, "ticket": re.search('name="ticket" value="(.*?)"', site.http.get("/join").text)[1]}


def test_two_posts_of_one_join_form_give_one_account_to_both(site):
    form = form_for(site, "ann")
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(lambda _: httpx.post(f"{site.url}/join", data=form, verify=False), range(2))
    assert (first.status_code, second.status_code) == (303, 303)
    assert dict(first.cookies) == dict(second.cookies) != {}
    assert re.search("HttpOnly.*SameSite=lax", first.headers["set-cookie"])
    assert site.http.post("/join", data=form_for(site, "ann")).status_code == 409


def test_an_old_join_form_does_not_replace_the_visitors_name(site):
    first, second = form_for(site, "ann"), form_for(site, "bob")
    site.http.post("/join", data=first)
    site.http.post("/join", data=second)
    assert "You are <bdi>ann" in site.http.get("/join").text


@pytest.mark.parametrize(
    "headers", [{"Origin": "http://127.0.0.1:1"}, {"Origin": "null"}, {"Sec-Fetch-Site": "same-site"}]
)
def test_another_origin_can_neither_use_nor_set_the_cookie(site, headers):
    assert "set-cookie" not in site.http.post("/join", data=form_for(site, "eve"), headers=headers).headers
    site.http.post("/join", data=form_for(site, "ann"))
    site.headers("bob")
    for path, form, status in [
        (LEVEL, {"solution": "RRlldRR"}, 401),
        ("/sign-in", {"link": site.tokens["bob"]}, 403),
        ("/sign-out", {}, 403),
        ("/packs/samples/withdraw", {}, 403),
    ]:
        assert site.http.post(path, data=form, headers=headers).status_code == status
    assert site.http.post(f"/api/v1{LEVEL}/solutions", json={"solution": "RRlldRR"}).status_code == 401
    site.http.post(LEVEL, data={"solution": "RRlldRR"}, headers={"Origin": site.url})
    assert site.ranking(TWO_BOXES) == [("ann", 7, 4)]


def test_a_visitor_sees_their_own_row_beyond_the_page(site, monkeypatch):
    monkeypatch.setattr("puzzle.site.paging.PAGE_SIZE", 1)
    for name in ("bob", "cat"):
        site.submit(name, TWO_BOXES, "RRlldRR")
    site.http.post(LEVEL, data={"solution": "udRRlldRR", **form_for(site, "ann")})
    for path, count in (LEVEL, 2), ("/packs/samples/standings", 1):
        text = site.http.get(path).text
        assert (re.findall(r'<tr class="own">\s*<td>(\d+)', text), ">cat<" in text) == (["3"] * count, False)
    assert "You are rank 3 of 3" in site.http.get(LEVEL).text


@pytest.mark.parametrize(
    "path", [LEVEL, "/packs/samples", "/packs/samples/standings", "/player", "/published"]
)
def test_a_page_past_the_end_says_so(site, path):
    site.submit("ann", TWO_BOXES, "RRlldRR")
    text = site.http.get(path, params={"page": 9, "name": "ann"}).text
    assert ("The list ends before page 9" in text, "Nobody is ranked" in text, "No solutions" in text) == (
        True,
        False,
        False,
    )


def test_a_contest_explains_itself_and_shows_only_its_own_packs(start, puzzle, database_url):
    start().publish("ann")
    contest = start(hides_solutions=True)
    home = " ".join(contest.http.get("/").text.split())
    assert "solutions are hidden. Submissions are open" in home
    assert re.findall(r'<h2><a href="/packs/(\w+)"', home) == ["samples"]
    puzzle("admin", "turn-off", "submissions", "--database", database_url)
    assert "Submissions are closed" in contest.http.get(f"/levels/{CORRIDOR.id}").text


def test_published_packs_are_searched_and_withdrawn_by_their_publisher_alone(site):
    level = {"title": "One", "board": list(CORRIDOR.rows), "solution": "RR", "tip": "<b>Right</b>"}
    pack = {
        "name": "sheds",
        "title": "Sheds",
        "author": "A. Porter",
        "description": "Two\nlines",
        "levels": [level],
    }
    name = site.http.post("/api/v1/packs", json=pack, headers=site.headers("ann")).json()["name"]
    assert [
        "Sheds" in site.http.get("/published", params={"search": word}).text for word in ("porter", "%")
    ] == [True, False]
    page = site.http.get(f"/packs/{name}").text
    address = re.search(r'class="card" href="(.*?)"', page)[1]
    assert ("Two\nlines" in page, "Withdraw" in page) == (True, False)
    assert "&lt;b&gt;Right" in site.http.get(address).text  # as this pack lists it
    site.headers("bob")
    for who, status in ("bob", 403), ("ann", 303):
        site.http.post("/sign-in", data={"link": f"{site.url}/join#token={site.tokens[who]}"})
        assert site.http.post(f"/packs/{name}/withdraw").status_code == status
    assert site.http.get(f"/packs/{name}").status_code == 404


def test_a_players_page_puts_a_published_level_under_its_pack(site):
    site.publish_pack("ann", 3, description="Description: Long ones.")
    site.submit("bob", hall(3), "RRR")
    page = site.http.get("/player", params={"name": "bob"}).text
    assert ("Halls" in page, "Community" in page) == (True, False)
    site.publish("ann", **sent_hall(4))
    site.submit("bob", hall(4), "RRRR")
    assert "Community" in site.http.get("/player", params={"name": "bob"}).text
    assert ">Long ones.<" in site.http.get("/packs/ann.halls").text


def test_a_players_page_gives_their_rank_on_each_level(site):
    for name, solution in (
        ("bob", "RRlldRR"),
        ("cat", "udRRlldRR"),
        ("ann", "udRRlldRR"),
        ("dan", "ududRRlldRR"),
    ):
        site.submit(name, TWO_BOXES, solution)
    site.submit("ann", OPEN, "RR")
    assert re.findall(r"<tr>\s*<td>(\d+)", site.http.get("/player?name=ann").text) == ["3", "1"]


@pytest.mark.parametrize("tab", ["", "/standings"])
def test_download_says_that_other_programs_cannot_read_tiles(site, tab):
    site.publish_pack(
        "ann", 3, {"title": "Spiked", "board": ["######", "#@$>.#", "######"], "solution": "RR"}
    )
    assert "drawbridges are in 1 level of the download" in site.http.get(f"/packs/ann.halls{tab}").text
    assert "drawbridges" not in site.http.get(f"/packs/samples{tab}").text


def test_a_browser_that_keeps_no_cookies_takes_no_name(site):
    form = form_for(site, "ann")
    for path, more in ("/join", {}), (LEVEL, {"solution": "RRlldRR"}):
        site.http.cookies.clear()
        assert (
            "cookies are needed" in site.http.post(path, data=form | more, headers={"Origin": site.url}).text
        )
    assert register(site, "ann").status_code == 201


def test_a_name_outlasts_another_database_at_the_same_address(start, new_database):
    first, fresh = start(), start(url=new_database())
    fresh.http.cookies, fresh.http.headers["Host"] = first.http.cookies.jar, first.url.partition("//")[2]
    first.http.post("/join", data=form_for(first, "ann"))
    fresh.http.post("/join", data=form_for(fresh, "bob"))
    assert "Switch to <bdi>ann" in first.http.get("/join").text
    assert "You are <bdi>ann" in first.http.post("/sign-in", data={"kept": "ann"}, follow_redirects=True).text


def test_signing_out_forgets_only_the_name_that_the_page_showed(site):
    old_form = form_for(site, "ann")
    site.http.post("/join", data=old_form)
    site.headers("bob")
    site.http.post("/sign-in", data={"link": site.tokens["bob"]})
    assert site.http.post("/sign-out", data={"as": "ann"}).status_code == 409
    site.http.post("/sign-in", data={"kept": "ann"})
    page = site.http.post("/sign-out", data={"as": "ann"}, follow_redirects=True).text
    assert re.findall(r"(?:You are|Switch to) <bdi>(\w+)", page) == ["bob"]
    assert "is taken" in site.http.post("/join", data=old_form).text
