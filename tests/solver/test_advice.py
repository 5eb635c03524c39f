import random

import pytest

from puzzle import Game, Level
from puzzle.engine.move import Direction
from puzzle.engine.solutions.score import Metric
from puzzle.solver.advice import find_fatal_push, solve_from
from puzzle.solver.budget import SearchBudget
from puzzle.solver.solve import Status, solve
from tests.boards import played
from tests.sampling import sample_sizes
from tests.solver.brute_force import best_counts, small_boards
from tests.solver.harness import CROWDED


@sample_sizes(20, 200)
def test_safety_finds_the_fatal_push_of_random_play(count):
    rng, fatal = random.Random(5), 0
    for level in small_boards(count, seed=9):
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
    assert fatal > {20: 0, 200: 15}[count]


def test_safety_claims_only_what_it_has_proved():
    moves = list(played(CROWDED, "uuR").undo_stack)
    assert find_fatal_push(CROWDED, moves, [], SearchBudget(work=100)) == (None, None)


@pytest.mark.slow
def test_a_known_solution_answers_at_once():
    known = solve(CROWDED, SearchBudget()).score.records
    assert solve_from(CROWDED, known[:30], [], SearchBudget(work=3000)).status is Status.GAVE_UP
    assert solve_from(CROWDED, known[:30], [known], SearchBudget(work=3000)).score.records[:30] == known[:30]
