import pytest
from PIL import Image

from puzzle import verify
from puzzle.player.solution_store import SolutionStore
from puzzle.render.gif import MAX_FRAMES
from tests.boards import TWO_BOXES


def test_text_prints_every_position(puzzle, pack):
    out = puzzle("replay", pack, "--level", 1, "--text").out
    assert [line for line in out.splitlines() if "@" in line] == ["#@$ . #", "# @$. #", "#  @* #"]
    assert out.endswith("Solved in 2 moves and 2 pushes.\n")


def test_the_players_best_is_the_default(puzzle, pack):
    SolutionStore().add([verify(TWO_BOXES, "dRRlluRR")])
    assert "Solved in 8 moves" in puzzle("replay", pack, "--level", 2, "--text").out


def test_an_illegal_solution_fails(puzzle, pack):
    outcome = puzzle("replay", pack, "--level", 1, "--solution", "Ru", "--text")
    assert (outcome.status, outcome.out) == (1, "")
    assert "move 2 (u)" in outcome.err


def test_a_gif_slides_and_is_never_overwritten_silently(puzzle, tmp_path):
    arguments = ["replay", "tutorial", "--level", 1, "--gif", "out.gif"]
    assert [puzzle(*arguments).status, puzzle(*arguments).status, puzzle(*arguments, "--force").status] == [
        0,
        2,
        0,
    ]
    with Image.open(tmp_path / "out.gif") as gif:
        assert gif.n_frames == 1 + 3 * 4


@pytest.mark.slow
def test_a_long_gif_has_a_bounded_number_of_frames(puzzle, pack, tmp_path):
    puzzle("replay", pack, "--level", 2, "--solution", "2500(urld)RRlldRR", "--gif", "out.gif")
    with Image.open(tmp_path / "out.gif") as gif:
        assert MAX_FRAMES / 2 < gif.n_frames <= MAX_FRAMES
