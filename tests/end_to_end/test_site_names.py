"""Names and wins on the site: whose they are, that none is lost, and that the whole page agrees on them."""

import json
from pathlib import Path

import pytest

from tests.boards import CORRIDOR, TWO_BOXES
from tests.browsers import INTERCEPTED, LAUNCH, button, expect, join, open_level, sign_out, stands_at, walk
from tests.leaderboard.harness import OPEN
from tests.processes import eventually

pytestmark = pytest.mark.browser
RELEASED_STORAGE = Path(__file__).parents[1] / "released/0.2.0/local-storage.json"


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def site(serve):
    return serve()


@pytest.fixture
def admin(puzzle, tmp_path):
    return lambda *words: puzzle("admin", *words, "--database", tmp_path / "served.sqlite3")


def win(page, site, says):
    open_level(page, site, CORRIDOR)
    walk(page, "RR")
    expect(page.locator("#rank")).to_contain_text(says)


def link_of(site, name):
    site.headers(name)
    return f"{site.url}/join#token={site.tokens[name]}"


def is_signed_in(page, name):
    expect(page.locator("h1")).to_have_text(f"You are {name}")
    page.wait_for_load_state()


def solved_marks(page, site):
    page.goto(f"{site.url}/packs/samples", wait_until="networkidle")
    return page.locator(".solved:visible").count()


def paste(page, solution):
    page.get_by_label("Solution string or LURD").fill(solution)
    button(page, "Verify and submit").click()


def test_a_sign_in_link_offers_only_to_sign_in_and_the_name_before_is_kept(site, page):
    page.goto(link_of(site, "ann"))
    expect(page.locator(".primary:visible")).to_have_text(["Sign in as ann"])
    page.keyboard.press("Enter")
    is_signed_in(page, "ann")
    page.goto(link_of(site, "ann"))
    expect(page).to_have_url(f"{site.url}/join")
    expect(page.locator(".primary:visible")).to_have_text(["Copy the sign-in link"])
    page.goto(link_of(site, "bob"))
    button(page, "Sign in as bob").click()
    is_signed_in(page, "bob")
    button(page, "Switch to ann").click()
    is_signed_in(page, "ann")
    page.goto(f"{site.url}/join#token=mistyped")
    expect(page.locator("#offer")).to_contain_text("does not know that sign-in link")


def test_a_new_name_inherits_nothing_and_the_same_moves_are_ranked_for_it(site, page):
    join(page, site, "ann")
    win(page, site, "rank 1 of 1")
    sign_out(page, site)
    join(page, site, "bob")
    assert solved_marks(page, site) == 0
    open_level(page, site, CORRIDOR)
    expect(page.locator("#best")).to_have_text("\N{EN DASH}")
    win(page, site, "rank 2 of 2")


def test_a_removed_solution_leaves_no_mark_and_can_be_won_again(site, page, admin):
    join(page, site, "ann")
    win(page, site, "rank 1 of 1")
    admin("remove-solution", 1)
    assert solved_marks(page, site) == 0
    win(page, site, "rank 1 of 1")


def test_a_waiting_win_goes_to_no_other_name(site, new_page):
    page = new_page(INTERCEPTED)
    page.goto(link_of(site, "ann"))
    button(page, "Sign in as ann").click()
    is_signed_in(page, "ann")
    open_level(page, site, CORRIDOR)
    page.context.clear_cookies()
    other_tab = page.context.new_page()
    join(other_tab, site, "bob")
    page.route(
        "**/levels/*", lambda route: route.abort() if route.request.method == "GET" else route.continue_()
    )
    with page.expect_response(lambda response: response.request.method == "POST"):
        walk(page, "RR")
    page.unroute("**/levels/*")
    page.reload()
    expect(page.locator("#rank")).to_contain_text("This win was made as ann")
    assert (solved_marks(page, site), site.ranking(CORRIDOR)) == (0, [])
    page.goto(link_of(site, "ann"))
    button(page, "Sign in as ann").click()
    assert eventually(lambda: site.ranking(CORRIDOR)) == [("ann", 2, 2)]


