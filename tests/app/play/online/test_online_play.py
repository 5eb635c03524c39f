import socket

import pytest

from puzzle import verify
from puzzle.player.outbox import Outbox
from puzzle.player.solution_store import SolutionStore
from tests.app.harness import app_on, fill_in, finish_work, line, notice, paste, tap, walk
from tests.boards import CORRIDOR, PLAYER_ON_GOAL, TWO_BOXES


def test_a_pasted_link_is_added_and_played(file_host):
    app = app_on(CORRIDOR)
    file_host.pages["/rooms.sok"] = f"Collection: Rooms\nAuthor: Ann\n\n{TWO_BOXES}".encode()
    paste(app, f"{file_host.url}/rooms.sok\n")
    assert notice(app) == "Added Rooms. It is under All levels, and commands call it rooms."
    assert (app.screen.place.level, app.screen.place.pack.author) == (TWO_BOXES, "Ann")
    paste(app, f"{file_host.url}/gone.sok")
    assert notice(app) == "Not downloaded: the server gave no file (HTTP 404)"


def test_a_download_with_nothing_playable_leaves_the_player_where_they_were(file_host):
    app = app_on(CORRIDOR)
    file_host.pages["/bad.sok"] = b"######\n#@$$.#\n######"
    paste(app, f"{file_host.url}/bad.sok")
    assert (notice(app).startswith("Cannot play that"), app.screen.place.level) == (True, CORRIDOR)


def test_a_download_does_not_pull_the_player_out_of_the_editor(file_host):
    app = app_on(CORRIDOR)
    file_host.pages["/rooms.sok"] = str(TWO_BOXES).encode()
    game = app.screen
    paste(app, f"{file_host.url}/rooms.sok")
    tap(app, "E")
    assert (notice(app).startswith("Added"), game.place.level) == (True, CORRIDOR)


def test_a_silent_download_blocks_no_frame():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        app = app_on(TWO_BOXES)
        paste(app, f"http://127.0.0.1:{silent.getsockname()[1]}/a.sok")
        with silent.accept()[0]:
            app.tick(0.1)
            walk(app, "R")
            assert (app.services.network.is_busy, line(app)) == (True, "R*")
        assert "cannot reach" in notice(app)


def test_a_sign_in_link_is_pasted_and_copied(serve):
    site, app = serve(), app_on(CORRIDOR)
    site.submit("Ann", CORRIDOR, "RR")
    link = f"{site.url}/join#token={site.tokens['Ann']}"
    tap(app, "Ctrl+L")
    assert "no name on this server yet" in notice(app)
    paste(app, link)
    assert notice(app) == f"Signed in as Ann at {site.url}"
    app.services.clipboard.text = ""
    tap(app, "Ctrl+L")
    assert app.services.clipboard.text == link


def test_one_action_submits_the_clean_bests_for_the_servers_levels(serve):
    site, app = serve(), app_on(CORRIDOR)
    SolutionStore().add(
        [verify(CORRIDOR, "RR"), verify(TWO_BOXES, "dRRlluRR"), verify(PLAYER_ON_GOAL, "urrdL")]
    )
    SolutionStore().add([verify(TWO_BOXES, "RRlldRR")], is_assisted=True)
    site.submit("bob", CORRIDOR, "RR")
    tap(app, "Ctrl+U")
    fill_in(app, site.url, "ann")
    assert notice(app) == "Sent 2 solutions: 1 record, 1 personal best."
    assert site.ranking(TWO_BOXES) == [("ann", 8, 4)]
    tap(app, "Ctrl+U")
    assert notice(app) == "Sent 2 solutions: 2 no better."


@pytest.mark.slow
def test_bests_over_the_rate_limit_go_after_the_wait_and_are_counted_together(serve, monkeypatch):
    from puzzle.leaderboard.rate_limits import Rate, RateLimiter
    from puzzle.protocol.errors import RefusedError

    answers = [None, RefusedError(429, "rate_limited", "too many", retry_after=300), None]

    def spend(_, rate, who, cost=1):
        if rate is Rate.SOLUTIONS_BY_TOKEN and (refusal := answers.pop(0)):
            raise refusal

    monkeypatch.setattr(RateLimiter, "spend", spend)
    site, app = serve(), app_on(CORRIDOR)
    SolutionStore().add([verify(CORRIDOR, "RR"), verify(TWO_BOXES, "RRlldRR")])
    tap(app, "Ctrl+U")
    fill_in(app, site.url, "ann")
    assert notice(app) == "Sent 1 solution: 1 record. 1 solution will go in 5 minutes, as the server asks."
    finish_work(app, 290)
    assert len(Outbox().waiting(Outbox().accounts()[0])) == 1
    finish_work(app, 10)
    assert notice(app) == "Sent 2 solutions: 2 records."
