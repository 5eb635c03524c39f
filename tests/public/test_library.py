"""The library's edges. The tour in docs/python.md is its main test."""

import copy
import io
import math

import pytest
from PIL import Image

import puzzle
from puzzle import (
    Direction,
    Game,
    PuzzleError,
    analyze,
    generate,
    is_lost,
    optimize,
    read_pack,
    solve,
    write_pack,
)
from tests.boards import CORRIDOR
from tests.leaderboard.harness import OPEN
from tests.processes import in_a_new_process
from tests.solver.brute_force import small_boards, with_each_kind_of_tile


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: solve(None), "`problems` say why"),
        (lambda: solve(str(OPEN)), "Level.from_text"),
        (lambda: solve(OPEN, 0), "seconds must be a number above 0"),
        (lambda: analyze(OPEN, math.nan), "not nan"),
        (lambda: solve(OPEN, optimal=True), "'moves' or 'pushes'"),
        (lambda: optimize(OPEN, None), "not NoneType"),
        (lambda: optimize(OPEN, "R"), "not solved"),
        (lambda: generate(boxes=1), "from 2 to 8"),
        (lambda: generate(style="maze"), "'yard' or"),
        (lambda: write_pack("out.sok", "other.sok"), "and then the path"),
        *((lambda way=way: Game(OPEN).step(way), "a direction is") for way in ("x", "rr", (1, 1), None, 0)),
    ],
)
def test_a_wrong_argument_is_named(call, cause):
    with pytest.raises(PuzzleError, match=cause):
        call()


@with_each_kind_of_tile
def test_legal_directions_are_those_that_a_copy_can_take_and_neither_changes_the_game(kinds):
    for level in small_boards(20, 12, kinds):
        game = Game(level)
        for letter in "rdlurrdl":
            game.step(letter)
        game.undo()
        before = list(game.undo_stack), list(game.redo_stack), game.player, game.boxes, game.pushes
        assert game.legal_directions() == [each for each in Direction if copy.copy(game).step(each)]
        assert (list(game.undo_stack), list(game.redo_stack), game.player, game.boxes, game.pushes) == before


def test_a_won_game_is_not_lost_and_has_no_way_on():
    game = Game(CORRIDOR)
    assert all(map(game.step, "RR"))
    assert (is_lost(game), game.legal_directions(), solve(game).moves) == (False, [], 2)


def test_a_path_wins_over_a_name_and_no_file_is_replaced_unasked(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "tutorial").mkdir()
    write_pack([OPEN], "tutorial/one.sok")
    assert [entry.level for entry in read_pack("tutorial").entries] == [OPEN]
    with pytest.raises(PuzzleError, match="exists"):
        write_pack([CORRIDOR], "tutorial/one.sok")


def test_a_notebook_gets_a_picture_of_the_position():
    game = Game(OPEN)
    assert game._repr_png_() == OPEN._repr_png_()
    game.step("r")
    assert game._repr_png_() != OPEN._repr_png_()
    assert Image.open(io.BytesIO(game._repr_png_())).size == (280, 200)


def test_the_solver_is_loaded_only_for_its_own_names():
    code = "import sys; from puzzle import Game, read_pack, verify; read_pack('tutorial'); "
    assert in_a_new_process(code + "print('puzzle.solver' in sys.modules)").stdout == "False\n"
    assert all(callable(getattr(puzzle, name)) for name in puzzle.__all__)


def test_chosen_entries_are_written_with_their_titles_and_solutions(tmp_path):
    chosen = read_pack("tutorial").entries[4:1:-2]
    write_pack(chosen, tmp_path / "some.sok")
    read = read_pack(tmp_path / "some.sok").entries
    assert [(each.title, each.par.moves) for each in read] == [
        (each.title, each.par.moves) for each in chosen
    ]
