"""Warnings, hints and undo to safety in the browser."""

import random

import pytest

from puzzle import Game
from puzzle.engine.solutions.lurd import DIRECTIONS
from puzzle.engine.solutions.score import Metric
from puzzle.site.playable import parsed_level
from puzzle.site.static_files import address
from puzzle.solver.diagnosis import stuck_test
from tests.browsers import INTERCEPTED, button, expect, open_level, stands_at, walk
from tests.leaderboard.harness import OPEN
from tests.solver.brute_force import best_counts, small_boards

pytestmark = pytest.mark.browser

VERDICTS = """async ([scripts, cases]) => {
  const [{ Game }, { STEPS }, { StuckBoxes }] = await Promise.all(
    ["game", "packed-moves", "stuck"].map((name) => import(`${scripts}core/${name}.js`)));
  return cases.map(([level, letters]) => {
    const game = new Game(level);
    for (const letter of letters) game.step(...STEPS[letter]);
    return new StuckBoxes(level).in(game).cells.length > 0;
  });
}"""


def test_a_warning_is_never_false_and_misses_few_that_the_window_s_quick_test_finds(serve, new_page):
    chance, games = random.Random(25), []
    for kinds in ("", "^v<>", "!=~", "^v<>!!!===~~~"):
        for level in small_boards(750, 25, kinds):
            game = Game(level)
            letters = [
                each for each in chance.choices("udlr", k=chance.randrange(25)) if game.step(DIRECTIONS[each])
            ]
            games.append((game, letters))
    page = new_page()
    page.goto(serve().url)
    cases = [(parsed_level(game.level.rows, ""), letters) for game, letters in games]
    warned = found = 0
    for (game, letters), is_stuck in zip(games, page.evaluate(VERDICTS, [address(""), cases]), strict=True):
        assert not (is_stuck and (game.solved or best_counts(game.level, Metric.PUSHES, game))), (
            game.level.rows,
            letters,
        )
        warned += is_stuck
        found += stuck_test(game.level, pulls=False)(game.boxes)
    assert warned > 0.9 * found > 1000


def test_getting_stuck_and_undoing_to_safety_costs_nothing(serve, page):
    open_level(page, serve(), OPEN)
    walk(page, "urDr")
    expect(page.locator("#tip")).to_contain_text("Stuck: the marked box can never reach a goal")
    button(page, "Undo to safety").click()
    expect(page.locator("#tip")).to_contain_text("Back to safety. Move 3", timeout=30_000)
    stands_at(page, "2 / 4")
    walk(page, "ldRR")
    expect(page.locator("#rank")).to_contain_text("waits for your name")


def test_a_hint_asks_first_and_makes_the_win_assisted(serve, page):
    open_level(page, serve(), OPEN)
    page.keyboard.press("h")
    button(page, "Show the hint").click()
    expect(page.locator("#tip")).to_have_text("Hint: make the marked push next.", timeout=30_000)
    walk(page, "udRR")
    expect(page.locator("#win")).to_contain_text("ssisted")


def test_play_goes_on_whatever_the_server_says(serve, new_page):
    page, held = new_page(INTERCEPTED), []
    open_level(page, serve(), OPEN)
    page.route("**/safety", lambda route: held.append(route))

    def answer(act, letters=""):
        with page.expect_request("**/safety"):
            page.keyboard.press("x")
        walk(page, letters)
        expect(page.locator("#moves")).to_be_visible()
        act(held.pop())

    answer(lambda route: route.fulfill(status=429, json={"detail": "the solver is busy: try again soon"}))
    expect(page.locator("#tip")).to_contain_text("the solver is busy")
    answer(lambda route: route.abort())
    expect(page.locator("#tip")).to_contain_text("the server cannot be reached")
    answer(lambda route: route.fulfill(json={"last_winnable": None, "first_lost": None}))
    expect(page.locator("#tip")).to_contain_text("The solver gave up")
    walk(page, "ud")
    with page.expect_response("**/safety"):  # about a position that a push has since left
        answer(lambda route: route.fulfill(json={"last_winnable": 0, "first_lost": 1}), "R")
    walk(page, "u")
    stands_at(page, "4 / 4")


def test_an_assisted_line_says_so_after_a_reload(serve, new_page):
    site, page = serve(), new_page()
    open_level(page, site, OPEN)
    button(page, "Hint").click()
    button(page, "Show the hint").click()
    expect(page.locator("#tip")).to_contain_text("Hint:")
    walk(page, "R")
    page.reload()
    expect(page.locator("#tip")).to_contain_text("This line is assisted")
    button(page, "Restart").click()
    expect(page.locator("#tip")).not_to_contain_text("assisted")
