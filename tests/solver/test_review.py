import random

import pytest

from puzzle import Direction, Game, Level, verify
from puzzle.solver.budget import SearchBudget
from puzzle.solver.review import review
from puzzle.solver.solve import Solver
from tests.boards import STARTS_SOLVED, TWO_BOXES
from tests.sampling import sample_sizes
from tests.solver.brute_force import moves_from, small_boards, with_each_kind_of_tile


def reviewed(level, letters, par="", **limits):
    par = verify(level, par) if par else None
    return review(verify(level, letters), par, SearchBudget(**limits), SearchBudget(**limits))


def fewest_moves(start, end):
    """From one game's position to another's, by the tests' own rules. Any win will do for a win."""
    level, ring, moves = start.level, {(start.player, start.boxes, bool(start.pushes))}, 0
    seen = set(ring)
    while not any(
        boxes == end.boxes and (has_pushed if end.solved else player == end.player)
        for player, boxes, has_pushed in ring
    ):
        ring = {
            (to, moved, has_pushed or bool(pushed))
            for player, boxes, has_pushed in ring
            for to, moved, pushed in moves_from(level.floor, level.tiles, player, boxes)
        } - seen
        seen, moves = seen | ring, moves + 1
    return moves


@with_each_kind_of_tile
@sample_sizes(40, 600)
def test_every_saving_is_true_and_a_win_that_is_not_the_shortest_has_one(kinds, count):
    rng, marked = random.Random(1), 0
    for level in small_boards(count, 5, kinds):
        game = Game(level)
        for direction in rng.choices(list(Direction), k=rng.randint(4, 25)):
            game.step(direction)
        if game.solved or not (score := Solver(level, SearchBudget()).solve(after=game.undo_stack).score):
            continue
        savings, is_optimal = review(score, None, SearchBudget(), SearchBudget())
        for start, end, moves in savings:
            before, after = (Game.after(level, score.records[:made]) for made in (start, end))
            assert 0 < moves <= end - start - fewest_moves(before, after), level
        ends = [moves for each in savings for moves in each[:2]]
        assert ends == sorted(ends)
        is_shortest = score.moves == fewest_moves(Game(level), Game.after(level, score.records))
        assert is_optimal == is_shortest == (not savings), level
        marked += bool(savings)
    assert marked


def test_each_detour_has_a_narrow_mark_of_its_own():
    assert reviewed(TWO_BOXES, "udRRlulddRR").savings == [(0, 3, 2), (5, 8, 2)]


def test_a_box_that_goes_there_and_back_is_marked_though_every_walk_is_short():
    level = Level.from_text("9#|#-------#|#@$-.---#|#-$-.---#|9#")
    assert reviewed(level, "RRRurrdLullllddRR").savings == [(2, 14, 10)]


def test_the_start_is_no_way_to_win_where_every_box_starts_on_a_goal():
    assert reviewed(STARTS_SOLVED, "RurrdL") == ([], True)


@pytest.mark.parametrize(("par", "saved"), [("", 0), ("RRlldRR", 1)])
def test_with_no_work_allowed_only_par_shows_a_better_order_and_nothing_is_called_shortest(par, saved):
    savings, is_optimal = reviewed(TWO_BOXES, "dRRlluRR", par, work=0)
    assert (sum(each.moves for each in savings), is_optimal) == (saved, False)
