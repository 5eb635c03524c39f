import random
from itertools import permutations

import pytest

from puzzle import Game, Level, Replay, read_pack, verify
from puzzle.engine.move import Direction
from puzzle.engine.solutions.score import Metric
from puzzle.solver.advice import find_fatal_push, solve_from
from puzzle.solver.bitboard.box_moves import BoxMoves
from puzzle.solver.bitboard.deadlocks import Deadlocks
from puzzle.solver.bitboard.grid import Grid
from puzzle.solver.budget import SearchBudget
from puzzle.solver.diagnosis import Cause, dead_squares, diagnose
from puzzle.solver.optimize import optimize_solution
from puzzle.solver.search import portfolio
from puzzle.solver.search.lower_bound import _least_total
from puzzle.solver.solve import Status, solve
from tests.boards import STARTS_SOLVED, TWO_BOXES, played
from tests.corpus import CORPUS, solved_boards
from tests.solver.brute_force import best_counts, small_boards

CROWDED = Level.from_text("12#|#10-#|4(#-$-$-$-$-.#|#7-3.#|)#@9-#|12#")


def test_verdicts_agree_with_brute_force():
    solvable = 0
    for level in small_boards(3000, seed=1):
        is_solvable = best_counts(level, Metric.MOVES) is not None
        answer = solve(level, SearchBudget(work=200_000))
        assert answer.status is (Status.SOLVED if is_solvable else Status.UNSOLVABLE), str(level)
        assert not (is_solvable and diagnose(level, level.boxes, level.player, SearchBudget())), str(level)
        solvable += is_solvable
    assert 500 < solvable < 2500


@pytest.mark.parametrize("member", range(5))
def test_each_search_alone_agrees_with_brute_force(member, monkeypatch):
    all_runners = portfolio.Portfolio._members

    def only_one(*arguments):
        members = all_runners(*arguments)
        for other in members:
            other.work = 0 if other is members[member] else float("inf")
        return members

    monkeypatch.setattr(portfolio.Portfolio, "_members", only_one)
    for level in small_boards(250, seed=member):
        assert bool(solve(level, SearchBudget()).score) == bool(best_counts(level, Metric.MOVES)), str(level)


@pytest.mark.parametrize("metric", Metric)
def test_minimums_agree_with_brute_force(metric):
    for level in small_boards(300, seed=7):
        score, best = solve(level, SearchBudget(), metric).score, best_counts(level, metric)
        assert (score and getattr(score, metric)) == (best and metric.key(*best)[0]), str(level)
        if score:
            improved, is_optimal = optimize_solution(
                solve(level, SearchBudget()).score, metric, SearchBudget()
            )
            assert ((improved.moves, improved.pushes), is_optimal) == (best, True), str(level)


def test_the_assignment_is_the_cheapest():
    rng = random.Random(3)
    for _ in range(300):
        costs = [[rng.choice([*range(9), float("inf")]) for _ in range(4)] for _ in range(4)]
        totals = (sum(map(list.__getitem__, costs, order)) for order in permutations(range(4)))
        assert _least_total(costs, SearchBudget()) == min(totals)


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


def test_the_optimiser_is_never_worse_however_early_it_stops():
    roundabout = verify(TWO_BOXES, "udududRurrdLulldRRlldRR")
    results = [
        optimize_solution(roundabout, Metric.MOVES, SearchBudget(work=work))
        for work in (0, 30, 100, 300, 10_000)
    ]
    assert all(score.moves <= roundabout.moves for score, _ in results)
    assert (results[0].is_optimal, results[-1].is_optimal, results[-1].score.moves) == (False, True, 7)


@pytest.mark.parametrize(
    ("board", "cause", "boxes"),
    [
        ("6#|#-$--#|#-@.-#|#----#|6#", Cause.DEAD_SQUARE, [(2, 1)]),
        ("7#|#.$$.-#|#--@--#|7#", Cause.FROZEN, [(2, 1), (3, 1)]),
        ("8#|#-$-$-.#|#--@---#|#--.---#|#------#|8#", Cause.UNMATCHED, [(4, 1)]),
        ("7#|#--$-.#|#-$---#|##@---#|-#.---#|-6#", Cause.CORRAL, [(3, 1), (2, 2)]),
        ("7#|#--$-.#|#@$---#|##----#|-#.---#|-6#", None, None),
        ("9#|#-$-$-@.#|#####--.#|----5#", Cause.UNMATCHED, [(4, 1)]),
    ],
)
def test_each_kind_of_deadlock_is_named(board, cause, boxes):
    level = Level.from_text(board)
    deadlock = diagnose(level, level.boxes, level.player, SearchBudget())
    assert deadlock == (cause and (cause, boxes))


def test_cells_along_a_wall_with_no_goal_are_dead():
    assert TWO_BOXES.floor - set(dead_squares(TWO_BOXES)) == {(x, y) for x in (2, 3, 4) for y in (2, 3)}


def test_safety_finds_the_fatal_push_of_random_play():
    rng, fatal = random.Random(5), 0
    for level in small_boards(200, seed=9):
        game = Game(level)
        for _ in range(25):
            game.step(rng.choice(list(Direction)))
        if game.solved:
            continue
        moves, winnable = list(game.undo_stack), []
        for number in range(len(moves) + 1):
            game.seek(number)
            if best_counts(Level(level.draw(game.player, game.boxes)), Metric.MOVES):
                winnable.append(number)
        last = max(winnable, default=None)
        first_lost = None if last == len(moves) else len(winnable)
        assert find_fatal_push(level, moves, [], SearchBudget()) == (last, first_lost), str(level)
        fatal += bool(first_lost)
    assert fatal > 15


def test_safety_claims_only_what_it_has_proved():
    moves = list(played(CROWDED, "uuR").undo_stack)
    assert find_fatal_push(CROWDED, moves, [], SearchBudget(work=100)) == (None, None)


def test_a_known_solution_answers_at_once():
    known = solve(CROWDED, SearchBudget()).score.records
    assert solve_from(CROWDED, known[:30], [], SearchBudget(work=3000)).status is Status.GAVE_UP
    assert solve_from(CROWDED, known[:30], [known], SearchBudget(work=3000)).score.records[:30] == known[:30]


@pytest.mark.corpus
def test_no_position_along_a_real_solution_is_called_dead():
    for entry in solved_boards():
        if entry["moves"] > 2000:
            continue  # the benchmark takes these
        assert_never_dead(entry, effort=20)


def assert_never_dead(entry, effort):
    level = Level(entry["board"])
    grid, game = Grid(level, SearchBudget(megabytes=4000)), Replay(level, entry["lurd"]).game
    deadlocks, boxes = Deadlocks(BoxMoves(grid, grid.goals)), grid.mask(level.boxes)
    while game.redo():
        if game.player == (move := game.undo_stack[-1])[:2]:
            box, to = grid.push(move)
            boxes ^= box | to
            assert not deadlocks.frozen_or_unmatched(boxes), entry["origin"]
            assert not deadlocks.closed_corral(grid.position(boxes, box), to, effort), entry["origin"]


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
