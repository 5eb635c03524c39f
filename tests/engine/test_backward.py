import random
from contextlib import suppress
from itertools import product

import pytest

from puzzle import Direction, Game, Level, Replay, verify
from puzzle.engine.backward import BackwardGame, game_at
from puzzle.engine.errors import IllegalMoveError, LevelError, LimitError, NotationError, NotSolvedError
from puzzle.engine.game import Checkpoint
from puzzle.engine.limits import ReplayLimits
from puzzle.engine.routes.box import routes_of, with_walks
from puzzle.engine.routes.walk import walk_to
from puzzle.engine.solution_string import format_lurd
from puzzle.engine.solutions.backward_lurd import format_backward
from puzzle.engine.solutions.replay import verify_within
from tests.boards import CORRIDOR, STARTS_SOLVED, position
from tests.engine.harness import refusal
from tests.sampling import sample_sizes

ON_GOAL = Level.from_text("######|#----#|#+$--#|######")
SHUT_OUT = Level.from_text("########|#@.$---#|########")
with_tiles = pytest.mark.parametrize("kinds", ["-", "<>^v", "!=~", "<>^v!=~"])


def lurd(level, text):
    return format_lurd(level.player, verify(level, text).records)


def random_levels(kinds, count, pieces="@$$.."):
    chance = random.Random(kinds)
    for _ in range(count):
        cells = chance.sample("###" + "-" * 12 + "".join(chance.choices(kinds, k=5)) + pieces, 25)
        with suppress(LevelError):
            rows = ["#" + "".join(cells[at : at + 5]) + "#" for at in range(0, 25, 5)]
            yield chance, Level(["#" * 7, *rows, "#" * 7])


def wander(chance, game, steps):
    """Yields after each attempt at a random step backwards."""
    game.feed(walk_to(game, chance.choice(sorted(game.level.floor - game.boxes))))
    game.seek(99)
    for _ in range(steps):
        game.make(game.move_for(chance.choice(list(Direction)), pulls=chance.random() < 0.8))
        if game.pushes:
            yield


@pytest.mark.parametrize(
    ("level", "text", "solution"),
    [
        (CORRIDOR, "[]rrLL", "RR"),
        (CORRIDOR, "[rr]LL", "RR"),
        (ON_GOAL, "[r]R", "urrdL"),
        (CORRIDOR, "Solution [rrrr][dlul]2L", "RR"),
        (CORRIDOR, "Solution: []r[r]L*L", "RR"),
        (ON_GOAL, "[r]Rrul", "urrrdlL"),
    ],
)
def test_a_backward_line_gives_a_forward_solution(level, text, solution):
    assert lurd(level, text) == solution


@pytest.mark.parametrize(
    ("level", "text", "kind", "words"),
    [
        (CORRIDOR, "[]rrL", NotSolvedError, "1 box off the starting cells"),
        (SHUT_OUT, "[rr]R", NotSolvedError, "cannot get there from the start"),
        (STARTS_SOLVED, "[]u", NotSolvedError, "at least one pull"),
        (CORRIDOR, "[]u", IllegalMoveError, "move 1 (u): the player at 1,1 would walk into a wall"),
        (CORRIDOR, "[]rrr", IllegalMoveError, "move 3 (r): the player at 3,1 would walk into a box"),
        (CORRIDOR, "[]rL", IllegalMoveError, "move 2 (L): there is no box to pull at 3,1"),
        (CORRIDOR, "[rrr]l", IllegalMoveError, "the jump ends at 4,1"),
        (CORRIDOR, "[uudd]", IllegalMoveError, "move 2 (u): the jump leaves the board"),
        (ON_GOAL, "[]rR", IllegalMoveError, "must jump first"),
        (Level.from_text("#######|#@$<.-#|#######"), "[rr]LL", IllegalMoveError, "spikes at 3,1"),
        (CORRIDOR, "[rr]L[l]", NotationError, "before the first pull"),
        (CORRIDOR, "[rrLL", NotationError, "one ']'"),
        (CORRIDOR, "[rr]Lx", NotationError, "character 6 (x)"),
        (CORRIDOR, "[]999(999(999(rl)))", LimitError, "more moves"),
        (CORRIDOR, "[]999(999(999([])))", LimitError, "more moves"),
    ],
)
def test_a_faulty_backward_line_is_told_why(level, text, kind, words):
    assert words in str(refusal(kind, level, text))


