"""A pack as one HTML file."""

from pathlib import Path

import pytest

from tests.boards import CORRIDOR
from tests.browsers import button, expect, stands_at, walk
from tests.end_to_end.test_site_access import serious_findings
from tests.leaderboard.harness import OPEN

TITLE = '</script><!--<img src=x onerror=alert(1)> & "module:x"'
PACK = f"""Collection: {TITLE}

{OPEN}
Title: {TITLE}
Tip: Try udududududududRR

Solution
udududududududRR

#####
#@$ #
#####

{CORRIDOR}
"""


@pytest.fixture
def game(puzzle, tmp_path):
    (tmp_path / "pack.sok").write_text(PACK)
    done = puzzle("convert", tmp_path / "pack.sok", tmp_path / "game.html")
    assert "Level 2 is left out" in done.err
    assert "Wrote 2 levels" in done.out
    return tmp_path / "game.html"


def test_it_has_no_solution_and_replaces_no_file_unasked(puzzle, game):
    text = game.read_text("utf-8")
    assert "udud" not in text.lower()
    assert "2,2,1,0" not in text
    assert puzzle("convert", "tutorial", game).status == 2
    assert "no Sokoban board" in puzzle("levels", game).err
    assert puzzle("convert", "tutorial", game, "--force").status == 0
    assert game.stat().st_size < 300_000
    assert Path(f"{game}.bak").read_text("utf-8") == text


@pytest.mark.browser
def test_it_plays_from_a_file_with_no_network(game, page):
    fetched = []
    page.on(
        "request", lambda request: request.url.startswith(("blob:", "data:")) or fetched.append(request.url)
    )
    page.goto(game.as_uri())
    assert page.locator("h1").text_content() == TITLE  # as soon as it has loaded
    expect(page.locator("#par")).to_have_text("16")
    walk(page, "urD")
    expect(page.locator("#tip")).to_contain_text("Stuck")
    button(page, "Restart").click()
    walk(page, "RR")
    expect(page.locator("#solution")).to_have_value("2,2,1,0;3,2,1,0")
    page.get_by_role("link", name="Next level").click()
    expect(page.locator("h1 + p")).to_contain_text("Level 2 of")
    stands_at(page, "0 / 0")
    page.get_by_role("link", name="All levels").click()
    assert serious_findings(page) == []
    page.get_by_role("link", name="Gold").click()
    stands_at(page, "0 / 2")
    expect(page.locator("#best")).to_have_text("2")
    assert {each.partition("#")[0] for each in fetched} == {game.as_uri()}
