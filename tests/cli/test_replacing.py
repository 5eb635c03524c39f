"""Whatever a command writes over is kept."""

import pytest

from tests.boards import CORRIDOR, TWO_BOXES


def copies(folder):
    return sorted(path.read_text() for path in folder.glob("*.bak"))


@pytest.mark.parametrize(
    "command",
    [
        "convert tutorial old.sok",
        "solutions tutorial --export old.sok",
        "solve tutorial --level 1 --output old.sok",
        "optimize tutorial --level 1 --output old.sok",
        "generate old.sok --count 1 --boxes 2 --positions 1000",
        "replay tutorial --level 1 --gif old.sok",
    ],
)
def test_a_file_is_replaced_only_by_force_and_each_old_one_is_kept(puzzle, tmp_path, command):
    (tmp_path / "old.sok.bak").write_text("earlier")
    (old := tmp_path / "old.sok").write_text("precious")
    assert (puzzle(*command.split()).status, old.read_text()) == (2, "precious")
    assert "The old file is kept as old.sok-2.bak." in puzzle(*command.split(), "--force").err
    assert (copies(tmp_path), old.read_bytes() != b"precious") == (["earlier", "precious"], True)


def test_writing_the_same_bytes_again_keeps_no_copy(puzzle, tmp_path):
    for _ in range(2):
        assert puzzle("convert", "tutorial", "out.sok", "--force").status == 0
    assert copies(tmp_path) == []


def test_the_copy_of_a_private_file_is_private(puzzle, tmp_path):
    (old := tmp_path / "old.sok").touch(0o600)
    mode = old.stat().st_mode
    puzzle("convert", "tutorial", old, "--force")
    assert (tmp_path / "old.sok.bak").stat().st_mode == mode


def test_a_repair_keeps_the_pack_as_it_was(puzzle, tmp_path):
    (tmp_path / "a.sok").write_text(text := f"{CORRIDOR}\n\nSolution\nRuR\n")
    assert "kept as a.sok.bak" in puzzle("solve", "a.sok", "--repair").err
    assert copies(tmp_path) == [text]


@pytest.mark.parametrize(
    ("command", "old"),
    [("solve --repair", "dRRllu"), ("solve --force", "dRRllu"), ("optimize --force", "dRRlluRR")],
)
def test_a_folder_keeps_a_replaced_solution_and_still_verifies(puzzle, tmp_path, command, old):
    (tmp_path / "a.sok").write_text(f"{TWO_BOXES}\n\n{CORRIDOR}")
    (folder := tmp_path / "found").mkdir()
    (folder / "1.txt").write_text(old)
    puzzle(*command.split(), "a.sok", "--output", folder)
    outcome = puzzle("verify", "a.sok", "--solutions", folder, "--level", 1)
    assert (copies(folder), outcome.status, outcome.err) == ([old], 0, "")


def test_a_long_name_is_listed_whole_so_that_it_can_be_typed(puzzle, pack):
    puzzle("import", pack, "--name", name := "n" * 48)
    assert f"\n{name} " in puzzle("levels").out


@pytest.mark.slow
def test_an_animation_says_when_it_skips_moves(puzzle, tmp_path):
    (tmp_path / "a.sok").write_text(str(TWO_BOXES))
    assert "skips moves" in puzzle("replay", "a.sok", "--solution", "200(ud)", "--gif", "long.gif").err
    assert puzzle("replay", "a.sok", "--solution", "ud", "--gif", "short.gif").err == ""


@pytest.mark.parametrize("command", ["convert tutorial old.sok", "solve old.sok --output old.sok"])
def test_a_read_only_file_is_left_alone(puzzle, tmp_path, command):
    (old := tmp_path / "old.sok").write_text(str(CORRIDOR))
    old.chmod(0o444)
    result = puzzle(*command.split(), "--force")
    assert (result.status, old.read_text(), copies(tmp_path)) == (2, str(CORRIDOR), [])
    assert "old.sok: the file is read-only" in result.err
