import re
from xml.etree import ElementTree

import pytest

from puzzle.engine.solutions.score import Metric
from puzzle.leaderboard.storage import scheduling
from tests.browsers import PHONE, expect, fits, open_level, walk
from tests.end_to_end.test_site_access import serious_findings
from tests.leaderboard.contests import add_contest, at, operate
from tests.leaderboard.harness import OPEN, hall
from tests.site.test_pages import form_for

TITLE = "<b>Week & 1</b>"


@pytest.fixture
def site(serve, set_hour):
    site = serve()
    add_contest(site, "one", hall(3), hall(4), season="spring")
    operate(site, scheduling.change, "one", title=TITLE, description=TITLE)
    return site


def test_the_winners_replays_are_those_that_were_in_time(site, set_hour):
    def replays(path):
        return re.findall(r'href="/solutions/(\d+)"', site.http.get(path, follow_redirects=True).text)

    set_hour(1)
    site.submit("ann", hall(3), "RlrRR")
    site.submit("bob", hall(4), "RRRR")
    assert replays("/contests/one") == replays("/player?name=ann") == replays(f"/levels/{hall(3).id}") == []
    set_hour(2)
    site.submit("ann", hall(3), "RRR")
    assert replays("/contests/one") == replays("/packs/one/standings") == ["2", "1"]
    assert "no longer counts" in site.http.get(f"/levels/{hall(3).id}").text
    for path in ("/", "/contests", "/contests/one", "/seasons/spring", "/packs/one"):
        assert "&lt;b&gt;Week &amp; 1" in (text := site.http.get(path).text)
        assert TITLE not in text


def test_the_feed_has_news_at_each_change(site, set_hour):
    entries = []
    for hour in range(3):
        set_hour(hour)
        site.submit("ann", hall(3), "RRR")
        (entry,) = ElementTree.fromstring(site.http.get("/contests.atom").content).findall("{*}entry")
        entries.append(
            {name: entry.findtext(f"{{*}}{name}") for name in ("id", "title", "updated", "summary")}
        )
    assert [each["title"] for each in entries] == [
        f"{TITLE} {end}" for end in ("is coming", "is open", "has closed")
    ]
    assert len({each["id"] for each in entries}) == 3
    assert (entries[2]["updated"], entries[2]["summary"][:8]) == (at(2), "ann won.")


@pytest.mark.browser
def test_a_page_has_the_visitor_s_zone_and_turns_over_by_the_server_s_clock(site, set_hour, new_page):
    page = new_page({**PHONE, "timezone_id": "Asia/Tokyo", "locale": "en-GB"})
    page.clock.install(time="2020-01-01T00:00:00Z")  # a device whose clock is wrong
    page.goto(f"{site.url}/contests/one")
    expect(page.locator("#state")).to_have_text(re.compile(r"Opens Mon.* 4 Jan 2027.* 10:00 .*in 1 h 0 min"))
    set_hour(1)
    site.submit("ann", hall(3), "RRR")
    page.clock.fast_forward("01:00:01")
    expect(page.locator(".levels a")).to_have_count(2)
    set_hour(2)
    page.clock.fast_forward("01:00:01")
    expect(page.get_by_role("link", name="Watch")).to_be_visible()
    for path in ("/contests/one", "/", "/contests", "/seasons/spring", f"/levels/{hall(3).id}"):
        page.goto(site.url + path)
        fits(page)
        assert serious_findings(page) == []


def test_a_level_s_page_gives_the_rank_that_decides_the_contest_and_says_when_it_is_over(site, set_hour):
    room = OPEN.with_symbols({(5, 3): "#"})  # a board that the server does not have yet
    add_contest(site, "two", room, by=Metric.PUSHES)
    set_hour(1)
    site.submit("ann", room, "udududududududRR")
    site.http.post(f"/levels/{room.id}", data={"solution": "RurrdLulldRR", **form_for(site, "bob")})
    assert "Entered with 4 pushes. You are rank 2 of 2" in site.http.get(f"/levels/{room.id}").text
    set_hour(2)
    assert "takes no more wins. You are rank 2 of 2" in site.http.get(f"/levels/{room.id}").text


@pytest.mark.browser
def test_a_win_with_no_name_says_that_it_is_not_entered_and_leads_to_the_form(site, set_hour, new_page):
    set_hour(1)
    page = new_page(PHONE)
    open_level(page, site, hall(3))
    expect(page.locator("#contest-line")).to_contain_text("Fewest moves, 1 h 0 min left")
    walk(page, "RRR")
    expect(page.locator("#rank")).to_contain_text("Not entered yet")
    page.get_by_role("link", name="Join now").tap()
    expect(page.locator("#name-form input[name=name]")).to_be_in_viewport()
    page.keyboard.type("eve\n")
    expect(page.locator("#rank")).to_contain_text("Entered with 3 moves")


def test_a_contest_s_level_credits_its_author(site, set_hour):
    add_contest(site, "two", f"{hall(5)}\nAuthor: Ada")
    set_hour(1)
    assert "by <bdi>Ada</bdi>" in site.http.get(f"/levels/{hall(5).id}").text
