import pytest
from hypothesis import strategies as st

from puzzle import Direction, Game, Level, LimitError, NotationError
from tests.boards import (
    CORRIDOR,
    CORRIDOR_SOLVED,
    EVERY_TILE,
    PLAYER_ON_GOAL,
    STARTS_SOLVED,
    TIGHT_CORNER,
    TWO_BOXES,
    played,
    position,
)
from tests.engine.harness import can_enter
from tests.sampling import for_any


def test_a_walk_names_the_player_and_a_push_names_the_box():
    game = played(Level.from_text("#######\n#@ $ .#\n#######"), "rRR")
    assert game.undo_stack == [(1, 1, 1, 0), (3, 1, 1, 0), (4, 1, 1, 0)]
    assert game.solution() == "1,1,1,0;3,1,1,0;4,1,1,0"


def test_bumps_into_a_wall_are_not_moves():
    game = played(CORRIDOR, "R")
    assert [game.step(Direction.UP) for _ in range(3)] == [False] * 3
    assert game.undo()
    assert position(game) == position(Game(CORRIDOR))


def test_a_bump_after_an_undo_leaves_redo_available():
    game = played(CORRIDOR, "R")
    game.undo()
    assert not game.step(Direction.UP)
    assert game.redo_stack == [(2, 1, 1, 0)]


def test_undo_and_redo_take_the_win_back_and_return_it():
    game = played(CORRIDOR, "RR")
    game.undo()
    assert position(game) == ((2, 1), {(3, 1)}, 1, 1, False)
    game.redo()
    assert position(game) == ((3, 1), {(4, 1)}, 2, 2, True)
    assert game.solution() == CORRIDOR_SOLVED


def test_a_solved_game_takes_no_further_step():
    game = played(CORRIDOR, "RR")
    assert not any(game.step(direction) for direction in Direction)


def test_a_level_that_starts_with_its_boxes_on_goals_needs_a_push():
    assert not played(STARTS_SOLVED, "ud").solved
    assert played(STARTS_SOLVED, "RurrdL").solved


def test_a_new_move_empties_the_redo_stack():
    game = played(TWO_BOXES, "RRl")
    game.seek(0)
    assert game.redo_stack == [(3, 2, -1, 0), (3, 2, 1, 0), (2, 2, 1, 0)]
    game.step(Direction.RIGHT)
    assert not game.redo_stack


def test_equal_records_share_one_tuple():
    first, _, again = played(TWO_BOXES, "udu").undo_stack
    assert first is again


def test_the_stacks_cannot_be_changed_from_outside():
    with pytest.raises(TypeError):
        played(CORRIDOR, "R").undo_stack[0] = (1, 1, 0, 1)


def test_redo_stops_before_an_illegal_record():
    game = Game(CORRIDOR)
    game.feed([(2, 1, 1, 0), (2, 1, 0, 1), (3, 1, 1, 0)])
    game.seek(3)
    assert (game.moves, len(game.redo_stack), game.redo()) == (1, 2, False)


def test_a_record_that_jumps_never_reaches_a_stack():
    game = Game(CORRIDOR)
    with pytest.raises(NotationError):
        game.feed([(2, 1, 2, 0), (2, 1, 1, 0)])
    assert not game.redo_stack


def test_a_full_history_names_its_limit(monkeypatch):
    monkeypatch.setattr("puzzle.engine.game.MAX_MOVES", 2)
    game = played(TWO_BOXES, "ud")
    with pytest.raises(LimitError, match="limit of 2 moves"):
        game.step(Direction.UP)
    assert game.moves == 2


class NaiveGame:
    """Keeps a copy of every position, and shares no code with Game."""

    def __init__(self, level):
        self.level = level
        self.line = [(level.player, level.boxes, 0, None)]
        self.at = 0

    def position(self):
        player, boxes, pushes, _ = self.line[self.at]
        return player, boxes, self.at, pushes, pushes > 0 and boxes == self.level.goals

    def step(self, direction):
        (x, y), boxes, _, pushes, solved = self.position()
        dx, dy = direction.value
        ahead, beyond = (x + dx, y + dy), (x + 2 * dx, y + 2 * dy)
        if solved or ahead in self.level.walls or (ahead in boxes and beyond in boxes | self.level.walls):
            return False
        entered = [ahead, beyond] if ahead in boxes else [ahead]
        if not all(can_enter(self.level.tiles, boxes, cell, (dx, dy)) for cell in entered):
            return False
        if ahead in boxes:
            after = ahead, boxes - {ahead} | {beyond}, pushes + 1, (*ahead, dx, dy)
        else:
            after = ahead, boxes, pushes, (x, y, dx, dy)
        self.at += 1
        self.line[self.at :] = [after]
        return True

    def undo(self):
        return self.shift(-1)

    def redo(self):
        return self.shift(1)

    def shift(self, moves):
        before = self.at
        self.seek(before + moves)
        return self.at != before

    def seek(self, moves):
        self.at = max(0, min(moves, len(self.line) - 1))


steps = st.tuples(st.just("step"), st.sampled_from(Direction))
calls = st.one_of(
    steps,
    steps,
    st.sampled_from([("step", Direction.RIGHT), ("undo",), ("redo",)]),
    st.tuples(st.just("seek"), st.integers(-2, 30)),
)


@for_any(
    st.sampled_from([CORRIDOR, TWO_BOXES, PLAYER_ON_GOAL, STARTS_SOLVED, TIGHT_CORNER, EVERY_TILE]),
    st.lists(calls, min_size=20, max_size=80),
)
def test_any_mix_of_calls_matches_a_naive_model(level, script):
    game, model = Game(level), NaiveGame(level)
    for name, *arguments in script:
        assert getattr(game, name)(*arguments) == getattr(model, name)(*arguments)
        assert position(game) == model.position()
        assert [*game.undo_stack, *reversed(game.redo_stack)] == [record for *_, record in model.line[1:]]
