"""levels, import, solutions, check and convert"""

from pathlib import Path

import pytest

from puzzle import read_pack, verify
from puzzle.library.solution_store import SolutionStore
from tests.boards import CORRIDOR, CORRIDOR_SOLVED, PLAYER_ON_GOAL, TWO_BOXES

SAMPLES = Path(__file__).parents[1] / "formats" / "samples"


def test_a_bad_level_is_listed_with_its_line_and_the_others_load(puzzle, pack):
    pack.write_text(f"{CORRIDOR}\n\n#####\n#@$ #\n#####\n\n{TWO_BOXES}")
    assert "not playable (line 5): the player's area has 1 box but 0 goals" in puzzle("levels", pack).out
    rows = puzzle("levels", pack, "--json").json
    assert [(row["id"], len(row["problems"])) for row in rows] == [
        (CORRIDOR.id, 0),
        (None, 1),
        (TWO_BOXES.id, 0),
    ]
    assert rows[0]["board"] == list(CORRIDOR.rows)


def test_an_imported_pack_brings_its_solutions_and_outlives_its_file(puzzle, pack):
    assert "as two-rooms" in puzzle("import", pack).out
    assert "You have this pack" in puzzle("import", pack).out
    pack.unlink()
    assert puzzle("levels", "--json").json[-1] == {"name": "two-rooms", "title": "two-rooms", "levels": 2}
    rows = puzzle("solutions", "Two Rooms", "--json").json
    assert [(row["number"], row["solution"]) for row in rows] == [(1, CORRIDOR_SOLVED)]


def test_importing_never_replaces_a_pack_or_leaves_the_library(puzzle, tmp_path, home):
    for board in (CORRIDOR, TWO_BOXES):
        (tmp_path / "tutorial.xsb").write_text(f"Collection: ../../evil\n\n{board}")
        puzzle("import", "tutorial.xsb")
    puzzle("import", "tutorial.xsb", "--name", "../up")
    assert puzzle("import", "tutorial.xsb", "--name", "up").status == 2
    assert {path.stem for path in (home / "packs").iterdir()} == {"tutorial-2", "tutorial-3", "up"}


def test_force_replaces_an_imported_pack(puzzle, pack):
    puzzle("import", pack)
    pack.write_text(str(PLAYER_ON_GOAL))
    puzzle("import", pack, "--force")
    assert [row["id"] for row in puzzle("levels", "two-rooms", "--json").json] == [PLAYER_ON_GOAL.id]


def test_neither_convert_nor_export_drops_a_solution(puzzle, pack, tmp_path):
    pack.write_text(f"{TWO_BOXES}\nRRlldRR\ndRRlluRR")
    assert puzzle("solutions", pack, "--export", pack, "--force").status == 2
    puzzle("convert", pack, "out.sok")
    assert "dRRlluRR" in (tmp_path / "out.sok").read_text()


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
    puzzle("import", "mine.sok")
    assert SolutionStore().all(TWO_BOXES.id) == before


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


def test_convert_says_what_had_no_place(puzzle, pack, tmp_path):
    outcome = puzzle("convert", pack, "out.SLC")
    assert "left out: 1 solution, 1 level note, 1 saved game" in outcome.err
    assert [entry.title for entry in read_pack(tmp_path / "out.SLC").entries] == ["First", "Second"]


def test_a_bundled_pack_is_converted_with_its_solutions(puzzle):
    puzzle("convert", "tutorial", "out.xsb", "--run-length")
    assert puzzle("verify", "out.xsb", "--strict").status == 0


@pytest.mark.parametrize(
    ("target", "cause"), [("old.sok", "--force"), ("new.doc", "must end in"), ("a/b.sok", "no such")]
)
def test_convert_refuses_a_bad_target(puzzle, pack, tmp_path, target, cause):
    (tmp_path / "old.sok").write_text("precious")
    outcome = puzzle("convert", pack, target)
    assert (outcome.status, (tmp_path / "old.sok").read_text()) == (2, "precious")
    assert cause in outcome.err


def test_a_failed_write_leaves_the_old_file_and_no_draft(puzzle, pack, tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    before = pack.read_bytes()
    monkeypatch.setattr("os.fsync", full_disk)
    assert "no space left" in puzzle("convert", pack, pack, "--force").err
    assert (list(tmp_path.iterdir()), pack.read_bytes()) == ([pack], before)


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


def test_a_folder_a_zip_and_another_encoding_are_imported_in_one_call(puzzle, tmp_path):
    (tmp_path / "rooms").mkdir()
    (tmp_path / "rooms" / "a.xsb").write_text(str(CORRIDOR))
    assert puzzle("import", "rooms", SAMPLES / "two-levels.zip").status == 0
    assert puzzle("import", SAMPLES / "gbk.txt", "--encoding", "gbk").status == 0
    assert {row["name"]: row["levels"] for row in puzzle("levels", "--json").json[-3:]} == {
        "gbk": 2,
        "rooms": 1,
        "two-levels": 2,
    }
    assert puzzle("levels", "gbk", "--json").json[1]["title"] == "\u540e\u95e8"


def test_the_table_of_solutions_holds_strings_only_when_asked_and_an_export_can_give_json(puzzle, pack):
    SolutionStore().add([verify(CORRIDOR, "RR")])
    assert CORRIDOR_SOLVED not in puzzle("solutions", pack).out
    assert CORRIDOR_SOLVED in puzzle("solutions", pack, "--notation", "string").out
    assert puzzle("solutions", pack, "--export", "mine.sok", "--json").json[0]["solution"] == CORRIDOR_SOLVED


def test_two_files_of_one_name_do_not_replace_each_other(puzzle, tmp_path, home):
    for folder, board in (("x", CORRIDOR), ("y", TWO_BOXES)):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "p.xsb").write_text(str(board))
    puzzle("import", "x/p.xsb", "y/p.xsb", "--force")
    assert {path.stem for path in (home / "packs").iterdir()} == {"p", "p-2"}
