import pytest

from puzzle import verify
from tests.boards import CORRIDOR, TWO_BOXES, TWO_BOXES_SOLVED


@pytest.fixture
def pack(tmp_path):
    (tmp_path / "pack.sok").write_text(f"{CORRIDOR}\n\n5#|#$@.#|5#\n\n{TWO_BOXES}\n\ndRRlluRR\n")
    return tmp_path / "pack.sok"


def test_optimize_prints_a_shorter_solution_and_refuses_a_broken_one(puzzle, pack):
    outcome = puzzle("optimize", pack, "--level", 3)
    assert (outcome.out.strip(), "No solution has fewer moves" in outcome.err) == (TWO_BOXES_SOLVED, True)
    by_pushes = puzzle("optimize", pack, "--level", 1, "--solution", "RR", "--by", "pushes", "--json").json
    assert (by_pushes["solution"], by_pushes["optimal"]) == (verify(CORRIDOR, "RR").solution, True)
    assert puzzle("optimize", pack, "--level", 1, "--solution", "R").status == 1
