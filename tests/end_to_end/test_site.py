"""The site, in a real browser, at a desktop's size and a phone's."""

import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from puzzle import Level
from puzzle.formats.reading import parse_pack
from tests.boards import CORRIDOR, CORRIDOR_SOLVED, TWO_BOXES, TWO_BOXES_SOLVED
from tests.browsers import PHONE, button, expect, fits, join, stands_at, walk
from tests.fingers import cell, drag, touch
from tests.processes import eventually
from tests.servers import served_in_a_thread

pytestmark = pytest.mark.browser
NAME = "<img src=x onerror=alert(1)>/.."
BOARD_IS_STILL = """async () => {
    const board = document.querySelector("#board"), before = board.toDataURL();
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    return board.toDataURL() === before;
}"""


def test_a_stranger_plays_reloads_wins_joins_and_is_ranked(serve, page):
    site, requested = serve(), []
    site.submit("rival", TWO_BOXES, "RRlldRR")
    page.on("request", lambda request: requested.append(request.url))
    page.goto(site.url)
    expect(page.get_by_text("Play the first level")).to_be_in_viewport()
    page.get_by_text("Play the first level").click()
    page.wait_for_load_state()
    walk(page, "RR")
    expect(page.locator("#solution")).to_have_value(CORRIDOR_SOLVED)
    page.get_by_text("Next level").click()
    page.wait_for_url(f"**/{TWO_BOXES.id}")

    walk(page, "RRll")
    button(page, "Undo").click()
    page.reload()
    stands_at(page, "3 / 4")
    button(page, "Restart").click()
    page.reload()
    stands_at(page, "0 / 4")
    page.keyboard.press("z")
    page.keyboard.press("y")
    walk(page, "dRR")
    expect(page.locator("#solution")).to_have_value(TWO_BOXES_SOLVED)
    button(page, "Copy").click()
    assert page.evaluate("navigator.clipboard.readText()") == TWO_BOXES_SOLVED

    page.get_by_label("Your name, for").fill("RIVAL")
    button(page, "Join").click()
    expect(page.locator("#name-form")).to_contain_text("is taken")
    page.get_by_label("Your name, for").fill(NAME)
    button(page, "Join").dblclick()
    expect(page.locator("#rank")).to_contain_text(
        "rank 2 of 2. Your best has 7 moves, level with 1 other player"
    )
    expect(page.locator("#by-moves .own")).to_contain_text(NAME)
    assert eventually(lambda: site.ranking(CORRIDOR)) == [(NAME, 2, 2)]

    page.reload()
    expect(page.locator("#rank")).to_contain_text("rank 2 of 2")
    stands_at(page, "7 / 7")
    page.get_by_text("Samples").click()
    expect(page.locator(".solved:visible")).to_have_count(2)
    page.go_back()
    expect(page.locator("#account")).to_have_text(NAME)
    assert all(url.startswith(site.url) for url in requested)


def test_a_win_made_while_the_server_cannot_be_reached_is_sent_later(serve, page):
    site = serve()
    join(page, site, "ann")
    page.goto(f"{site.url}/levels/{CORRIDOR.id}")
    page.context.set_offline(True)
    walk(page, "RR")
    expect(page.locator("#rank")).to_contain_text("will be sent later")
    page.keyboard.press("r")
    assert site.ranking(CORRIDOR) == []
    page.context.set_offline(False)
    expect(page.locator("#by-moves")).to_contain_text("ann")


def test_swipes_taps_held_buttons_and_the_timeline(serve, new_page):
    page = new_page(PHONE)
    page.goto(f"{serve().url}/levels/{TWO_BOXES.id}")
    x, y = cell(page, TWO_BOXES, 3, 2)
    touch(page, [(x, y)], [(x + 30, y)], [(x + 90, y)])
    stands_at(page, "1 / 1")
    touch(page, [cell(page, TWO_BOXES, 5, 1)])
    stands_at(page, "5 / 5")
    button(page, "Undo").tap()
    stands_at(page, "1 / 5")  # the whole walk
    drag(page, (x, y), cell(page, TWO_BOXES, 4, 2))
    expect(page.locator("#pushes")).to_have_text("2")
    walk(page, "udud")
    button(page, "Undo").hover()
    page.mouse.down()
    stands_at(page, "0 / 6")
    page.mouse.up()
    page.locator("#timeline").fill("3")
    stands_at(page, "3 / 6")


