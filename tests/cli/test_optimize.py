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


@pytest.mark.parametrize("jobs", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_a_whole_pack_is_shortened_and_written_back(puzzle, pack, jobs):
    pack.write_text(
        text := f":: mine\n\n{TWO_BOXES}\n\nSolution\ndRRlluRR\n\n5#|#$@.#|5#\n\n{CORRIDOR}\nRR\n"
    )
    rows = puzzle("optimize", pack, "--json", "--jobs", jobs).json
    assert [(row["number"], row["before"]["moves"], row["moves"]) for row in rows] == [(1, 8, 7), (3, 2, 2)]
    assert pack.read_text() == text
    outcome = puzzle("optimize", pack, "--output", pack, "--force", "--jobs", jobs)
    assert "Shortened 1 of 2 solutions. Passed over 1 level with no solution." in outcome.out
    assert pack.read_text() == text.replace("dRRlluRR\n", "dRRlluRR\n\nSolution 7/4\nRRlldRR\n")


def test_a_folders_solutions_are_shortened_in_it(puzzle, pack, tmp_path):
    pack.write_text(f"{CORRIDOR}\n\n{TWO_BOXES}\n")
    assert "`puzzle solve`" in puzzle("optimize", pack).err
    (tmp_path / "2.txt").write_text("dRRlluRR")
    puzzle("optimize", pack, "--output", tmp_path, "--force")
    assert (tmp_path / "2.txt").read_text() == TWO_BOXES_SOLVED
