"""Playing by keyboard alone and with a screen reader, and what axe-core finds."""

from pathlib import Path

import pytest

from tests.browsers import DESKTOP, PHONE, button, expect, join, open_level, stands_at, walk
from tests.leaderboard.harness import OPEN

pytestmark = pytest.mark.browser

AXE = Path(__file__).parents[1] / "script_checks/node_modules/axe-core/axe.min.js"


def serious_findings(page):
    if not AXE.exists():
        pytest.skip("needs axe-core: npm --prefix tests/script_checks install")
    # A dialog that is fading in has too little contrast.
    page.evaluate("document.getAnimations().forEach((each) => each.finish())")
    page.evaluate(AXE.read_text("utf-8"))
    return [
        (page.url, found["id"], [node["html"][:150] for node in found["nodes"][:3]])
        for found in page.evaluate("axe.run({preload: false, resultTypes: ['violations']})")["violations"]
        if found["impact"] in ("serious", "critical")
    ]


@pytest.mark.parametrize(("device", "scheme"), [(DESKTOP, "light"), (PHONE, "dark")], ids=["light", "dark"])
def test_axe_finds_nothing_serious(serve, new_page, device, scheme):
    site, page, found = serve(), new_page({**device, "color_scheme": scheme}), []
    site.submit("bob", OPEN, "udRR")
    published = site.publish_pack("bob", 3).json()["name"]
    open_level(page, site, OPEN)
    for keys in (
        "ArrowUp ArrowRight ArrowDown",
        "z z z ArrowRight b",
        "Escape t",
        "Escape h",
        "Escape ArrowRight",
    ):
        for key in keys.split():
            page.keyboard.press(key)
        found += serious_findings(page)
    expect(page.locator("#win")).to_be_visible()
    paths = (
        "/ /packs/samples /packs/samples/standings /published /player?name=bob /solutions/1 "
        "/solutions/1/embed /join /edit /nowhere"
    )
    for path in [*paths.split(), f"/packs/{published}"]:
        page.goto(site.url + path)
        found += serious_findings(page)
    join(page, site, "ann")
    assert found + serious_findings(page) == []


def test_a_screen_reader_is_told_each_move_and_can_read_the_board(serve, new_page):
    page = new_page()
    open_level(page, serve(), OPEN)
    speech, board = page.locator("#speech"), page.locator("#board")
    board.focus()
    for key, words in [
        ("ArrowLeft", "A wall is in the way."),
        ("ArrowRight", "Pushed right: box. 1 box to go. At row 3, column 3."),
        ("ArrowUp", "Walked up. At row 2, column 3."),
        ("z", "Back 1 move. At row 3, column 3."),
    ]:
        page.keyboard.press(key)
        expect(speech).to_have_text(words)
    page.keyboard.press("t")
    expect(page.get_by_role("dialog")).to_contain_text("right, box; down, floor")
    expect(page.get_by_role("listitem").nth(2)).to_have_text(
        "Row 3: wall, floor, you, box, goal, floor, wall."
    )
    page.keyboard.press("Escape")
    expect(board).to_be_focused()
    walk(page, "urD")
    expect(speech).to_contain_text("Pushed down: box. 1 box to go. At row 3, column 4. Stuck:")
    button(page, "Step left").dispatch_event("click")
    stands_at(page, "5 / 5")
