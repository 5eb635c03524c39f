import re
import socket

import pytest

from puzzle.app.play.actions import PlayActions
from puzzle.app.play.level.open_level import Mode
from tests.app.harness import app_on, fill_in, finish_work, line, paste, resumed, tap, walk
from tests.boards import CORRIDOR, PLAYER_ON_GOAL, TWO_BOXES, TWO_BOXES_SOLVED
from tests.processes import eventually, free_port


def settle(app, seconds=0.0):
    finish_work(app, seconds)
    return (
        app.services.submitter.status_of(app.screen.open_level.win.score)
        if app.screen.open_level.win
        else None
    )


@pytest.mark.slow
def test_a_submission_waits_for_the_server_even_over_a_restart(serve):
    port, app = free_port(), app_on(TWO_BOXES)
    walk(app, "dRRlluRR")
    tap(app, "M")
    fill_in(app, "not a server", "ann", "")
    assert "not a server's address" in app.dialog.problem
    fill_in(app, f"127.0.0.1:{port}")
    assert "to be sent later" in settle(app).text

    site = serve(port=port)
    site.submit("bob", TWO_BOXES, "RRlldRR")
    app = resumed()
    settle(app, 2)
    assert site.ranking(TWO_BOXES) == [("bob", 7, 4), ("ann", 8, 4)]

    tap(app, "M")
    report = settle(app)
    assert (report.text, len(report.ranking.entries)) == ("Rank 2 of 2 by moves: no better.", 2)
    tap(app, "1")
    settle(app)
    assert (app.screen.open_level.mode, line(app)) == (Mode.WATCHING, "*RRlldRR")

    other = app_on(CORRIDOR)
    walk(other, "RR")
    settle(other, 60)
    assert site.ranking(CORRIDOR) == []  # nothing is sent until it is asked for
    tap(other, "Shift+M")
    fill_in(other, site.url, "BOB")
    assert "is taken" in settle(other).text


def test_a_silent_server_blocks_no_frame():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        app = app_on(TWO_BOXES)
        walk(app, "RRlldRR")
        tap(app, "M")
        fill_in(app, f"127.0.0.1:{silent.getsockname()[1]}", "ann")
        with silent.accept()[0]:
            app.tick(0.1)
            tap(app, "Z")
            assert (app.services.network.is_busy, line(app)) == (True, "RRlldR*R")


def test_any_failure_in_the_background_is_reported_and_the_next_job_runs(monkeypatch):
    app = app_on(TWO_BOXES)
    walk(app, "RRlldRR")
    with monkeypatch.context() as patch:
        patch.setattr("puzzle.app.online.submitter.send_waiting", lambda *_: 1 / 0)
        tap(app, "M")
        fill_in(app, f"https://127.0.0.1:{free_port()}", "ann")
        assert settle(app).text == "Leaderboard: ZeroDivisionError: division by zero"
    monkeypatch.setenv("SSL_CERT_FILE", "gone.pem")
    tap(app, "M")
    assert re.match("Kept, to be sent later: .*SSL_CERT_FILE", settle(app).text)


def test_continuing_anothers_solution_is_assisted_and_a_new_line_is_clean():
    app = app_on(TWO_BOXES)
    walk(app, "dR")
    paste(app, TWO_BOXES_SOLVED)
    tap(app, "Right", "T")
    walk(app, "RlldRR")
    assert (app.screen.open_level.win.is_assisted, app.screen.can(PlayActions.SUBMIT)) == (True, False)
    assert resumed().screen.open_level.win.is_assisted
    assert len(app.screen.open_level.history.branches.by_id) == 1  # the player's own line

    tap(app, "R")
    walk(app, "RRlldRR")
    assert app.screen.can(PlayActions.SUBMIT)
    assert not app.screen.open_level.best[0].is_assisted


def test_watching_your_own_moves_marks_nothing():
    app = app_on(TWO_BOXES)
    walk(app, "RRlldRR")
    tap(app, "V", "Right", "T")
    walk(app, "u")
    tap(app, "Ctrl+C", "Ctrl+V", "T")
    assert (line(app), app.screen.open_level.history.is_assisted) == ("Ru*", False)


@pytest.mark.slow
def test_the_editor_publishes_a_level_once_it_is_proved(serve):
    site, app = serve(), app_on(f"Round the box\n{PLAYER_ON_GOAL}")
    tap(app, "E")
    app.key_down("P", "Ctrl+P")
    assert "only a proved level" in app.services.notices.shown.text
    eventually(lambda: app.tick(0) is not None and app.screen.report.solutions)
    app.key_down("P", "Ctrl+P")
    fill_in(app, site.url, "ann")
    finish_work(app)
    assert site.http.get(f"/api/v1/levels/{PLAYER_ON_GOAL.id}").json()["title"] == "Round the box"
