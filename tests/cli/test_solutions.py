import pytest

from puzzle import verify
from puzzle.player.solution_store import SolutionStore
from tests.boards import CORRIDOR, CORRIDOR_SOLVED, PLAYER_ON_GOAL, TWO_BOXES


def test_solutions_follow_the_board_and_not_its_place(puzzle, pack, tmp_path):
    SolutionStore().add([verify(CORRIDOR, "RR")])
    (tmp_path / "renamed.txt").write_text(f"{PLAYER_ON_GOAL}\n\n{CORRIDOR}")
    assert [row["number"] for row in puzzle("solutions", "renamed.txt", "--json").json] == [2]


def test_an_export_takes_every_solution_to_another_machine(puzzle, pack, tmp_path, monkeypatch):
    SolutionStore().add([verify(TWO_BOXES, "RRlldRR"), verify(TWO_BOXES, "dRRlluRR")])
    before = SolutionStore().all(TWO_BOXES.id)
    puzzle("solutions", pack, "--export", "mine.sok")
    assert "\nRRlldRR\n" in (tmp_path / "mine.sok").read_text()
    monkeypatch.setenv("PUZZLE_HOME", str(tmp_path / "other"))
    puzzle("import", "mine.sok", "--mine")
    assert SolutionStore().all(TWO_BOXES.id) == before


def test_the_table_of_solutions_holds_strings_only_when_asked_and_an_export_can_give_json(puzzle, pack):
    SolutionStore().add([verify(CORRIDOR, "RR")])
    assert CORRIDOR_SOLVED not in puzzle("solutions", pack).out
    assert CORRIDOR_SOLVED in puzzle("solutions", pack, "--notation", "string").out
    assert puzzle("solutions", pack, "--export", "mine.sok", "--json").json[0]["solution"] == CORRIDOR_SOLVED


@pytest.mark.parametrize("name", ["mine.slc", "mine.html"])
def test_an_export_refuses_a_format_that_would_drop_the_solutions(puzzle, tmp_path, name):
    result = puzzle("solutions", "tutorial", "--export", tmp_path / name)
    assert "a place for solutions" in result.err
    assert not (tmp_path / name).exists()
