import pytest

from puzzle import read_pack
from tests.boards import EVERY_TILE, TWO_BOXES


def test_neither_convert_nor_export_drops_a_solution(puzzle, pack, tmp_path):
    pack.write_text(f"{TWO_BOXES}\nRRlldRR\ndRRlluRR")
    assert puzzle("solutions", pack, "--export", pack, "--force").status == 2
    puzzle("convert", pack, "out.sok")
    assert "dRRlluRR" in (tmp_path / "out.sok").read_text()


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


def test_tiles_go_to_slc_and_back_with_a_word_about_other_programs(puzzle, pack, tmp_path):
    pack.write_text(f"{EVERY_TILE}\n\n{TWO_BOXES}")
    assert "are in 1 level. Other Sokoban programs will not know" in puzzle("convert", pack, "out.slc").err
    puzzle("convert", "out.slc", "back.sok")
    assert [entry.level for entry in read_pack(tmp_path / "back.sok").entries] == [EVERY_TILE, TWO_BOXES]
    assert "Other Sokoban" not in puzzle("convert", "tutorial", "classic.sok").err


def test_comments_stay_with_the_header_or_the_level_that_they_touch(puzzle, pack, tmp_path):
    pack.write_text(
        f":: top\n\nPack\n\nA\n{TWO_BOXES}\n:: on A\n\n:: on B\n:: too\nB\n{EVERY_TILE}\n\n:: end"
    )
    puzzle("convert", pack, "out.sok")
    puzzle("convert", "out.sok", "again.sok")
    text = (tmp_path / "again.sok").read_text()
    assert text.startswith(":: top\nCollection: Pack\n\n:: on A\nA\n")
    assert "\n\n:: on B\n:: too\n:: end\n" in text
    assert "left out: 5 comments" in puzzle("convert", pack, "out.slc").err
