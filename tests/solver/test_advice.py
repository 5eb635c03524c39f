import math
import random

import pytest

from puzzle import Game, Level
from puzzle.engine.move import Direction
from puzzle.engine.solutions.score import Metric
from puzzle.solver.advice import find_fatal_move
from puzzle.solver.budget import SearchBudget
from puzzle.solver.diagnosis import diagnose
from puzzle.solver.solve import Solver, Status, solve
from tests.boards import played
from tests.sampling import sample_sizes
from tests.solver.brute_force import best_counts, small_boards, with_each_kind_of_tile
from tests.solver.harness import CROWDED


@with_each_kind_of_tile
@sample_sizes(60, 500)
def test_safety_finds_the_fatal_move_of_random_play(kinds, count):
    rng, fatal = random.Random(5), 0
    for level in small_boards(count, seed=9, kinds=kinds):
        if rng.random() < 0.9 and not best_counts(level, Metric.MOVES):
            continue  # most random boards are lost from the start
        game = Game(level)
        for _ in range(25):
            game.step(rng.choice(list(Direction)))
        if game.solved:
            continue
        moves, winnable, solver = list(game.undo_stack), [], Solver(level, SearchBudget())
        for number in range(len(moves) + 1):
            game.seek(number)
            if best_counts(level, Metric.MOVES, game):
                winnable.append(number)
                assert not diagnose(level, game.boxes, game.player, SearchBudget()), str(level)
            hint = solver.solve(after=moves[:number])
            assert hint.status is (Status.SOLVED if number in winnable else Status.UNSOLVABLE), str(level)
        last = max(winnable, default=None)
        first_lost = None if last == len(moves) else len(winnable)
        for each in Solver(level, SearchBudget()), solver:
            assert find_fatal_move(each, moves) == (last, first_lost), str(level)
        fatal += bool(first_lost)
    assert fatal > count / 100


def test_safety_claims_only_what_it_has_proved():
    moves = list(played(CROWDED, "uuR").undo_stack)
    assert find_fatal_move(Solver(CROWDED, SearchBudget(work=100)), moves) == (None, None)


@pytest.mark.slow
def test_a_known_solution_answers_at_once():
    known = solve(CROWDED, SearchBudget()).score.records
    alone, helped = (Solver(CROWDED, SearchBudget(work=3000)) for _ in range(2))
    assert alone.solve(after=known[:30]).status is Status.GAVE_UP
    assert helped.solve(after=known[:30], known=[known]).score.records[:30] == known[:30]


def test_a_second_hint_on_the_same_line_takes_no_search():
    solver = Solver(CROWDED, SearchBudget())
    first, work = solver.solve().score, solver.budget.work
    solver.budget.renew(math.inf)
    assert solver.solve(after=first.records[:30]).solution == first.solution
    assert solver.budget.work < work / 1000


def test_a_second_undo_to_safety_takes_no_search():
    solver, moves = Solver(CROWDED, SearchBudget()), played(CROWDED, "uuRdrURurDDl").undo_stack
    first, work = find_fatal_move(solver, moves), solver.budget.work
    solver.budget.renew(math.inf)
    assert find_fatal_move(solver, moves) == first
    assert first.last_winnable + 1 == first.first_lost
    assert solver.budget.work < work / 20


def test_a_walk_alone_can_be_fatal():
    level = Level.from_text("10#|#.$@->---#|10#")
    assert find_fatal_move(Solver(level, SearchBudget()), played(level, "rrrr").undo_stack) == (2, 3)
