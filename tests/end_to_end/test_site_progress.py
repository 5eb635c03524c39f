"""Medals, Continue and clearing; playing with no network; and a new release under an open browser."""

import shutil
import socket
from contextlib import ExitStack

import pytest

from puzzle.formats.reading import parse_pack
from puzzle.site import static_files
from tests.boards import CORRIDOR, TWO_BOXES
from tests.browsers import PHONE, button, expect, fits, join, open_level, sign_out, stands_at, walk
from tests.leaderboard.harness import OPEN
from tests.processes import eventually, free_port
from tests.servers import served_in_a_thread

pytestmark = pytest.mark.browser
TITLE = "</script><b>$& two"
RATED = f"Collection: Rated\n\nOne\n\n{CORRIDOR}\nSolution\nRR\n\nTwo\n\n{TWO_BOXES}\nSolution\ndRRlluRR\n"
PACKS = {"rated ü": parse_pack(RATED.encode()), "later": parse_pack(f"Collection: Later\n\n{OPEN}".encode())}
PACKS["rated ü"].entries[1].title = TITLE
SILVER = "dudRRlluRR"
MARK_ASSISTED = "async (script) => (await import(script)).played.markAssisted({ nextMoveToo: true })"


class Server:
    """A server that can be stopped, and started again at the same address."""

    def __init__(self, database):
        self.port, self._database, self._running = free_port(), database, ExitStack()
        self.url = f"http://127.0.0.1:{self.port}"
        self.start()

    def start(self):
        self.site = self._running.enter_context(
            served_in_a_thread(self._database, PACKS, "memory://", self.port)
        )

    def stop(self):
        self._running.close()


@pytest.fixture
def server(tmp_path):
    server = Server(str(tmp_path / "served.sqlite3"))
    yield server
    server.stop()


@pytest.fixture
def page(new_page):
    return new_page(PHONE)


@pytest.fixture
def release(server, tmp_path, monkeypatch):
    """Restarts the server with a script changed, so that a page which runs it has `window.isNew`."""

    def forget():
        static_files.files.cache_clear()
        static_files.version.cache_clear()

    def release():
        server.stop()
        folder = shutil.copytree(static_files.FOLDER, tmp_path / "release")
        with (folder / "static/core/game.js").open("a") as script:
            script.write("globalThis.isNew = true;\n")
        monkeypatch.setattr(static_files, "FOLDER", folder)
        forget()
        server.start()

    yield release
    forget()


def keep_pack(page, server):
    page.goto(f"{server.url}/packs/rated ü")
    expect(page.locator("#kept-note")).to_contain_text("plays with no network")


def follow(page, name):
    with page.expect_navigation():
        page.get_by_role("link", name=name, exact=True).click()


def come_back(page):
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def test_continue_medals_and_the_next_pack_and_a_name_takes_them_to_another_device(server, page, new_page):
    page.goto(server.url)
    follow(page, "Play the first level")
    walk(page, "RR")
    expect(page.locator("#win h2")).to_have_text("Solved! ★★★ Gold")
    page.goto(server.url)
    expect(page.locator(".progress").first).to_contain_text("1 of 2 solved")
    expect(page.locator("#start-place")).to_have_text("Level 2 of Rated")
    follow(page, "Continue")
    walk(page, SILVER)
    expect(page.locator("#win h2")).to_have_text("Solved! ★★ Silver")
    follow(page, "Next pack")
    expect(page.locator("h1")).to_have_text("Later")

    join(page, server, "ann")
    eventually(lambda: server.site.ranking(TWO_BOXES))
    other = new_page()
    other.goto(f"{server.url}/join#token={page.locator('#token').text_content()}")
    button(other, "Sign in as ann").click()
    expect(other.locator("h1")).to_have_text("You are ann")
    other.goto(f"{server.url}/packs/rated ü")
    expect(other.locator(".solved")).to_have_text(["★★★ Gold", "★★ Silver"])
    expect(other.locator(".progress .medals")).to_have_text("★★★ 1 gold ★★ 1 silver")


def test_an_assisted_win_counts_as_solved_but_has_no_medal_and_is_not_sent(server, page):
    join(page, server, "ann")
    open_level(page, server, CORRIDOR)
    walk(page, "R")
    page.evaluate(MARK_ASSISTED, static_files.address("play/open-level.js"))
    walk(page, "R")
    expect(page.locator("#rank")).to_contain_text("Not ranked: the solver helped")
    expect(page.locator("#win h2")).to_have_text("Solved!")
    page.goto(f"{server.url}/packs/rated ü", wait_until="networkidle")
    expect(page.locator(".solved:visible")).to_have_text(["Solved"])
    assert server.site.ranking(CORRIDOR) == []


