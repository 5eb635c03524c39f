"""Fingers and keys on the site: nothing moves under a finger, and the keys do what the page says."""

import pytest

from tests.boards import CORRIDOR, TWO_BOXES
from tests.browsers import PHONE, button, expect, join, open_level, stands_at, walk
from tests.fingers import cell, middle, phone, touch

pytestmark = pytest.mark.browser
SCREENS = [(320, 520), (390, 640), (390, 720), (412, 840), (667, 340)]


def flick_right(page, x, y):
    touch(page, *([(x + 25 * step, y)] for step in range(6)))


def places(page):
    return [page.locator(part).bounding_box() for part in ("#board", "#timeline", "#redo", "#restart")]


@pytest.mark.parametrize("name", ["", "ann"], ids=["no name", "named"])
@pytest.mark.parametrize("screen", SCREENS, ids=str)
def test_a_win_by_touch_stays_on_screen_and_moves_nothing(serve, new_page, screen, name):
    site, page = serve(), new_page(phone(*screen))
    if name:
        join(page, site, name)
    open_level(page, site, TWO_BOXES)
    before, redo = places(page), middle(page.locator("#redo"))

    def win_by_tapping(point):
        touch(page, [point])
        expect(page.locator("#rank")).to_contain_text("rank 1 of 1" if name else "waits for your name")
        stands_at(page, "7 / 7")
        assert places(page) == before
        expect(page.locator("#win")).to_be_in_viewport(ratio=0.99)
        assert page.evaluate("([x, y]) => document.elementFromPoint(x, y).closest('#board, #redo').id", point)

    for x, y in (2, 2), (4, 2), (1, 2), (1, 3), (2, 3), (3, 3), (3, 3):
        touch(page, [cell(page, TWO_BOXES, x, y)])
    win_by_tapping(cell(page, TWO_BOXES, 4, 3))
    touch(page, [middle(page.locator("#undo"))])
    expect(page.locator("#win")).to_be_hidden()
    win_by_tapping(redo)


def test_a_win_on_a_scrolled_page_is_on_screen(serve, new_page):
    page = new_page(phone(390, 640))
    open_level(page, serve(), TWO_BOXES)
    page.locator("#board").evaluate("(board) => board.scrollIntoView()")
    before = places(page)
    walk(page, "RRlldRR")
    expect(page.locator("#go-on")).to_be_in_viewport(ratio=1)
    assert places(page) == before


def test_what_the_tip_and_the_position_say_moves_nothing(serve, new_page):
    page = new_page(PHONE)
    open_level(page, serve(), TWO_BOXES)
    before = places(page)
    walk(page, "ud" * 6)
    touch(page, [middle(page.locator("#restart"))])
    expect(page.locator("#tip")).to_contain_text("Back at the start")
    board, _, *buttons = places(page)
    assert [board, *buttons] == [before[0], *before[2:]]
    touch(page, [middle(page.locator("#undo"))])
    stands_at(page, "12 / 12")
    at_the_end = places(page)
    page.locator("#timeline").fill("1")
    assert places(page) == at_the_end


def test_a_tap_straight_after_a_winning_flick_counts(serve, new_page):
    site, page = serve(), new_page(phone(390, 840))
    open_level(page, site, CORRIDOR)
    start = cell(page, CORRIDOR, 1, 1)
    flick_right(page, *start)
    flick_right(page, *start)
    touch(page, [middle(page.locator("#go-on"))])
    expect(page).to_have_url(f"{site.url}/levels/{TWO_BOXES.id}")


def test_a_pinch_makes_no_move(serve, new_page):
    page = new_page(PHONE)
    open_level(page, serve(), TWO_BOXES)
    x, y = cell(page, TWO_BOXES, 3, 1)
    touch(page, *([(x - gap, y), (x + gap, y)] for gap in (20, 35, 50, 80)))
    button(page, "Show the whole board").tap()
    touch(page, [cell(page, TWO_BOXES, 1, 1)])
    stands_at(page, "1 / 1")
    touch(page, [cell(page, TWO_BOXES, 2, 1), cell(page, TWO_BOXES, 4, 1)])
    stands_at(page, "1 / 1")


@pytest.mark.parametrize("reach", ["click", "focus"])
def test_enter_goes_on_after_a_win_though_a_button_had_the_focus(serve, new_page, reach):
    site, page = serve(), new_page()
    open_level(page, site, CORRIDOR)
    walk(page, "R")
    getattr(button(page, "Undo"), reach)()
    walk(page, "RR")
    page.keyboard.press("Enter")
    expect(page).to_have_url(f"{site.url}/levels/{TWO_BOXES.id}")
    page.wait_for_load_state()
    page.keyboard.press(",")
    expect(page).to_have_url(f"{site.url}/levels/{CORRIDOR.id}")


def test_a_button_reached_by_tab_still_takes_enter(serve, new_page):
    page = new_page()
    open_level(page, serve(), TWO_BOXES)
    walk(page, "ud")
    button(page, "Undo").focus()
    for position in "1 / 2", "0 / 2":
        page.keyboard.press("Enter")
        stands_at(page, position)


def test_a_replays_keys_work_after_its_speed_is_chosen_or_its_link_copied(serve, new_page):
    site, page = serve(), new_page()
    page.goto(f"{site.url}/solutions/{site.submit('ann', TWO_BOXES, 'RRlldRR').json()['solution_id']}")
    page.locator("#speed").focus()
    page.keyboard.press("ArrowRight")
    expect(page.locator("#counts")).to_contain_text("Move 1 / 7")
    expect(page.locator("#speed")).to_have_value("8")
    button(page, "Copy the link").click()
    page.keyboard.press("Space")
    expect(page.locator("#counts")).to_contain_text("Move 7 / 7")


def test_a_ranking_reads_like_a_page(serve, new_page, monkeypatch):
    monkeypatch.setattr("puzzle.site.paging.PAGE_SIZE", 6)
    site, page = serve(), new_page({"viewport": {"width": 600, "height": 500}})
    for number in range(12):
        site.submit(f"player {number}", TWO_BOXES, "RRlldRR")
    open_level(page, site, TWO_BOXES)
    page.locator("#rankings").evaluate("(part) => part.scrollIntoView()")
    for key in "ArrowDown", "PageDown":
        top = page.evaluate("scrollY")
        page.keyboard.press(key)
        page.wait_for_function("(top) => scrollY > top", arg=top)
    stands_at(page, "0 / 0")
    page.get_by_role("link", name="Next", exact=True).click()
    expect(page.locator("#by-moves").get_by_text("player 6")).to_be_in_viewport()
