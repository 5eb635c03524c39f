from puzzle import Level, verify
from puzzle.player.solution_store import SolutionStore


def test_the_best_by_pushes_is_listed_where_it_is_another():
    level = Level.from_text("7#|#5-#|#@$-.-#|#5-#|7#")
    store = SolutionStore()
    store.add(verify(level, text) for text in ("6(ud)RR", "RurrdLulldRR", "7(ud)RR"))
    assert [(best.moves, best.pushes) for best in store.best(level.id)] == [(12, 4), (14, 2)]
