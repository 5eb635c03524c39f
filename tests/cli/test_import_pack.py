from tests.boards import CORRIDOR, CORRIDOR_SOLVED, PLAYER_ON_GOAL, TWO_BOXES
from tests.formats.harness import SAMPLES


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


def test_two_files_of_one_name_do_not_replace_each_other(puzzle, tmp_path, home):
    for folder, board in (("x", CORRIDOR), ("y", TWO_BOXES)):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "p.xsb").write_text(str(board))
    puzzle("import", "x/p.xsb", "y/p.xsb", "--force")
    assert {path.stem for path in (home / "packs").iterdir()} == {"p", "p-2"}
