import pytest

from tests.app.harness import answer, app_on, fill_in, finish_work, notice, tap
from tests.boards import CORRIDOR, PLAYER_ON_GOAL, TWO_BOXES
from tests.processes import eventually


def test_the_levels_that_lack_a_proof_are_listed_and_lead_to_themselves():
    app = app_on(f"{CORRIDOR}\nRR", f"Second\n\n{TWO_BOXES}", "5#|#@$$.#|5#")
    tap(app, "E", "Ctrl+Shift+P", "Enter")
    labels = [label for label, _ in app.dialog.choices]
    assert labels == ["Level 2, no solution: Second", "Level 3, not playable: Untitled"]
    answer(app, "Level 3")
    assert app.screen.index == 2


def test_the_open_level_is_listed_too_while_only_the_solver_has_proved_it():
    app = app_on(CORRIDOR, TWO_BOXES)
    tap(app, "E")
    eventually(lambda: app.tick(0) is not None and app.screen.report.solutions)
    tap(app, "Ctrl+Shift+P", "Enter")
    assert app.dialog.title == "2 levels to prove first"


@pytest.mark.slow
def test_a_pack_is_published_its_link_copied_and_the_pack_withdrawn(serve, puzzle):
    site, app = serve(), app_on(f"{CORRIDOR}\nRR", f"{PLAYER_ON_GOAL}\nurrdL")
    tap(app, "E", "Ctrl+Shift+P", "Enter")
    fill_in(app, site.url, "ann")
    finish_work(app)
    answer(app, "Copy the link")
    (pack,) = site.get("/published").json()["packs"]
    assert (app.services.clipboard.text, pack["levels"]) == (f"{site.url}/packs/{pack['name']}", 2)
    assert puzzle("submit", "sample.sok", "--publish").out.split()[-1] == app.services.clipboard.text

    tap(app, "Ctrl+Shift+P", "End", "Enter", "Enter")
    assert notice(app).startswith(f"Withdrew {pack['name']}.")
    assert site.get("/published").json()["total"] == 0
