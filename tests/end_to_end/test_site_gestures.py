"""Playing under a thumb: dragging boxes, swiping and holding, zooming, and being told what is in the way."""

import io

import pytest
from PIL import Image

from puzzle import Level
from puzzle.formats.reading import parse_pack
from tests.boards import TWO_BOXES
from tests.browsers import PHONE, button, expect, open_level, stands_at, walk
from tests.fingers import Fingers, cell, drag, line, middle, phone, touch
from tests.servers import served_in_a_thread

pytestmark = pytest.mark.browser
ROOM = Level.from_text("9#|#@6-#|#7-#|#3-$3-#|#7-#|#6-.#|9#")
BARRED = Level.from_text("9#|#@<-#-..#|#$$-~---#|#---#-!-#|9#")
FIELD = Level.from_text("|".join(["60#", "#@57-#", *["#58-#"] * 56, "#55-$.-#", "60#"]))
WORDY = f"Title: {'A very long title ' * 4}\nTip: {'Walk with the arrow keys, and then think. ' * 7}"
PACK = f"{ROOM}\n\n{BARRED}\n\n{FIELD}\n\n{TWO_BOXES}\n{WORDY}\n"
SEEN = "#board, .play :is(button, select):not(.unseen *)"
DANGER = (214, 48, 49)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    database = str(tmp_path_factory.mktemp("gestures") / "site.sqlite3")
    with served_in_a_thread(database, {"rooms": parse_pack(PACK.encode())}, None) as site:
        yield site


@pytest.fixture
def playing(site, new_page):
    """Opens a level, and returns the page and a function that finds a cell on it."""

    def playing(level, device=PHONE):
        page = new_page(device)
        open_level(page, site, level)
        return page, lambda x, y: cell(page, level, x, y)

    return playing


def colour_at(page, point):
    page.evaluate("() => new Promise((done) => requestAnimationFrame(done))")
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB").getpixel(tuple(map(round, point)))


def test_a_dragged_box_goes_round_a_corner_and_one_undo_takes_it_back(playing):
    page, at = playing(ROOM)
    drag(page, at(4, 3), at(6, 4))
    stands_at(page, "9 / 9")
    expect(page.locator("#pushes")).to_have_text("3")
    button(page, "Undo").tap()
    stands_at(page, "0 / 9")


def test_the_mouse_drags_a_box_however_fast(playing):
    page, at = playing(ROOM, {"viewport": {"width": 1280, "height": 720}})
    page.mouse.move(*at(4, 3))
    page.mouse.down()
    page.mouse.move(*at(7, 5))
    page.mouse.up()
    expect(page.locator("#win")).to_be_visible()


def test_a_tapped_box_lights_where_it_can_go_until_it_is_tapped_again(playing):
    page, at = playing(ROOM)
    page.wait_for_load_state("networkidle")
    unlit = colour_at(page, at(6, 4))
    touch(page, [at(4, 3)])
    assert colour_at(page, at(6, 4)) != unlit
    touch(page, [at(4, 3)])
    assert colour_at(page, at(6, 4)) == unlit
    touch(page, [at(4, 3)])
    touch(page, [at(7, 5)])
    expect(page.locator("#win")).to_be_visible()


def test_a_flick_that_starts_on_a_box_is_a_step(playing):
    page, at = playing(ROOM)
    touch(page, *line(at(4, 3), at(6, 3)))
    stands_at(page, "1 / 1")
    expect(page.locator("#pushes")).to_have_text("0")


def test_a_held_swipe_walks_on_and_turns(playing):
    page, at = playing(ROOM)
    fingers = Fingers(page, seconds=0.1).move(*line(at(1, 2), at(2, 2)))
    stands_at(page, "6 / 6")
    expect(page.locator("#tip")).to_have_text("A wall is in the way.")
    fingers.move(*line(at(2, 2), at(2, 4)))
    stands_at(page, "10 / 10")
    fingers.lift()


