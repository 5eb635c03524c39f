"""No move is lost in the browser: branches, bookmarks, rejoining, and two tabs."""

import pytest

from puzzle import Level
from puzzle.formats.reading import parse_pack
from tests.browsers import button, expect, open_level, stands_at, walk
from tests.fingers import phone
from tests.servers import served_in_a_thread

pytestmark = pytest.mark.browser
ROOM = Level.from_text("8#|#6-#|#@$--.-#|#-$--.-#|#6-#|8#")
WIN = "udRRRllldRRR"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    database = str(tmp_path_factory.mktemp("lines") / "site.sqlite3")
    with served_in_a_thread(database, {"rooms": parse_pack(str(ROOM).encode())}, None) as site:
        yield site


@pytest.fixture
def page(site, new_page):
    open_level(page := new_page(), site, ROOM)
    return page


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def titles(page):
    return page.locator(".branch-list b")


def another_tab(page):
    (tab := page.context.new_page()).goto(page.url)
    return tab


def test_a_thumb_goes_back_to_an_abandoned_line_names_it_and_deletes_another(site, new_page):
    open_level(page := new_page(phone(320, 520)), site, ROOM)
    walk(page, "RR")
    press(page, "z", "z")
    walk(page, "dR")
    expect(page.locator("#timeline-marks .fork")).to_have_count(1)
    button(page, "Branches").tap()
    expect(titles(page)).to_have_text(["#1 Box A right 2", "You are here · #2 Box B right 1"])
    button(page, "Bookmark #1 Box A right 2").tap()
    page.get_by_label("Name", exact=True).fill("<b>top</b>")
    button(page, "Keep").tap()
    titles(page).get_by_text("<b>top</b>").tap()
    expect(page.locator("#tip")).to_have_text("Now on <b>top</b>. The line that you left is kept.")
    expect(page.locator("#timeline-marks .bookmark")).to_have_count(1)
    page.reload()
    button(page, "Branches").tap()
    for answer, left in ("Cancel", 2), ("Delete it", 1):
        button(page, "Delete #2 Box B right 1").tap()
        button(page, answer).tap()
        expect(titles(page)).to_have_count(left)


def test_the_keyboard_alone_reaches_every_line_of_a_long_list(page):
    for _ in range(22):
        press(page, "ArrowRight", "z", "ArrowUp", "ArrowDown")
    press(page, "n", "x", "Enter", "b")
    expect(page.locator(":focus")).to_contain_text("You are here · x")
    press(page, "ArrowUp", "ArrowUp", "ArrowUp", "Enter")
    expect(titles(page)).to_have_count(20)
    expect(page.locator(":focus")).to_contain_text("#20 Box A right 1")
    press(page, "Delete", "Tab", "Enter")
    expect(page.locator(":focus")).to_contain_text("#21 Box A right 1")
    press(page, "Enter")
    stands_at(page, "41 / 41")
    press(page, "z")
    stands_at(page, "40 / 41")


def test_no_key_is_lost_after_a_dialog(page):
    press(page, "n", "x", "Enter", "ArrowUp", "b", "Escape", "ArrowRight")
    stands_at(page, "2 / 2")


def test_a_shorter_start_rejoins_a_win_and_starting_afresh_spoils_nothing(page):
    walk(page, WIN)
    press(page, "r", "ArrowDown", "ArrowUp", "ArrowRight")
    stands_at(page, "3 / 3")
    expect(page.locator("#timeline-marks .rest")).to_have_count(0)
    press(page, "r", "ArrowRight")
    expect(page.locator("#tip")).to_have_text("Redo rejoins your best, 2 moves shorter: a win in 10.")
    expect(page.locator("#timeline-marks .rest.wins")).to_have_count(1)
    press(page, "End")
    expect(page.locator("#score")).to_contain_text("10 moves, 6 pushes")


def test_rejoining_an_assisted_line_asks_first(page):
    page.evaluate("""async () => {
      const scripts = document.querySelector("script[type=module]").src.replace(/pages.*/, "");
      (await import(`${scripts}play/open-level.js`)).played.markAssisted({ nextMoveToo: true });
    }""")
    walk(page, WIN)
    press(page, "r", "ArrowRight", "End")
    button(page, "Cancel").click()
    stands_at(page, "1 / 1")
    press(page, "End")
    button(page, "Assisted: a win in 10 moves").click()
    expect(page.locator("#score")).to_contain_text("Assisted")


def test_a_closed_tabs_moves_outlast_a_move_in_another(page):
    walk(tab := another_tab(page), "ud" * 10)
    tab.close(run_before_unload=True)
    page.wait_for_function("() => Object.keys(localStorage).some((key) => key.startsWith('game:'))")
    walk(page, "d")
    page.reload()
    press(page, "b")
    expect(page.locator(".branch-list small")).to_contain_text(["20 moves"])
    expect(titles(page)).to_have_count(2)


def test_a_game_that_another_tab_clears_goes_from_this_one_too(page):
    press(page, "ArrowRight", "z", "ArrowDown")
    page.reload()
    another_tab(page).evaluate("localStorage.clear()")
    stands_at(page, "0 / 0")
    walk(page, "u")
    page.reload()
    press(page, "b")
    expect(titles(page)).to_have_text(["You are here · #1 Walked up 1"])


def test_an_undone_restart_is_redone_after_a_reload(page):
    walk(page, "ud" * 5)
    press(page, "r", "ArrowDown", "ArrowDown", "z", "z", "z")
    page.reload()
    stands_at(page, "10 / 10")
    press(page, "y", "End")
    stands_at(page, "2 / 2")
