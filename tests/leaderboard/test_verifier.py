import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from puzzle import Level
from puzzle.workers import Workers
from tests.boards import CORRIDOR, TWO_BOXES


@pytest.mark.parametrize(
    "is_new_level", [False, pytest.param(True, marks=pytest.mark.slow)], ids=["long solution", "new level"]
)
def test_others_are_served_while_heavy_work_waits_for_its_process(serve, monkeypatch, is_new_level):
    site, submit = serve(), Workers.submit
    has_arrived, may_go_on = threading.Event(), threading.Event()

    def held_back(*arguments):
        assert not has_arrived.is_set(), "light work was sent to the process too"
        has_arrived.set()
        may_go_on.wait()
        return submit(*arguments)

    def heavy_work():
        if is_new_level:
            return site.publish("heavy")
        return site.submit("heavy", TWO_BOXES, "2000(ud)RRlldRR")

    monkeypatch.setattr(Workers, "submit", held_back)
    with ThreadPoolExecutor(1) as pool:
        heavy = pool.submit(heavy_work)
        try:
            assert has_arrived.wait(30), "heavy work was done in the server's own process"
            assert [site.submit("light", CORRIDOR, "RR").status_code for _ in range(11)] == [200] * 11
            assert not heavy.done()
        finally:
            may_go_on.set()
    assert heavy.result().is_success


def test_a_backward_line_is_ranked_as_its_forward_solution(serve):
    site = serve()
    assert site.submit("ann", CORRIDOR, "[]rrLL").json()["moves"] == 2
    assert site.submit("ann", CORRIDOR, "[]rrL").json()["code"] == "not_solved"


@pytest.mark.slow
def test_the_work_of_filling_in_walks_is_bounded(serve):
    # Two boxes in far corners of an open board, pushed in turn, so that every walk searches most of it.
    hall = Level.from_text("150#|#148-#|#-@$.144-#|144(#148-#|)#144-$.--#|#148-#|150#")
    rounds = "3,2,1,0;4,2,-1,0;145,147,1,0;146,147,-1,0;" * 300
    refusal = serve().publish("heavy", board=list(hall.rows), solution=rounds)
    assert "give the complete string" in refusal.json()["detail"]