def test_moves_after_the_boxes_are_back_are_left_out_if_they_spoil_it():
    score = verify(CORRIDOR, "[rr]LLuu")
    assert (score.moves, score.extra_moves) == (2, 2)


def test_the_walk_from_the_start_counts_towards_the_limits():
    with pytest.raises(LimitError, match="more moves"):
        verify_within(ON_GOAL, "[r]R", ReplayLimits(moves=4))
    with pytest.raises(LimitError, match="cells searched"):
        verify_within(SHUT_OUT, "[rr]R", ReplayLimits(searched_cells=5))


def test_an_unfinished_line_is_replayed_backwards():
    replay = Replay(CORRIDOR, "[]rr*L")
    replay.game.seek(3)
    assert (replay.solves, replay.saved_position, replay.game.boxes) == (False, 2, {(3, 1)})


@with_tiles
@sample_sizes(20, 200)
def test_the_steps_backwards_are_exactly_the_legal_moves_that_lead_here(kinds, count):
    pulls = 0
    for chance, level in random_levels(kinds, count):
        game = BackwardGame(level)
        for _ in wander(chance, game, 60):
            here, (x, y) = position(game), game.player
            for direction in Direction:
                dx, dy = direction.value
                came_from, ahead = (x - dx, y - dy), (x + dx, y + dy)
                unpushed = {(x, y) if box == ahead else box for box in game.boxes}
                for boxes, move in ((game.boxes, (*came_from, dx, dy)), (unpushed, (x, y, dx, dy))):
                    forward = game_at(level, came_from, boxes)
                    is_legal = came_from in level.floor - boxes and forward.make(move)
                    assert game.make(move) == (is_legal and position(forward)[:2] == here[:2])
                    if game.moves > here[2]:
                        assert (game.player, game.boxes) == (came_from, boxes)
                        game.undo()
                    assert position(game) == here
        pulls += game.pushes
    assert pulls > count / 3


@with_tiles
@sample_sizes(20, 200)
def test_every_forward_move_can_be_taken_back(kinds, count):
    for chance, level in random_levels(kinds, count):
        game = Game(level)
        for _ in range(80):
            before = game.player, game.boxes
            if game.step(chance.choice(list(Direction))):
                backward = BackwardGame(level)
                backward.restore(Checkpoint(0, 1, game.player, game.boxes))
                assert backward.make(game.undo_stack[-1])
                assert (backward.player, backward.boxes) == before


@with_tiles
@sample_sizes(20, 200)
def test_any_backward_line_solves_the_level_that_starts_where_it_ends(kinds, count):
    solved = 0
    for chance, level in random_levels(kinds, 3 * count):
        game = BackwardGame(level)
        for _ in wander(chance, game, 40):
            forward = game_at(level, game.player, game.boxes)
            forward.feed(game.moves_to_win())
            forward.seek(99)
            assert forward.solved
            solved += 1
        text = format_backward(level.player, game.undo_stack)
        if game.pushes and not (replay := Replay(level, text)).solves:
            assert replay.game.redo_stack[::-1] == game.undo_stack
    assert solved > count


@with_tiles
@sample_sizes(6, 60)
def test_a_box_is_dragged_to_just_the_cells_that_steps_can_pull_it_to(kinds, count):
    for chance, level in random_levels(kinds, count):
        game = BackwardGame(level)
        list(wander(chance, game, chance.choice([0, 20])))
        for box in game.boxes:
            routes, start = routes_of(game, box), game.moves
            list(routes.search)
            assert set(routes.reached) == cells_by_pulling(game, box)
            others = game.boxes - {box}
            for target in routes.reached:
                assert all(map(game.make, with_walks(game, routes.pushes_to(target))))
                assert game.boxes == others | {target}
                game.seek(start)


def cells_by_pulling(game, box):
    level, others = game.level, game.boxes - {box}
    queue = [(box, cell) for cell in ([game.player] if game.pushes else level.floor - game.boxes)]
    for at, player in queue:
        for direction, pulls in product(Direction, (False, True)):
            trial = BackwardGame(level)
            trial.restore(Checkpoint(0, 1, player, others | {at}))
            if trial.make(trial.move_for(direction, pulls=pulls)) and others <= trial.boxes:
                state = *(trial.boxes - others), trial.player
                queue += [] if state in queue else [state]
    return {at for at, _ in queue}
