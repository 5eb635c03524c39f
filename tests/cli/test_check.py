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


def test_check_warns_of_a_switch_or_a_drawbridge_alone_and_still_passes(puzzle, pack):
    pack.write_text("6#|#@$!.#|6#\n\n6#|#@$=.#|6#\n\n7#|#@$!~.#|7#")
    outcome = puzzle("check", pack, "--json")
    assert (outcome.status, [row["warnings"] for row in outcome.json]) == (
        0,
        [
            ["there is a switch, but no drawbridge for it to work"],
            ["there is a drawbridge, but no switch to work it"],
            [],
        ],
    )
    assert "warning: there is a switch" in puzzle("check", pack).out


def test_duplicates_are_found_with_their_spikes_turned(puzzle, pack):
    pack.write_text("6#|#@$>.#|6#\n\n3#|#.#|#^#|#$#|#@#|3#\n\n3#|#.#|#>#|#$#|#@#|3#")
    assert [len(row["problems"]) for row in puzzle("check", pack, "--json").json] == [0, 1, 0]
