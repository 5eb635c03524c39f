"""The daily level in the browser."""

import pytest

from puzzle.protocol.share_line import share_line
from tests.browsers import PHONE, button, expect, fits, join, walk
from tests.leaderboard.contests import add_days
from tests.leaderboard.harness import hall

pytestmark = pytest.mark.browser

SMALL_PHONE = PHONE | {"viewport": {"width": 320, "height": 520}}


def win(page, site, day, path="/daily", detour=""):
    page.goto(site.url + path)
    walk(page, "r" + detour + "r" * (day + 9))
    expect(page.locator("#win")).to_be_visible()


def test_a_streak_needs_no_name_outlasts_joining_and_is_not_mended(serve, new_page, set_hour):
    site, page = serve(), new_page(SMALL_PHONE)
    add_days(site, 5)
    for day in (1, 2):
        set_hour(24 * day + 5)
        win(page, site, day)
        expect(page.locator("#streak")).to_have_text(
            f"Solved in {day + 10} moves. Streak: {day} day{'s' * (day - 1)}."
        )
    button(page, "Copy the line").click()
    assert page.evaluate("navigator.clipboard.readText()") == share_line(site.url, "2027-01-06", 12, 12, 2)
    fits(page)
    win(page, site, 0, "/daily/2027-01-04", detour="lr")
    expect(page.locator("#share-line")).to_have_value(share_line(site.url, "2027-01-04", 12, 10, 0))

    set_hour(24 * 3)
    join(page, site, "ann")
    win(page, site, 3)
    expect(page.locator("#daily #own-rank")).to_contain_text("rank 1 of 1")
    page.goto(site.url)
    expect(page.locator("#streak")).to_have_text("Solved in 13 moves. Streak: 3 days.")
    expect(page.locator("#today")).to_contain_text("left")


def test_a_page_that_is_open_at_midnight_keeps_its_level_and_says_that_its_day_is_over(
    serve, new_page, set_hour
):
    site, page = serve(), new_page(SMALL_PHONE)
    add_days(site, 2)
    set_hour(23.5)
    page.clock.install()
    page.goto(f"{site.url}/daily")
    expect(page.locator("#day-line")).to_have_text("Today's level, 30 min left")
    expect(page.locator("#daily")).to_contain_text("Hints and other players' solutions wait")
    walk(page, "rrr")
    board = page.locator("#board").bounding_box()

    set_hour(24)
    page.clock.fast_forward("30:01")
    expect(page.locator("#day-line")).to_contain_text("A past day")
    expect(page.locator("#reload-for-hints")).to_be_visible()
    walk(page, "r" * 7)
    assert (page.locator("#board").bounding_box(), page.url) == (board, f"{site.url}/levels/{hall(10).id}")
    expect(page.locator("#win")).to_be_visible()
    page.goto(site.url)
    expect(page.locator("#streak")).to_have_text("Not solved yet. Streak: 0 days.")
