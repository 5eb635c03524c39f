import pytest

from tests.boards import CORRIDOR, TWO_BOXES
from tests.formats.harness import SAMPLES


def test_check_finds_problems_stuck_boxes_and_duplicates(puzzle, pack):
    turned_with_scenery = "###\n# #\n#.##*\n# #\n#$#\n#@#\n###"
    frozen = "########|#------#|#-$$-..#|#-$$@..#|#------#|########"
    pack.write_text(
        "\n\n".join([str(CORRIDOR), turned_with_scenery, "5#|#$@.#|5#", frozen, "3#|#@#|3#", str(TWO_BOXES)])
    )
    outcome = puzzle("check", pack, "--json")
    assert outcome.status == 1
    assert [row["problems"] for row in outcome.json] == [
        [],
        ["it is a duplicate of level 1, up to rotation, mirroring and scenery"],
        ["the box at 1,1 can never reach a goal"],
        [f"the box at {cell} is frozen in place" for cell in ("2,2", "3,2", "2,3", "3,3")],
        ["there is no box"],
        [],
    ]


def test_every_bundled_pack_passes_check(puzzle):
    assert {puzzle("check", row["name"]).status for row in puzzle("levels", "--json").json} == {0}


@pytest.mark.parametrize("command", ["check", "verify"])
def test_a_merge_conflict_fails_and_its_line_is_named(puzzle, command):
    outcome = puzzle(command, SAMPLES / "conflict.sok")
    assert (outcome.status, "line 3 starts a merge conflict" in outcome.err) == (1, True)


@pytest.mark.parametrize("command", ["check", "verify"])
def test_several_packs_are_all_judged_though_one_cannot_be_read(puzzle, tmp_path, command):
    (tmp_path / "good.sok").write_text(f"{CORRIDOR}\nRR")
    (tmp_path / "bad.sok").write_text("5#|#$@.#|5#")
    assert [puzzle(command, "good.sok", other).status for other in ("tutorial", "bad.sok")] == [0, 1]
    outcome = puzzle(command, "good.sok", "gone.sok", "bad.sok", "--json")
    assert (outcome.status, [row["pack"] for row in outcome.json]) == (2, ["good", "bad"])
