import pytest

from puzzle import Game, IllegalMoveError, Level, NotationError, verify
from puzzle.engine.move import mark_pushes
from puzzle.engine.solution_string import format_records
from tests.boards import CORRIDOR, position
from tests.engine.harness import counts, refusal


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


def walled(*rows):
    return Level(["#" * len(rows[0]), *rows, "#" * len(rows[0])])


@pytest.mark.parametrize(
    ("rows", "moves"),
    [
        (["#@$>.#"], "RR"),
        (["#@$^.#"], "RR"),
        (["#@$!~.#"], "RRR"),
        (["#@$!  .#", "# ######", "# ~ $ .#"], "RlddrrRRlllluurRRR"),
    ],
)
def test_tiles_are_crossed_in_every_notation_and_undone_whole(rows, moves):
    level = walled(*rows)
    score = verify(level, moves)
    pushes = [move for move, is_push in mark_pushes(level.player, score.records) if is_push]
    assert counts(level, score.solution) == counts(level, format_records(pushes)) == counts(level, moves)
    game = Game.after(level, score.records)
    game.seek(0)
    assert (position(game), game.pressed_switches) == (position(Game(level)), 0)


@pytest.mark.parametrize(
    ("row", "moves", "cause"),
    [
        ("#@$<.#", "R", "the spikes at 3,1 point the other way"),
        ("#@<$.#", "r", "the spikes at 2,1 point the other way"),
        ("#@$!=.#", "RR", "the drawbridge at 4,1 is up"),
        ("#@!~$.#", "rr", "the drawbridge at 3,1 is up"),
        ("#@$!~--.#", "RRRRl", "the drawbridge at 4,1 is up"),
    ],
)
def test_a_tile_that_refuses_a_move_is_named(row, moves, cause):
    assert str(refusal(IllegalMoveError, walled(row), moves)).endswith(cause)


def test_a_push_that_only_a_closed_tile_leads_to_cannot_be_reached():
    assert "cannot reach 3,1" in str(refusal(IllegalMoveError, walled("#@<-$.#"), "4,1,1,0"))
