import pytest

from puzzle import PuzzleError, read_pack
from puzzle.formats.reading import parse_pack
from puzzle.formats.slc import write_slc
from puzzle.formats.text.writer import write_text_pack
from puzzle.public.packs import write_pack
from tests.boards import TWO_BOXES, TWO_BOXES_SOLVED
from tests.corpus import CORPUS, indexed_files
from tests.formats.harness import essence


def test_a_solution_string_is_written_as_lurd(tmp_path):
    pack = parse_pack(f"{TWO_BOXES}\n\n{TWO_BOXES_SOLVED}\n\nrrl*ld".encode())
    assert write_pack(pack, tmp_path / "out.sok.gz") == []
    (entry,) = read_pack(tmp_path / "out.sok.gz").entries
    assert (entry.solutions, entry.saved_games) == (["RRlldRR"], ["RRl*ld"])


@pytest.mark.corpus
def test_every_corpus_file_yields_its_count_and_survives_each_format(tmp_path):
    assert len(indexed_files()) == 69
    for row in indexed_files():
        if row["boards"] == "0":
            with pytest.raises(PuzzleError):
                read_pack(CORPUS / row["file"])
            continue
        pack = read_pack(CORPUS / row["file"])
        assert row["boards"] in ("-", str(len(pack.entries))), row["file"]
        for ending in (".xsb", ".sok", ".slc"):
            write_pack(pack, tmp_path / f"out{ending}", overwrite=True)
            # Equal boards have equal ids.
            fields = "title", "author", "board"
            assert essence(read_pack(tmp_path / f"out{ending}"), *fields) == essence(pack, *fields), row[
                "file"
            ]


@pytest.mark.parametrize("data", [b";<?xml 1\n5#|#@$.#|5#"])
def test_what_the_fuzzer_found_survives_being_written(data):
    ids = [entry.level and entry.level.id for entry in parse_pack(data).entries]
    for write in (write_text_pack, write_slc):
        assert [
            entry.level and entry.level.id for entry in parse_pack(write(parse_pack(data))).entries
        ] == ids


def test_a_file_that_could_not_be_read_again_is_not_written(tmp_path):
    pack = parse_pack(str(TWO_BOXES).encode())
    pack.comments = ["::"] * 2_000_001
    with pytest.raises(PuzzleError, match="2,000,000 lines"):
        write_pack(pack, tmp_path / "out.sok")
    assert not (tmp_path / "out.sok").exists()
