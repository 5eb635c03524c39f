"""The journey in a browser."""

import pytest

from puzzle.cli.serve import _read_packs
from puzzle.engine.solution_string import format_lurd
from puzzle.library import journey
from puzzle.library.chapters import CHAPTERS
from puzzle.library.journey import STOPS
from puzzle.library.packs import bundled_packs
from tests.browsers import PHONE, expect, fits, walk
from tests.servers import served_in_a_thread

pytestmark = pytest.mark.browser


def served(tmp_path, **options):
    packs, looks = _read_packs({source.name: source for source in bundled_packs()})
    return served_in_a_thread(str(tmp_path / "served.sqlite3"), packs, None, looks=looks, **options)


def win(page, stop):
    entry = journey.entry_of(stop)
    expect(page.locator("h1")).to_have_text(entry.title)
    page.wait_for_load_state()
    expect(page.locator("#idea")).to_be_hidden()
    walk(page, format_lurd(entry.level.player, entry.par.records))
    expect(page.locator("#win")).to_contain_text("Gold")
    assert page.locator("#idea").text_content() == entry.idea


def open_on_the_map(page):
    expect(page.locator(".closed").first).to_be_attached()
    return [link.get_attribute("data-level-id") for link in page.locator("#map [data-level-id][href]").all()]


def test_the_first_chapter_is_played_from_the_home_page_and_leads_to_the_second(tmp_path, page):
    first, second = CHAPTERS[:2]
    with served(tmp_path) as site:
        page.goto(site.url)
        page.get_by_role("link", name="Play the first level").click()
        for stop in first.stops:
            win(page, stop)
            page.locator("#go-on").click()
        expect(page.locator("#chapter-1 .complete")).to_contain_text(f"{len(first.stops)} gold")
        expect(page.locator("#chapter-2 .complete")).to_be_hidden()
        fits(page)
        page.get_by_role("link", name=f"On to {second.title}").click()
        win(page, second.stops[0])
        page.goto(site.url)
        page.get_by_role("link", name="Continue").click()
        expect(page.locator("h1")).to_have_text(journey.entry_of(second.stops[1]).title)


def test_the_map_opens_the_same_levels_as_the_games_from_a_names_ranked_wins(tmp_path, new_page):
    page, solved = new_page(PHONE), {STOPS[0], STOPS[3], STOPS[20]}
    with served(tmp_path) as site:
        for stop in solved:
            entry = journey.entry_of(stop)
            site.submit("ann", entry.level, entry.par.solution)
        page.goto(f"{site.url}/join#token={site.tokens['ann']}")
        page.get_by_role("button", name="Sign in as ann").click()
        expect(page.locator("#account")).to_have_text("ann")
        page.goto(f"{site.url}/journey")
        reach = journey.reach(stop in solved for stop in STOPS)
        assert open_on_the_map(page) == list(map(journey.level_id, [*STOPS[:reach], STOPS[20]]))
        assert reach == 7


def test_the_journey_goes_on_with_no_server(tmp_path, new_page):
    page = new_page(PHONE)
    with served(tmp_path) as site:
        page.goto(f"{site.url}/journey")
        expect(page.locator("#kept-note")).to_contain_text("with no network", timeout=30_000)
    page.goto(f"{site.url}/levels/{journey.level_id(CHAPTERS[1].stops[0])}?pack=~journey")
    for stop in CHAPTERS[1].stops[:2]:
        win(page, stop)
        with page.expect_navigation():
            page.locator("#go-on").click()
    page.goto(f"{site.url}/journey")
    expect(page.locator(".counts")).to_have_text(f"2 of {len(STOPS)} solved")


def test_a_server_that_hides_solutions_has_no_journey_and_tells_no_idea(tmp_path, new_page):
    page = new_page()
    stop = next(stop for stop in STOPS if journey.entry_of(stop).idea)
    with served(tmp_path, hides_solutions=True) as site:
        assert page.goto(f"{site.url}/journey").status == 404
        shown = page.goto(f"{site.url}/levels/{journey.level_id(stop)}?pack=~journey").text()
        assert journey.entry_of(stop).title in shown
        assert journey.entry_of(stop).idea[:20] not in shown
