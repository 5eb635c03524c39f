import re
import socket

from puzzle.app.application import App
from puzzle.app.play.actions import Action, Mode
from puzzle.app.play.screen import PlayScreen
from tests.app.harness import line, paste, session_on, tap, walk
from tests.boards import CORRIDOR, PLAYER_ON_GOAL, TWO_BOXES, TWO_BOXES_SOLVED
from tests.processes import eventually, free_port


def fill_in(session, *texts):
    for text in texts:
        tap(session, "Ctrl+Backspace")
        session.dialog.type(text)
        tap(session, "Tab")
    tap(session, "Enter")


def settle(session, seconds=0.0):
    session.tick(seconds)
    eventually(lambda: session.tick(0) is not None and not session.submitter.is_busy)
    return session.submitter.status_of(session.open_level.win.score) if session.open_level.win else None


def test_a_submission_waits_for_the_server_even_over_a_restart(serve):
    port, session = free_port(), session_on(TWO_BOXES)
    walk(session, "dRRlluRR")
    tap(session, "M")
    fill_in(session, "not a server", "ann", "")
    assert "not a server's address" in session.dialog.problem
    fill_in(session, f"127.0.0.1:{port}")
    assert "to be sent later" in settle(session).text

    site = serve(port=port)
    site.submit("bob", TWO_BOXES, "RRlldRR")
    session = PlayScreen()
    settle(session, 2)
    assert site.ranking(TWO_BOXES) == [("bob", 7, 4), ("ann", 8, 4)]

    tap(session, "M")
    report = settle(session)
    assert (report.text, len(report.ranking.entries)) == ("Rank 2 of 2 by moves: no better.", 2)
    tap(session, "1")
    settle(session)
    assert (session.open_level.mode, line(session)) == (Mode.WATCHING, "*RRlldRR")

    other = session_on(CORRIDOR)
    walk(other, "RR")
    settle(other, 60)
    assert site.ranking(CORRIDOR) == []  # nothing is sent until it is asked for
    tap(other, "Shift+M")
    fill_in(other, site.url, "BOB")
    assert "is taken" in settle(other).text


def test_a_silent_server_blocks_no_frame():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        session = session_on(TWO_BOXES)
        walk(session, "RRlldRR")
        tap(session, "M")
        fill_in(session, f"127.0.0.1:{silent.getsockname()[1]}", "ann")
        with silent.accept()[0]:
            session.tick(0.1)
            tap(session, "Z")
            assert (session.submitter.is_busy, line(session)) == (True, "RRlldR*R")


def test_any_failure_in_the_background_is_reported_and_the_next_job_runs(monkeypatch):
    session = session_on(TWO_BOXES)
    walk(session, "RRlldRR")
    with monkeypatch.context() as patch:
        patch.setattr("puzzle.app.online.sending.send_waiting", lambda *_: 1 / 0)
        tap(session, "M")
        fill_in(session, f"https://127.0.0.1:{free_port()}", "ann")
        assert settle(session).text == "Leaderboard: ZeroDivisionError: division by zero"
    monkeypatch.setenv("SSL_CERT_FILE", "gone.pem")
    tap(session, "M")
    assert re.match("Kept, to be sent later: .*SSL_CERT_FILE", settle(session).text)


def test_continuing_anothers_solution_is_assisted_and_a_new_line_is_clean():
    session = session_on(TWO_BOXES)
    walk(session, "dR")
    paste(session, TWO_BOXES_SOLVED)
    tap(session, "Right", "T")
    walk(session, "RlldRR")
    assert (session.open_level.win.is_assisted, session.can(Action.SUBMIT)) == (True, False)
    assert PlayScreen().open_level.win.is_assisted
    assert len(session.open_level.history.branches.by_id) == 1  # the player's own line

    tap(session, "R")
    walk(session, "RRlldRR")
    assert session.can(Action.SUBMIT)
    assert not session.open_level.best[0].is_assisted


def test_watching_your_own_moves_marks_nothing():
    session = session_on(TWO_BOXES)
    walk(session, "RRlldRR")
    tap(session, "V", "Right", "T")
    walk(session, "u")
    tap(session, "Ctrl+C", "Ctrl+V", "T")
    assert (line(session), session.open_level.history.is_assisted) == ("Ru*", False)


def test_the_editor_publishes_a_level_once_it_is_proved(serve):
    site, session = serve(), session_on(f"Round the box\n{PLAYER_ON_GOAL}")
    app = App(session)
    tap(session, "E")
    app.key_down("P", "Ctrl+P")
    assert "only a proved level" in session.notices.shown.text
    eventually(lambda: app.tick(0) is not None and app.editor.checks.solution)
    app.key_down("P", "Ctrl+P")
    fill_in(session, site.url, "ann")
    eventually(lambda: app.tick(0) is not None and not session.submitter.is_busy)
    assert site.http.get(f"/api/v1/levels/{PLAYER_ON_GOAL.id}").json()["title"] == "Round the box"
