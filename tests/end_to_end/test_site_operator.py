"""What a visitor sees of a renaming and of a ban, and reporting a pack."""

import pytest

from tests.boards import CORRIDOR
from tests.browsers import button, expect, fits, join, open_level, walk
from tests.leaderboard.harness import hall

pytestmark = pytest.mark.browser


@pytest.fixture
def site(serve):
    return serve()


@pytest.fixture
def admin(puzzle, tmp_path):
    return lambda *words: puzzle("admin", *words, "--database", tmp_path / "served.sqlite3")


def test_a_win_waits_through_a_ban_and_follows_a_renaming(site, new_page, admin):
    page = new_page()
    join(page, site, "ann")
    admin("ban", "ann", "--reason", "a rude name")
    open_level(page, site, CORRIDOR)
    expect(page.locator("#ban")).to_contain_text("banned this name (a rude name)")
    walk(page, "RR")
    expect(page.locator("#rank")).to_contain_text("will be sent later: the operator has banned")
    admin("rename-player", "ann", "Zo'e")
    admin("ban", "ann", "--undo")
    page.reload()
    expect(page.locator("#own-rank")).to_contain_text("You are rank 1 of 1")
    expect(page.locator("#waiting")).to_be_hidden()
    assert site.ranking(CORRIDOR) == [("Zo'e", 2, 2)]


def test_a_page_that_was_open_during_a_renaming_still_ranks_its_win(site, new_page, admin):
    page = new_page()
    join(page, site, "ann")
    open_level(page, site, CORRIDOR)
    admin("rename-player", "ann", "Zoe")
    walk(page, "RR")
    expect(page.locator("#rank")).to_contain_text("You are rank 1 of 1")
    expect(page.locator("#account")).to_have_text("Zoe")


def test_a_stranger_reports_a_level(site, page, admin):
    site.publish_pack("ann", 3)
    open_level(page, site, hall(3))
    page.get_by_role("link", name="Report this level").click()
    page.get_by_label("What is wrong").fill("It is <b>mine</b>")
    fits(page)
    button(page, "Send the report").click()
    expect(page.locator("main")).to_contain_text("has your report")
    assert "It is <b>mine</b>" in admin("reports").out
