import tracemalloc

import pytest
from hypothesis import given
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
from puzzle.engine.solutions.export import Notation, export
from puzzle.engine.solutions.lurd import format_saved_game
from puzzle.engine.solutions.replay import verify_within
from tests.boards import (
    CORRIDOR,
    CORRIDOR_SOLVED,
    PLAYER_ON_GOAL,
    STARTS_SOLVED,
    TIGHT_CORNER,
    TWO_BOXES,
    TWO_BOXES_SOLVED,
    played,
)
from tests.corpus import solved_boards

METRICS = ["moves", "pushes", "box_lines", "box_changes", "pushing_sessions", "player_lines"]


def counts(level, text):
    score = verify(level, text)
    return score.moves, score.pushes


def refusal(kind, level, text):
    with pytest.raises(kind) as raised:
        verify(level, text)
    return raised.value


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


def test_counts_have_several_digits():
    assert counts(Level.from_text("16#|#@$11-.#|16#"), "12R") == (12, 12)
    assert counts(Level.from_text("16#|#@$11-.#|16#"), "1\n2\nR") == (12, 12)


def test_groups_nest():
    assert counts(TWO_BOXES, "2(2(ud)du)2R2ld2R") == (19, 4)


def test_a_level_that_starts_solved_needs_a_push():
    for text in ("", "ud"):
        assert "at least one push is needed" in str(refusal(NotSolvedError, STARTS_SOLVED, text))
    assert counts(STARTS_SOLVED, "RurrdL") == (6, 2)


@pytest.mark.parametrize("text", ["999(999(999(lr)))", "9" * 5000 + "r", "2000001r", "1000000(lr)r"])
def test_a_run_length_bomb_is_refused_before_it_is_expanded(text):
    tracemalloc.start()
    error = refusal(LimitError, TWO_BOXES, text)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert "limit of 2,000,000" in str(error)
    assert peak < 200_000


def test_too_many_records_are_refused():
    assert "limit of 2,000,000" in str(refusal(LimitError, CORRIDOR, "2,1,1,0;" * 2_000_001))


def test_groups_nest_up_to_the_limit():
    assert counts(CORRIDOR, "(" * 32 + "RR" + ")" * 32) == (2, 2)
    assert "limit of 32" in str(refusal(LimitError, CORRIDOR, "(" * 33 + "RR" + ")" * 33))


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


@pytest.mark.parametrize(
    ("text", "kind", "cause"),
    [
        ("1,1,2,0", NotationError, "the direction must be one step: 0,-1 or 0,1 or -1,0 or 1,0"),
        ("1,1,1,1", NotationError, "the direction must be one step: 0,-1 or 0,1 or -1,0 or 1,0"),
        ("1,1,0,0", NotationError, "the direction must be one step: 0,-1 or 0,1 or -1,0 or 1,0"),
        ("1,1,1", NotationError, "a record has the 4 fields x,y,dx,dy, and this has 3"),
        ("1,1,1.0,0", NotationError, "each field must be a whole number of at most 9 digits"),
        ("-1,1,1,0", IllegalMoveError, "-1,1 is outside the 7 by 3 board"),
        ("300,1,1,0", IllegalMoveError, "300,1 is outside the 7 by 3 board"),
        ("3,1,1,0", IllegalMoveError, "there is no box to push at 3,1, and the player is at 1,1"),
        ("2,1,0,1", IllegalMoveError, "the box at 2,1 would hit a wall"),
        ("2,1,-1,0", IllegalMoveError, "the player cannot reach 3,1 to push the box at 2,1"),
        (
            "1,1,1,0",
            IllegalMoveError,
            "the player at 1,1 would walk into a box (a push names the box's cell, 2,1)",
        ),
    ],
)
def test_a_bad_record_is_refused_with_its_cause(text, kind, cause):
    assert str(refusal(kind, CORRIDOR, text)) == f"move 1 ({text}): {cause}"