def test_signing_in_asks_whether_wins_with_no_name_are_yours(site, page):
    win(page, site, "waits for your name")
    page.goto(link_of(site, "ann"))
    page.get_by_label("Give the name the 1 win").uncheck()
    button(page, "Sign in as ann").click()
    is_signed_in(page, "ann")
    assert (solved_marks(page, site), site.ranking(CORRIDOR)) == (0, [])
    page.goto(f"{site.url}/join")
    button(page, "Rank as ann").click()
    assert eventually(lambda: site.ranking(CORRIDOR)) == [("ann", 2, 2)]


@pytest.mark.parametrize("name", ["", "ann"], ids=["no name", "named"])
@pytest.mark.parametrize("closes_first", [True, False], ids=["closed before", "closed in play"])
def test_a_win_made_while_submissions_are_closed_stays_out(site, page, admin, name, closes_first):
    if name:
        join(page, site, name)
    open_level(page, site, CORRIDOR)
    admin("turn-off", "submissions")
    if closes_first:
        page.reload()
    walk(page, "RR")
    expect(page.locator("#win")).to_contain_text("not ranked", ignore_case=True)
    expect(page.locator(".contest")).to_contain_text("Submissions are closed")
    admin("turn-on", "submissions")
    page.reload()
    if not name:
        join(page, site, "ann")
    assert (solved_marks(page, site), site.ranking(CORRIDOR)) == (1, [])


def test_each_pasted_solution_gets_one_answer_and_the_page_agrees(site, page):
    open_level(page, site, TWO_BOXES)
    page.get_by_text("Paste a solution").click()
    page.get_by_label("A name for the ranking").fill("ann")
    for solution, answer, best in [
        ("udRRlldRR", "A new record", 9),
        ("RRuu", "Not accepted", 9),
        ("RRlldRR", "A new record", 7),
        ("ududRRlldRR", "no better than your best", 7),
    ]:
        paste(page, solution)
        expect(page.locator("#paste-form .notice:visible")).to_contain_text([answer])
        expect(page.locator("#paste-form .notice:visible")).to_have_count(1)
        expect(page.locator("#best")).to_have_text(str(best))
        expect(page.locator("#own-rank")).to_contain_text(f"Your best has {best} moves")
    expect(page.locator("#account")).to_have_text("ann")


def test_a_packs_page_shows_the_waiting_wins_that_it_sends(site, new_page):
    page = new_page(INTERCEPTED)
    join(page, site, "ann")
    page.route(
        "**/levels/*", lambda route: route.abort() if route.request.method == "POST" else route.continue_()
    )
    win(page, site, "will be sent later")
    page.goto(f"{site.url}/packs/samples")
    expect(page.locator("#waiting")).to_have_text("1 win waits to be ranked: the server cannot be reached.")
    page.unroute("**/levels/*")
    page.reload()
    expect(page.locator(".levels .card").first).to_contain_text("Record 2 · 1 player")
    expect(page.locator("#waiting")).to_be_hidden()


def test_a_win_and_a_name_given_while_the_server_is_down_wait_and_say_so(site, page):
    open_level(page, site, CORRIDOR)
    page.context.set_offline(True)
    walk(page, "RR")
    expect(page.locator("#rank")).to_contain_text("waits for your name")
    page.get_by_label("Your name, for").fill("ann")
    button(page, "Join").click()
    expect(page.locator("#rank")).to_contain_text("Your win and your name wait")
    page.goto("about:blank")
    page.context.set_offline(False)
    page.goto(site.url)
    expect(page.locator("#account")).to_have_text("ann")
    assert eventually(lambda: site.ranking(CORRIDOR)) == [("ann", 2, 2)]


def test_next_level_joins_under_the_name_that_was_typed(site, page):
    site.headers("taken")
    open_level(page, site, CORRIDOR)
    walk(page, "RR")
    page.get_by_label("Your name, for").fill("taken")
    page.get_by_text("Next level").click()
    expect(page.locator("#name-form")).to_contain_text("is taken")
    page.get_by_label("Your name, for").fill("ann")
    page.get_by_text("Next level").click()
    expect(page).to_have_url(f"{site.url}/levels/{TWO_BOXES.id}")
    assert site.ranking(CORRIDOR) == [("ann", 2, 2)]


