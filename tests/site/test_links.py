"""Previews, embedded replays, and reading from other origins."""

import io
from html.parser import HTMLParser

import pytest
from PIL import Image

from tests.browsers import button, expect
from tests.leaderboard.contests import add_contest
from tests.leaderboard.harness import OPEN, hall

ELSEWHERE = {"Origin": "https://club.example"}


def tags_of(site, path):
    tags, parser = {}, HTMLParser()
    parser.handle_starttag = lambda _, given: tags.update(
        {dict(given).get("property"): dict(given).get("content")}
    )
    parser.feed(site.http.get(path).text)
    return tags


def test_each_kind_of_link_has_a_picture_of_its_board_and_texts_stay_texts(serve):
    site, title = serve(), '"><script>&amp;'
    site.submit("ann", OPEN, "RR")
    name = site.publish_pack("ann", 3, title=title, description=title).json()["name"]
    for path in (f"/levels/{OPEN.id}", "/solutions/1", f"/packs/{name}"):
        tags = tags_of(site, path)
        assert tags["og:url"] == site.url + path
        assert Image.open(io.BytesIO(site.http.get(tags["og:image"]).content)).size == (1200, 630)
    assert (tags["og:title"], tags["og:description"]) == (title, f"1 level. {title}")
    assert tags_of(site, f"/levels/{hall(3).id}")["og:description"].startswith(f"Level 1 of {title}.")


def test_only_the_embedded_replay_may_be_framed_and_it_shows_no_secret(serve, set_hour):
    site = serve()
    add_contest(site, "one", OPEN, opens=0)
    site.submit("ann", OPEN, "RR")
    assert site.http.post("/sign-in", data={"link": site.tokens["ann"]}).is_redirect
    assert (
        "frame-ancestors 'none'"
        in site.http.get("/solutions/1").raise_for_status().headers["content-security-policy"]
    )
    assert site.http.get("/solutions/1/embed").status_code == 403
    set_hour(2)
    page = site.http.get("/solutions/1/embed")
    assert "frame-ancestors" not in page.headers["content-security-policy"]
    assert "set-cookie" not in page.headers
    assert "<form" not in page.text


def test_other_origins_may_read_what_is_public_and_no_more(serve):
    site = serve()

    def is_open(method, path, **headers):
        answer = site.http.request(method, path, headers=ELSEWHERE | headers)
        assert "access-control-allow-credentials" not in answer.headers
        return answer.headers.get("access-control-allow-origin") == "*" and answer.status_code != 400

    asking = "Access-Control-Request-"
    assert all(is_open("GET", f"/api/v1/{path}") for path in ("packs", "contests", "solutions/9"))
    assert is_open("OPTIONS", "/api/v1/packs", **{f"{asking}Method": "GET"})
    assert not is_open("OPTIONS", "/api/v1/packs", **{f"{asking}Method": "POST"})
    assert not is_open(
        "OPTIONS", "/api/v1/packs", **{f"{asking}Method": "GET", f"{asking}Headers": "authorization"}
    )
    assert not any(is_open("GET", path) for path in ("/", "/join", "/api/v1/me", "/api/v1/shared"))
    assert not is_open("POST", "/api/v1/players")


@pytest.mark.browser
def test_the_copied_frame_plays_in_another_site_s_page(serve, new_page, file_host):
    site, page = serve(), new_page()
    site.submit("ann", OPEN, "RR")
    page.goto(f"{site.url}/solutions/1")
    button(page, "Copy for a web page").click()
    frame = page.evaluate("navigator.clipboard.readText()")
    file_host.pages["/"] = 200, {"Content-Type": "text/html"}, [frame.encode()]
    page.goto(file_host.url)
    button(page.frame_locator("iframe"), "Play").click()
    expect(page.frame_locator("iframe").locator("#counts")).to_contain_text("Move 2 / 2")
    assert page.evaluate(f"fetch('{site.url}/api/v1/solutions/1').then((each) => each.json())")["moves"] == 2