def test_an_error_counts_records_in_the_text_and_not_filled_in_walks():
    error = refusal(IllegalMoveError, TWO_BOXES, "2,3,1,0;2,2,1,0;3,2,0,1")
    assert str(error) == "move 3 (3,2,0,1): the box at 3,2 would hit another box"
    assert refusal(NotationError, CORRIDOR, "2,1,1,0;;3,1,1,0").move == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[]RR", "reverse play"),
        ("{r}RR", "several players"),
        ("Rx", "move 2 (x)"),
        ("2Rx", "character 3 (x)"),
        ("R\x1b", "move 2 (\ufffd)"),
        ("R2", "a count has nothing after it"),
        ("0R", "a count is 0"),
        ("2(R", "never closed"),
        ("R)", "closes no group"),
        ("9()", "a group is empty"),
        ("R*R*", "more than one '*'"),
    ],
)
def test_bad_lurd_is_refused_with_its_cause(text, message):
    assert message in str(refusal(NotationError, CORRIDOR, text))


@pytest.mark.parametrize(
    "text",
    [
        "2,1,1,0;3,1,1,0;",
        " 2, 1, 1, 0;\r\n3,1,\n1,0\n",
        '\ufeff"2,1,1,0;3,1,1,0;"\n',
        "\u201c2,1,1,0;\xa03,1,1,\u200b0\u201d",
        "```\n2,1,1,0;3,1,1,0\n```",
        "'R R'",
    ],
)
def test_what_mail_chat_and_spreadsheets_add_is_ignored(text):
    assert verify(CORRIDOR, text).solution == CORRIDOR_SOLVED


def test_white_space_is_never_a_separator():
    assert "this has 7" in str(refusal(NotationError, CORRIDOR, "2,1,1,0 3,1,1,0"))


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


def test_a_saved_game_keeps_both_stacks():
    game = played(TWO_BOXES, "RRlld")
    game.seek(3)
    assert format_saved_game(game) == "RRl*ld"
    replay = Replay(TWO_BOXES, "RRl*ld")
    assert (replay.game.moves, replay.saved_position) == (0, 3)
    assert counts(TWO_BOXES, "RRl*ldRR") == (7, 4)


def test_the_secondary_metrics():
    score = verify(TIGHT_CORNER, "LdlUUR")
    assert [getattr(score, metric) for metric in METRICS] == [6, 4, 3, 2, 2, 5]


def test_each_notation():
    score = verify(PLAYER_ON_GOAL, "urrrdlL")
    assert export(score, Notation.LURD) == "urrrdlL"
    assert export(score, Notation.RUN_LENGTH) == "u3rdlL"
    assert export(score, Notation.PUSHES) == "2,2,-1,0"


records = st.tuples(st.integers(-1, 7), st.integers(0, 4), st.integers(-1, 1), st.integers(-1, 1))
texts = st.one_of(
    st.text(),
    st.text("lurdLURD23()* \n"),
    st.text("0123-,; "),
    st.lists(records).map(lambda moves: ";".join(",".join(map(str, move)) for move in moves)),
    st.text("rlud", max_size=6).map(lambda tail: "RR" + tail),
)


@given(st.sampled_from([CORRIDOR, TWO_BOXES, STARTS_SOLVED]), texts)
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


@pytest.mark.corpus
def test_every_corpus_solution_has_the_right_metrics_in_both_notations():
    assert len(solved_boards()) == 701
    for entry in solved_boards():
        level = Level(entry["board"])
        from_lurd = verify(level, entry["lurd"])
        for score in (from_lurd, verify(level, from_lurd.solution)):
            assert [getattr(score, name) for name in METRICS] == [entry[name] for name in METRICS]
        assert from_lurd.extra_moves == entry.get("extra_moves", 0)
        assert from_lurd.solution == entry.get("tuples", from_lurd.solution)


@pytest.mark.corpus
def test_every_corpus_solution_can_be_given_as_pushes_only():
    for entry in solved_boards():
        level = Level(entry["board"])
        score = verify(level, export(verify(level, entry["lurd"]), Notation.PUSHES))
        assert score.pushes == entry["pushes"]
        assert score.moves <= entry["moves"]
        if entry.get("optimal", "").startswith("moves"):
            assert score.moves == entry["moves"]


@pytest.mark.parametrize("text", ["RR", "2,1,1,0;3,1,1,0", "1,1,0,-1"])
def test_a_refusal_that_has_no_explanation_ends_the_replay(monkeypatch, text):
    monkeypatch.setattr("puzzle.engine.rules.Position.play", lambda *_: None)
    monkeypatch.setattr("puzzle.engine.solutions.replay.explain_refusal", lambda *_: None)
    with pytest.raises(IllegalMoveError, match=r"move 1 .*the rules do not allow it"):
        verify(CORRIDOR, text)