def test_joining_survives_a_double_click_reload_and_back_and_the_name_travels(serve, page, new_page):
    site = serve()
    page.goto(site.url)
    join(page, site, "ann")
    page.reload()
    page.go_back()
    expect(page.locator("#account")).to_have_text("ann")
    page.wait_for_load_state()
    page.go_forward()
    button(page, "Copy the sign-in link").click()
    link = page.evaluate("navigator.clipboard.readText()")

    other = new_page()
    other.goto(link)
    button(other, "Sign in as ann").dblclick()
    expect(other.locator("h1")).to_have_text("You are ann")
    assert "token" not in other.url
    other.get_by_text("Sign out", exact=True).click()
    expect(other.locator("#sign-out")).to_contain_text("will lose the name ann")
    button(other, "Sign out anyway").click()
    expect(other.locator("#account")).to_have_text("Join")


def test_a_page_from_before_joining_learns_the_name_on_back(serve, page):
    site = serve()
    page.goto(f"{site.url}/levels/{CORRIDOR.id}")
    walk(page, "RR")
    join(page, site, "ann")
    page.go_back()
    expect(page.locator("#account")).to_have_text("ann")
    expect(page.locator("#rank")).to_contain_text("rank 1 of 1")
    expect(page.locator("#name-form")).to_have_count(0)


def test_a_solution_is_pasted_and_watched(serve, page):
    site = serve()
    page.goto(f"{site.url}/levels/{TWO_BOXES.id}")
    page.get_by_text("Paste a solution").click()
    page.get_by_label("Solution string or LURD").press_sequentially("RRuu")
    page.get_by_label("A name for the ranking").fill("ann")
    button(page, "Verify and submit").click()
    expect(page.locator("#paste-form")).to_contain_text("move 4 (u)")
    stands_at(page, "0 / 0")
    page.get_by_label("Solution string or LURD").fill("RRlldRR")
    button(page, "Verify and submit").dblclick()
    expect(page.locator("#paste-result")).to_contain_text("You are rank 1 of 1")
    page.get_by_text("Watch").first.click()
    page.wait_for_url("**/solutions/*")

    counts = page.locator("#counts")
    fits(page)
    expect(counts).to_contain_text("Move 0 / 7")
    for key, shown in ("End", "Move 7 / 7"), ("ArrowLeft", "Move 6 / 7"), ("Home", "Move 0 / 7"):
        page.keyboard.press(key)
        expect(counts).to_contain_text(shown)
    page.keyboard.press("Space")
    expect(counts).to_have_text("Move 7 / 7 · Pushes 4 · On goals 2 / 2")
    for name, text in ("Copy the link", page.url), ("Copy the string", TWO_BOXES_SOLVED):
        button(page, name).click()
        assert page.evaluate("navigator.clipboard.readText()") == text


