import threading
from concurrent.futures import Future, ThreadPoolExecutor

import pytest

from puzzle import Game, Level
from puzzle.engine.routes.walk import shortest_walk
from puzzle.leaderboard import help_jobs, help_queue
from puzzle.workers import Workers
from tests.boards import CORRIDOR
from tests.leaderboard.contests import add_contest
from tests.leaderboard.harness import OPEN, hall
from tests.processes import eventually


def ask(site, question, level, moves):
    return site.http.post(f"/api/v1/levels/{level.id}/{question}", json={"moves": moves})


def test_hints_and_safety_need_no_name(serve):
    site = serve()
    assert ask(site, "hint", OPEN, "").json() == {"status": "solved", "push": [2, 2, 1, 0]}
    assert ask(site, "hint", OPEN, "Rud").json()["push"] == [3, 2, 1, 0]
    assert ask(site, "hint", OPEN, "urD").json() == {"status": "unsolvable", "push": None}
    assert ask(site, "hint", OPEN, "RR").json()["push"] is None
    assert ask(site, "safety", OPEN, "udurDl").json() == {"last_winnable": 4, "first_lost": 5}
    assert ask(site, "safety", OPEN, "Ru").json() == {"last_winnable": 2, "first_lost": None}
    assert ask(site, "hint", OPEN, "uu").json()["move"] == 2
    assert [ask(site, "hint", OPEN, each).status_code for each in ("9999(ud)", "ud" * 25_001)] == [422, 422]
    assert ask(site, "hint", hall(9), "").status_code == 404


def test_following_hints_wins():
    level = Level.from_text("8#|#--#---#|#-$*-$-#|#@.#-.-#|#6-#|8#")
    game, letters = Game(level), ""
    names = {(0, -1): "u", (0, 1): "d", (-1, 0): "l", (1, 0): "r"}
    while not game.solved and len(letters) < 200:
        x, y, dx, dy = help_jobs.hint(str(level), letters, [], float("inf")).push
        for move in [*shortest_walk(game, (x - dx, y - dy))[0], (x, y, dx, dy)]:
            game.make(move)
            letters += names[move[2:]]
    assert game.solved


@pytest.mark.parametrize("question", ["hint", "safety"])
def test_a_contest_gets_no_help_until_it_closes(serve, set_hour, question):
    site = serve()
    add_contest(site, "one", CORRIDOR)
    for hour, status in enumerate([404, 403, 200]):
        set_hour(hour)
        assert ask(site, question, CORRIDOR, "").status_code == status
        assert (f'id="{question}"' in site.http.get(f"/levels/{CORRIDOR.id}").text) == (status == 200)


def test_a_full_queue_refuses_and_holds_up_no_submission(serve, monkeypatch):
    site, is_released = serve(), threading.Event()

    def submit(_, job, *arguments):
        is_released.wait(30)
        (done := Future()).set_result(job(*arguments))
        return done

    monkeypatch.setattr(Workers, "submit", submit)
    monkeypatch.setattr(help_queue, "_MOST_WAITING_BY_ADDRESS", 6)
    monkeypatch.setattr(help_queue, "_BUSY_PAUSE_SECONDS", 0)
    monkeypatch.setattr(help_queue, "_PATIENCE_SECONDS", 60)
    with ThreadPoolExecutor(7) as pool:
        asked = [pool.submit(ask, site, "hint", OPEN, "") for _ in range(7)]
        eventually(lambda: any(each.done() for each in asked))
        assert site.submit("ann", OPEN, "RR").status_code == 200
        is_released.set()
        assert sorted(each.result().status_code for each in asked) == [200] * 6 + [429]
