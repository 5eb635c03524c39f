import re
from xml.etree import ElementTree

import pytest

from puzzle.leaderboard.storage import scheduling
from tests.browsers import PHONE, expect, fits
from tests.end_to_end.test_site_access import serious_findings
from tests.leaderboard.contests import add_contest, at, operate
from tests.leaderboard.harness import hall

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
    expect(page.locator("#state")).to_have_text(
        re.compile(r"Opens Mon.* 4 Jan 2027.* 10:00 .*1 h 0 min left")
    )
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