@pytest.mark.parametrize(
    ("do", "marked", "reason"),
    [
        (lambda page, at: walk(page, "r"), (2, 1), "Those spikes point the other way."),
        (lambda page, at: touch(page, [at(4, 1)]), (4, 1), "That is a wall."),
        (lambda page, at: touch(page, [at(1, 3)]), (1, 2), "no way to walk there. A box is in the way."),
        (lambda page, at: touch(page, [at(2, 2)]), (2, 2), "cannot be pushed anywhere"),
        (
            lambda page, at: (touch(page, [at(1, 2)]), touch(page, [at(3, 3)])),
            (3, 3),
            "cannot be pushed there",
        ),
        (lambda page, at: (walk(page, "drr"), touch(page, [at(5, 1)])), (3, 2), "A box is in the way."),
        (lambda page, at: walk(page, "drr"), (4, 2), "That drawbridge is up."),
    ],
)
def test_what_is_blocked_is_marked_and_explained(playing, do, marked, reason):
    page, at = playing(BARRED, phone(640, 640))
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 60)
    x, y = at(*marked)
    do(page, at)
    page.clock.run_for(500)
    expect(page.locator("#tip")).to_contain_text(reason)
    assert Image.open(io.BytesIO(page.screenshot())).getpixel((round(x), round(y) - 11))[:3] == DANGER


def test_two_fingers_zoom_out_to_the_whole_board_and_pan_a_close_one(playing):
    page, at = playing(FIELD)
    expect(page.locator("#tip")).to_contain_text("Two fingers zoom")
    box, (x, y) = page.locator("#board").bounding_box(), middle(page.locator("#board"))
    touch(page, *([(x - 40 - shift, y), (x + 40 - shift, y)] for shift in range(0, 65, 8)))
    touch(page, [(box["x"] + 16, box["y"] + 48)])  # two cells of 32 pixels have gone by
    stands_at(page, "1 / 1")
    touch(page, *([(x - gap, y), (x + gap, y)] for gap in range(140, 10, -20)))
    expect(button(page, "Zoom in")).to_be_visible()
    touch(page, [at(50, 50)])
    stands_at(page, "98 / 98")
    button(page, "Zoom in").tap()
    touch(page, [(x - 64, y)])
    stands_at(page, "100 / 100")


def test_the_wheel_and_keys_zoom(playing):
    page, at = playing(FIELD, {"viewport": {"width": 1280, "height": 720}})
    page.keyboard.press("0")
    page.mouse.move(*at(50, 50))
    page.keyboard.down("Control")
    for _ in range(5):
        page.mouse.wheel(0, -100)
    page.keyboard.up("Control")
    expect(button(page, "Show the whole board")).to_be_visible()
    page.mouse.down()
    page.mouse.up()
    expect(page.locator("#moves")).not_to_have_text("0")
    for key, offer in ("0", "Zoom in"), ("+", "Show the whole board"), ("-", "Zoom in"):
        page.keyboard.press(key)
        expect(button(page, offer)).to_be_visible()


def test_a_tip_names_the_controls_of_the_device(playing):
    expect(playing(TWO_BOXES)[0].locator("#tip")).to_contain_text("Swipe to walk, and")
    expect(playing(TWO_BOXES, {})[0].locator("#tip")).not_to_contain_text("Swipe")


@pytest.mark.parametrize(
    "screen", [(320, 520), (390, 664), (568, 320), (667, 375), (844, 390), (768, 950), (1280, 650)], ids=str
)
def test_everything_fits_and_nothing_moves_whatever_is_said(site, playing, screen):
    def places():
        return [part.bounding_box() for part in page.locator(SEEN).all()]

    def all_fit():
        for box in places():
            assert 0 <= box["x"] <= screen[0] - box["width"]
            assert 0 <= box["y"] <= screen[1] - box["height"]
            assert min(box["width"], box["height"]) >= 44

    page, _ = playing(ROOM, phone(*screen))
    before = places()
    all_fit()
    assert min(before[0]["width"], before[0]["height"]) >= 250
    open_level(page, site, TWO_BOXES)
    for letters in "", "l", "RRR", "zz", "lldRR":  # a long title and tip, a wall, a stuck box, a win
        for letter in letters:
            page.keyboard.press("z") if letter == "z" else walk(page, letter)
        assert places() == before
    page.goto(f"{site.url}/solutions/{site.submit('ann', TWO_BOXES, 'RRlldRR').json()['solution_id']}")
    all_fit()