def test_a_page_of_another_origin_cannot_act_with_the_cookie(serve, new_page):
    site, page = serve(), new_page()
    join(page, site, "ann")

    class Elsewhere(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            fields = '<input name="solution" value="RR"><button>Go</button>'
            self.wfile.write(f'<form method="post" action="{site.url}{self.path}">{fields}</form>'.encode())

    # Another port of the same host, to which SameSite does not apply.
    with HTTPServer(("127.0.0.1", 0), Elsewhere) as elsewhere:
        threading.Thread(target=elsewhere.serve_forever, args=[0.01], daemon=True).start()
        for path in (f"/levels/{CORRIDOR.id}", "/sign-out"):
            page.goto(f"http://127.0.0.1:{elsewhere.server_port}{path}")
            with page.expect_response(site.url + path) as answer:
                button(page, "Go").click()
            assert answer.value.status in (401, 403)
        elsewhere.shutdown()
    page.goto(site.url)
    assert (site.ranking(CORRIDOR), page.locator("#account").inner_text()) == ([], "ann")


def test_a_large_levels_page_is_light_and_its_view_follows_the_player(tmp_path, new_page):
    level = Level.from_text("50#|#@47-#|23(#48-#|#24($.)#|)#48-#|50#")
    page, requests = new_page(PHONE), []
    page.on("requestfinished", lambda request: requests.append(request))
    with served_in_a_thread(
        str(tmp_path / "large"), {"large": parse_pack(str(level).encode())}, None
    ) as site:
        page.goto(f"{site.url}/levels/{level.id}", wait_until="networkidle")
        assert 20_000 < sum(request.sizes()["responseBodySize"] for request in requests) < 150_000
        walk(page, "r" * 47)
        eventually(lambda: page.evaluate(BOARD_IS_STILL))
        box = page.locator("#board").bounding_box()
        page.touchscreen.tap(box["x"] + box["width"] - 32 * 3.5, box["y"] + 32 * 1.5)
        stands_at(page, "49 / 49")


def test_a_shared_packs_link_tells_a_browser_how_to_join(page, serve):
    url = serve().url
    link = f"{url}/edit#{'0a' * 24}"
    page.goto(link)
    for name, copied in [("Copy the link", link), ("Copy the command", f'puzzle edit "{link}"')]:
        button(page, name).click()
        eventually(lambda copied=copied: page.evaluate("navigator.clipboard.readText()") == copied)
    fits(page)
    page.goto(f"{url}/edit#$(date)")
    expect(page.get_by_text("has lost its secret")).to_be_visible()
    expect(page.locator("#command")).to_be_hidden()


def test_tiles_refuse_with_a_cause_and_a_bridge_swings_in_play_and_in_undo(tmp_path, new_page):
    level = Level.from_text("9#|#@$!~>-.#|9#")
    packs = {"tiles": parse_pack(str(level).encode())}
    with served_in_a_thread(str(tmp_path / "tiles.sqlite3"), packs, "memory://") as site:
        page = new_page()
        page.goto(f"{site.url}/levels/{level.id}")

        def shows_water():
            return page.evaluate("""() => {
              const canvas = document.getElementById("board"), tile = Math.min(84, canvas.height / 3);
              const x = canvas.width / 2, y = canvas.height / 2 + 0.03 * tile;
              const [red, , blue] = canvas.getContext("2d").getImageData(x, y, 1, 1).data;
              return blue > red;
            }""")

        eventually(shows_water)
        walk(page, "R")
        eventually(lambda: not shows_water())
        page.keyboard.press("z")
        eventually(shows_water)
        walk(page, "RRRRl")
        expect(page.locator("#tip")).to_have_text("That drawbridge is up.")
        walk(page, "R")
        solution = page.locator("#solution").input_value()
        assert site.submit("ada", level, solution).json()["moves"] == 5


def test_undo_crosses_restarts_after_a_reload_and_a_link_opens_a_solved_level_at_its_start(serve, new_page):
    site, page = serve(), new_page()
    page.goto(f"{site.url}/")
    older_release = "{line: 'rr', moves: 0, restarts: [{line: 'rr', moves: 2}]}"
    page.evaluate(f"localStorage.setItem('game:{TWO_BOXES.id}', JSON.stringify({older_release}))")
    page.goto(address := f"{site.url}/levels/{TWO_BOXES.id}")
    stands_at(page, "0 / 2")
    walk(page, "urr")
    page.keyboard.press("r")
    walk(page, "d")
    page.reload()
    stands_at(page, "1 / 1")
    for keys, position in (("zz", "3 / 3"), ("yy", "1 / 1"), ("zzzzzz", "2 / 2")):
        for key in keys:
            page.keyboard.press(key)
        stands_at(page, position)
    walk(page, "lldRR")
    expect(page.locator("#win")).to_be_visible()
    page.goto(f"{site.url}/")
    page.goto(address)
    stands_at(page, "0 / 7")
    expect(page.locator("#win")).to_be_hidden()
