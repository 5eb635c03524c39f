import pytest

from puzzle import Level, read_pack
from puzzle.engine.solutions.score import Metric
from puzzle.solver.budget import SearchBudget
from puzzle.solver.diagnosis import diagnose
from puzzle.solver.optimize import optimize_solution
from puzzle.solver.solve import Status, solve
from tests.boards import STARTS_SOLVED
from tests.corpus import CORPUS, solved_boards
from tests.sampling import sample_sizes
from tests.solver.brute_force import best_counts, small_boards, with_each_kind_of_tile
from tests.solver.harness import CROWDED


@with_each_kind_of_tile
@sample_sizes(100, 3000)
def test_verdicts_agree_with_brute_force(kinds, count):
    solvable = 0
    for level in small_boards(count, seed=1, kinds=kinds):
        is_solvable = best_counts(level, Metric.MOVES) is not None
        answer = solve(level, SearchBudget(work=200_000))
        assert answer.status is (Status.SOLVED if is_solvable else Status.UNSOLVABLE), str(level)
        assert not (is_solvable and diagnose(level, level.boxes, level.player, SearchBudget())), str(level)
        solvable += is_solvable
    assert count / 12 < solvable < 5 * count / 6


@pytest.mark.parametrize("metric", Metric)
@with_each_kind_of_tile
@sample_sizes(30, 500)
def test_minimums_agree_with_brute_force(metric, kinds, count):
    for level in small_boards(count, seed=7, kinds=kinds):
        score, best = solve(level, SearchBudget(), metric).score, best_counts(level, metric)
        assert (score and getattr(score, metric)) == (best and metric.key(*best)[0]), str(level)
        if score:
            improved, is_optimal = optimize_solution(
                solve(level, SearchBudget()).score, metric, SearchBudget()
            )
            assert ((improved.moves, improved.pushes), is_optimal) == (best, True), str(level)


def test_a_level_that_starts_on_its_goals_needs_a_push():
    assert solve(STARTS_SOLVED, SearchBudget(), Metric.MOVES).score.moves == 6
    assert solve(Level.from_text("4#|#@*#|4#"), SearchBudget()).status is Status.UNSOLVABLE


@pytest.mark.parametrize(
    ("budget", "cause"),
    [
        ({"seconds": 0}, "time"),
        ({"megabytes": 0.05}, "memory"),
        ({"work": 500}, "positions"),
        ({"is_cancelled": lambda: True}, "cancelled"),
    ],
)
def test_running_out_is_never_taken_for_a_proof(budget, cause):
    for optimal in (None, *Metric):
        assert solve(CROWDED, SearchBudget(**budget), optimal) == (Status.GAVE_UP, None, cause)


@pytest.mark.corpus
def test_minimums_agree_with_published_ones():
    finished = 0
    for entry in [entry for entry in solved_boards() if entry.get("optimal") and entry["pushes"] < 25][::3]:
        metric = Metric(entry["optimal"].split("-")[0])
        if score := solve(Level(entry["board"]), SearchBudget(work=20_000), metric).score:
            assert getattr(score, metric) == entry[metric], entry["origin"]
            finished += 1
    assert finished > 30


@pytest.mark.corpus
def test_large_levels_are_solved():
    entries = read_pack(CORPUS / "plain" / "XSokoban_90.xsb").entries
    assert all(solve(entry.level, SearchBudget(work=150_000)).score for entry in entries[:3])
