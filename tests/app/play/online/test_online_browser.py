import pytest

from puzzle.app.play.level.open_level import Mode
from puzzle.app.play.online.online_browser import Tab
from puzzle.library.importing import add_contents
from puzzle.player.outbox import Outbox
from tests.app.harness import app_on, fill_in, finish_work, line, resumed, tap
from tests.boards import CORRIDOR, PLAYER_ON_GOAL, TWO_BOXES
from tests.leaderboard.harness import NEW_LEVEL


def rows(app, field):
    finish_work(app)
    return [getattr(row, field) for row in app.dialog.listing.rows]


@pytest.mark.slow
def test_packs_are_searched_and_played_with_no_name(serve):
    site, app = serve(), app_on(CORRIDOR)
    pack = {"name": "rooms", "title": "Odd rooms", "author": "Ann", "description": "", "levels": [NEW_LEVEL]}
    name = site.http.post("/api/v1/packs", json=pack, headers=site.headers("ann")).json()["name"]
    tap(app, "G")
    fill_in(app, site.url)
    assert rows(app, "name") == ["samples", "community", name]
    for letter in "odd":
        app.dialog.type(letter)
    assert rows(app, "title") == ["Odd rooms"]
    tap(app, "Enter")
    finish_work(app)
    assert (app.dialog, app.screen.place.level, Outbox().accounts()) == (None, PLAYER_ON_GOAL, [])

    site.submit("bob", PLAYER_ON_GOAL, NEW_LEVEL["solution"])
    app = resumed()
    tap(app, "G", "Shift+Tab")
    assert (app.dialog.tab, rows(app, "player")) == (Tab.STANDINGS, ["bob"])


def test_a_downloaded_pack_has_the_standings_of_its_name_on_the_server(serve):
    site, app = serve(), app_on(CORRIDOR)
    site.submit("bob", CORRIDOR, "RR")
    add_contents(str(PLAYER_ON_GOAL).encode(), "samples")
    Outbox().choose_server(site.url)
    tap(app, "G")
    finish_work(app)
    tap(app, "Enter")
    finish_work(app)
    tap(app, "G", "Left")
    assert (app.screen.place.source.name, rows(app, "player")) == ("samples-2", ["bob"])


def test_a_ranking_has_the_players_own_row_more_pages_and_replays(serve, monkeypatch):
    monkeypatch.setattr("puzzle.app.play.online.online_browser.ROWS_A_PAGE", 2)
    site, app = serve(), app_on(TWO_BOXES)
    for name, moves in ("bob", "RRlldRR"), ("cy", "RRlldRR"), ("ann", "dRRlluRR"):
        site.submit(name, TWO_BOXES, moves)
    Outbox().choose_account(site.url, "ann", site.tokens["ann"])
    tap(app, "G", "Tab", "Tab")
    assert (rows(app, "player"), app.dialog.listing.own.rank) == (["bob", "cy"], 3)
    tap(app, "End", "Enter")
    assert (rows(app, "player"), app.dialog.has_more) == (["bob", "cy", "ann"], False)
    tap(app, "Home", "Enter")
    finish_work(app)
    assert (app.dialog, app.screen.mode, line(app).replace("*", "")) == (None, Mode.WATCHING, "RRlldRR")


def test_a_wrong_server_is_named_and_can_be_changed(serve, file_host):
    site, app = serve(), app_on(PLAYER_ON_GOAL)
    Outbox().choose_server(file_host.url)
    finish_work(app, 60)
    assert file_host.requests == []
    tap(app, "G")
    finish_work(app)
    assert "did not answer as a Pushback leaderboard" in app.dialog.problem
    tap(app, "Ctrl+G")
    fill_in(app, f"{site.url}/packs/samples")
    assert rows(app, "name") == ["samples"]
    tap(app, "Tab", "Tab")
    finish_work(app)
    assert app.dialog.problem == "This server does not have this level."