def test_a_browser_that_blocks_cookies_and_storage_is_told_and_loses_nothing_unasked(
    site, chromium, tmp_path
):
    (tmp_path / "profile/Default").mkdir(parents=True)
    blocks_cookies = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (tmp_path / "profile/Default/Preferences").write_text(json.dumps(blocks_cookies))
    with chromium.browser_type.launch_persistent_context(tmp_path / "profile", **LAUNCH) as context:
        page = context.new_page()
        open_level(page, site, CORRIDOR)
        walk(page, "RR")
        page.get_by_label("Your name, for").fill("ann")
        button(page, "Join").click()
        expect(page.locator("#name-form")).to_contain_text("cookies are needed")
        assert site.http.post("/api/v1/players", json={"name": "ann"}).status_code == 201
        expect(page.locator("#unsaved")).to_be_in_viewport()
        with page.expect_event("dialog") as asked:
            page.close(run_before_unload=True)
        assert asked.value.type == "beforeunload"
        asked.value.accept()


def test_a_win_that_a_full_storage_cannot_take_is_said_to_be_unsaved(site, page):
    open_level(page, site, CORRIDOR)
    page.evaluate("""() => {
      localStorage.setItem("game:" + location.pathname.split("/").pop(), "x".repeat(200));
      for (let size = 1 << 23; size; size >>= 1) {
        try { localStorage.setItem(size, "x".repeat(size)); } catch {}
      }
    }""")
    walk(page, "RR")
    expect(page.locator("#unsaved")).to_be_visible()


def test_a_browser_as_old_as_ios_15_plays_and_joins(site, page):
    page.add_init_script("delete AbortSignal.timeout; delete Array.prototype.at; delete Object.hasOwn")
    open_level(page, site, CORRIDOR)
    walk(page, "RR")
    page.get_by_label("Your name, for").fill("ann")
    button(page, "Join").click()
    expect(page.locator("#rank")).to_contain_text("rank 1 of 1")


@pytest.mark.parametrize("agrees", [True, False])
def test_safari_is_asked_to_keep_the_games_and_the_page_says_if_it_will_not(site, page, agrees):
    page.add_init_script(f"""
      Object.defineProperty(navigator, "vendor", {{ value: "Apple Computer, Inc." }});
      navigator.storage.persist = async () => (window.wasAsked = true) && {json.dumps(agrees)};""")
    open_level(page, site, CORRIDOR)
    assert (page.evaluate("window.wasAsked"), page.get_by_text("seven days").is_visible()) == (
        True,
        not agrees,
    )


@pytest.mark.parametrize("name", ["", "ann"], ids=["no name", "named"])
def test_the_games_and_wins_that_the_last_release_stored_open_whole(site, page, name):
    if name:
        site.submit(name, CORRIDOR, "RR")
        cookie = f"pushback{site.url.rpartition(':')[2]}"
        page.context.add_cookies([{"name": cookie, "value": site.tokens[name], "url": site.url}])
    page.goto(f"{site.url}/healthz")
    page.evaluate(
        "(stored) => Object.assign(localStorage, stored)", json.loads(RELEASED_STORAGE.read_text())[name]
    )
    assert solved_marks(page, site) == 2
    open_level(page, site, OPEN)
    stands_at(page, "1 / 2")
    for position in "0 / 2", "3 / 3":
        page.keyboard.press("z")
        stands_at(page, position)
    open_level(page, site, TWO_BOXES)
    stands_at(page, "0 / 7")
    expect(page.locator("#best")).to_have_text("7")
    if not name:
        join(page, site, "ann")
    assert eventually(lambda: site.ranking(TWO_BOXES)) == [("ann", 7, 4)]
    assert eventually(lambda: site.ranking(CORRIDOR)) == [("ann", 2, 2)]


def test_a_win_whose_name_the_server_forgot_says_so_and_goes_under_any_spelling(site, new_page, admin):
    page = new_page(INTERCEPTED)
    join(page, site, "Ann")
    page.route(
        "**/levels/*", lambda route: route.abort() if route.request.method == "POST" else route.fallback()
    )
    win(page, site, "Your win waits")
    admin("remove-player", "Ann")
    page.goto(site.url)
    page.unroute("**/levels/*")
    expect(page.locator("#waiting")).to_have_text("1 win waits for the name Ann, which is not in use here.")
    join(page, site, "ann")
    eventually(lambda: site.ranking(CORRIDOR) == [("ann", 2, 2)])
    expect(page.locator("#waiting")).to_be_hidden()