def test_clearing_asks_first_and_keeps_a_waiting_win_unless_told(server, page):
    open_level(page, server, CORRIDOR)
    walk(page, "RR")
    open_level(page, server, TWO_BOXES)
    walk(page, "d")
    page.goto(server.url)
    page.get_by_text("Clear my progress").click()
    expect(page.locator("#clear-goes")).to_contain_text("Your moves on 2 levels")
    expect(page.locator("#clear-stays")).to_contain_text("1 win that waits")
    fits(page)
    with page.expect_navigation():
        button(page, "Clear it").click()
    expect(page.locator("#waiting")).to_contain_text("1 win waits")

    page.get_by_text("Clear my progress").click()
    page.get_by_label("Also delete the 1 waiting win").check()
    with page.expect_navigation():
        button(page, "Clear it").click()
    expect(page.locator(".progress").first).to_contain_text("0 of 2 solved")
    expect(page.locator("#start")).to_have_text("Play the first level")
    open_level(page, server, TWO_BOXES)
    stands_at(page, "0 / 0")


def test_a_pack_plays_with_no_server_after_one_level_was_opened_and_the_win_is_sent_later(server, page):
    join(page, server, "ann")
    server.site.tokens["ann"] = page.locator("#token").text_content()
    server.site.submit("ann", CORRIDOR, "RR")
    page.goto(server.url)
    open_level(page, server, CORRIDOR)
    eventually(lambda: page.evaluate("caches.match('/offline/packs/rated ü').then(Boolean)"))
    server.stop()

    page.goto(f"{server.url}/join#token=kept")
    expect(page.locator("h1")).to_have_text("No connection")
    follow(page, "Home")
    expect(page.locator(".progress").first).to_contain_text("1 of 2 solved")
    page.locator("#kept-packs a").click()
    page.get_by_text(f"2. {TITLE}").click()
    page.wait_for_url(f"**/{TWO_BOXES.id}?*")
    expect(page.locator("h1")).to_have_text(TITLE)
    walk(page, SILVER)
    expect(page.locator("#win")).to_contain_text("Silver")
    expect(page.locator("#rank")).to_contain_text("will be sent later")
    expect(page.locator("#go-on")).to_have_text("Next pack")

    server.start()
    come_back(page)
    expect(page.locator("#rank")).to_contain_text("You are rank 1 of 1")
    assert server.site.ranking(TWO_BOXES) == [("ann", 10, 4)]
    kept = page.evaluate("""async () => {
      const cache = await caches.open((await caches.keys())[0]);
      return (await cache.keys()).map(({ url }) => new URL(url).pathname.split("/")[1]);
    }""")
    assert set(kept) == {"static", "offline", "pieces.webp"}


def test_after_signing_out_an_offline_page_knows_no_name_and_its_win_is_nobodys(server, page):
    join(page, server, "annabel")
    open_level(page, server, CORRIDOR)
    walk(page, "RR")
    expect(page.locator("#rank")).to_contain_text("rank 1")
    keep_pack(page, server)
    tab = page.context.new_page()
    open_level(tab, server, CORRIDOR)
    tab.wait_for_load_state("networkidle")
    sign_out(page, server)
    server.stop()
    page.go_back()
    expect(page.locator("#kept-note")).to_contain_text("cannot be reached")
    with tab.expect_event("load"):
        come_back(tab)
    assert [each.locator("#account").count() for each in (page, tab)] == [0, 0]
    page.goto(server.url)
    expect(page.locator(".progress").first).to_contain_text("0 of 2 solved")
    open_level(page, server, TWO_BOXES)
    walk(page, SILVER)
    expect(page.locator("#rank")).to_contain_text("This win is kept")
    assert "annabel" not in page.content()
    server.start()
    come_back(page)
    expect(page.get_by_label("Your name, for")).to_be_visible()
    assert server.site.ranking(TWO_BOXES) == []


def test_a_network_that_hangs_falls_back_too(server, page):
    keep_pack(page, server)
    server.stop()
    with socket.create_server(("127.0.0.1", server.port)):  # it never answers
        open_level(page, server, TWO_BOXES)
        walk(page, "dR")
        stands_at(page, "2 / 2")


def test_an_open_page_reloads_for_a_new_release_with_its_moves_and_so_do_offline_ones(server, page, release):
    keep_pack(page, server)
    open_level(page, server, TWO_BOXES)
    release()
    with page.expect_event("load"):
        walk(page, "dRR")
        come_back(page)
    assert page.evaluate("window.isNew")
    stands_at(page, "3 / 3")

    eventually(lambda: page.evaluate("caches.keys()") == [f"pushback-{static_files.version()}"])
    server.stop()
    open_level(page, server, CORRIDOR)
    assert page.evaluate("window.isNew")


def test_a_new_release_waits_for_what_was_typed(server, page, release):
    page.clock.install()
    open_level(page, server, CORRIDOR)
    walk(page, "RR")
    page.get_by_label("Your name, for").fill("an")
    release()
    with page.expect_response(page.url):
        come_back(page)
    page.clock.run_for(10_000)
    assert page.get_by_label("Your name, for").input_value() == "an"
    page.get_by_label("Your name, for").fill("")
    with page.expect_event("load"):
        page.clock.run_for(3000)
    assert page.evaluate("window.isNew")
    expect(page.locator("#win")).to_be_visible()
