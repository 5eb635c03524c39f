import pytest
from hypothesis import strategies as st

from puzzle import (
    IllegalMoveError,
    Level,
    LimitError,
    NotationError,
    NotSolvedError,
    PuzzleError,
    Replay,
    verify,
)
from puzzle.engine.limits import ReplayLimits
from puzzle.engine.solutions.replay import verify_within
from tests.boards import (
    CORRIDOR,
    CORRIDOR_SOLVED,
    PLAYER_ON_GOAL,
    STARTS_SOLVED,
    TIGHT_CORNER,
    TWO_BOXES,
    TWO_BOXES_SOLVED,
)
from tests.engine.harness import counts, refusal
from tests.sampling import ANY_CHARACTER, for_any


def test_the_board_decides_what_is_a_push():
    assert counts(CORRIDOR, "rr") == (2, 2)
    assert counts(PLAYER_ON_GOAL, "URRDL") == (5, 1)


def test_an_illegal_move_is_refused_and_not_skipped():
    error = refusal(IllegalMoveError, CORRIDOR, "uRR")
    assert str(error) == "move 1 (u): the player at 1,1 would walk into a wall"
    assert (error.move, error.code, error.cell) == (1, "illegal_move", (1, 0))


@pytest.mark.parametrize("text", ["RRR", "RRu", CORRIDOR_SOLVED + ";4,1,1,0", CORRIDOR_SOLVED + ";9,9,0,1"])
def test_moves_after_the_win_are_left_out_and_counted(text):
    score = verify(CORRIDOR, text)
    assert (score.moves, score.pushes, score.extra_moves, score.solution) == (2, 2, 1, CORRIDOR_SOLVED)


def test_an_unfinished_line_says_how_many_boxes_are_left():
    assert str(refusal(NotSolvedError, CORRIDOR, "R")) == "not solved after 1 move: 1 box left off its goal"
    assert (
        str(refusal(NotSolvedError, TWO_BOXES, "ud"))
        == "not solved after 2 moves: 2 boxes left off the goals"
    )


def test_a_level_that_starts_solved_needs_a_push():
    for text in ("", "ud"):
        assert "at least one push is needed" in str(refusal(NotSolvedError, STARTS_SOLVED, text))
    assert counts(STARTS_SOLVED, "RurrdL") == (6, 2)


def test_the_walk_to_a_push_is_filled_in_and_counted():
    score = verify(TIGHT_CORNER, "4,4,-1,0;4,4,0,1;3,4,0,-1;3,3,0,-1;4,3,1,0")
    assert (score.moves, score.pushes, score.filled_moves) == (6, 4, 1)
    assert score.solution == verify(TIGHT_CORNER, "LdlUUR").solution


@pytest.mark.parametrize(
    ("budget", "message"),
    [(ReplayLimits(moves=6), "limit of 6"), (ReplayLimits(searched_cells=2), "give the complete string")],
)
def test_filling_in_walks_is_bounded(budget, message):
    with pytest.raises(LimitError, match=message):
        verify_within(TWO_BOXES, "2,2,1,0;3,2,1,0;2,3,1,0;3,3,1,0", budget)


def test_an_error_counts_records_in_the_text_and_not_filled_in_walks():
    error = refusal(IllegalMoveError, TWO_BOXES, "2,3,1,0;2,2,1,0;3,2,0,1")
    assert str(error) == "move 3 (3,2,0,1): the box at 3,2 would hit another box"
    assert refusal(NotationError, CORRIDOR, "2,1,1,0;;3,1,1,0").move == 2


def test_a_replay_starts_with_every_move_on_the_redo_stack():
    game = Replay(TWO_BOXES, TWO_BOXES_SOLVED).game
    assert (game.moves, len(game.redo_stack)) == (0, 7)
    while game.redo():
        pass
    assert game.solved
    assert game.solution() == TWO_BOXES_SOLVED


def test_a_replay_may_be_unfinished_but_never_illegal():
    assert not Replay(CORRIDOR, "R").solves
    with pytest.raises(IllegalMoveError):
        Replay(CORRIDOR, "Ru")


records = st.tuples(st.integers(-1, 7), st.integers(0, 4), st.integers(-1, 1), st.integers(-1, 1))
texts = st.one_of(
    st.text(ANY_CHARACTER),
    st.text("lurdLURD23()* \n"),
    st.text("0123-,; "),
    st.lists(records).map(lambda moves: ";".join(",".join(map(str, move)) for move in moves)),
    st.text("rlud", max_size=6).map(lambda tail: "RR" + tail),
)


@for_any(st.sampled_from([CORRIDOR, TWO_BOXES, STARTS_SOLVED]), texts)
def test_any_text_gives_a_result_or_a_puzzle_error(level, text):
    try:
        score = verify(level, text)
    except PuzzleError as error:
        message = str(error)
    else:
        message = score.solution
        assert verify(level, score.solution).records == score.records
    assert message
    assert "\x1b" not in message


@pytest.mark.parametrize("text", ["RR", "2,1,1,0;3,1,1,0", "1,1,0,-1"])
def test_a_refusal_that_has_no_explanation_ends_the_replay(monkeypatch, text):
    monkeypatch.setattr("puzzle.engine.rules.Position.play", lambda *_: None)
    monkeypatch.setattr("puzzle.engine.solutions.replay.explain_refusal", lambda *_: None)
    with pytest.raises(IllegalMoveError, match=r"move 1 .*the rules do not allow it"):
        verify(CORRIDOR, text)


@pytest.mark.parametrize(("letter", "number"), [("l", 1), ("u", 1), ("d", 1), ("r", 4)])
def test_letters_that_run_off_the_board_fail_at_the_first_wall(letter, number):
    level = Level.from_text("7#|#@$---#|#.5#|3#" if letter == "r" else "6#|#@$.-#|6#")
    with pytest.raises(IllegalMoveError) as raised:
        verify(level, f"70000{letter}")
    assert (raised.value.move, raised.value.game.moves) == (number, number - 1)
