import pytest
from hypothesis import strategies as st

from puzzle import Level, Pack, read_pack, verify
from puzzle.engine.solutions.export import Notation, export
from puzzle.formats.pack import Recording
from puzzle.formats.reading import parse_pack
from puzzle.formats.text.writer import write_text_pack
from puzzle.library.packs import find_pack
from puzzle.public.packs import write_pack
from tests.boards import CORRIDOR, TWO_BOXES
from tests.corpus import CORPUS
from tests.formats.harness import essence, packs
from tests.sampling import for_any


@for_any(packs())
def test_text_keeps_whatever_the_words_are(pack):
    fields = "title", "author", "notes", "board", "recordings"
    assert essence(parse_pack(write_text_pack(pack)), *fields) == essence(pack, *fields)


@pytest.mark.parametrize(
    "name",
    [
        "tutorial",
        pytest.param(str(CORPUS / "sok/Original_and_Extra.sok"), marks=pytest.mark.corpus, id="corpus"),
    ],
)
@pytest.mark.slow
def test_sokoenginepy_reads_the_same_boards_and_solutions(name, tmp_path):
    pack = find_pack(name).read_with_solutions()
    write_pack(pack, tmp_path / "out.sok")
    theirs = pytest.importorskip("sokoenginepy.io").Collection()
    theirs.load(tmp_path / "out.sok")
    for entry, puzzle in zip(pack.entries, theirs.puzzles, strict=True):
        assert (Level.from_text(puzzle.board), puzzle.title) == (entry.level, entry.title)
        snapshots = [Recording("".join(snapshot.moves_data.split())) for snapshot in puzzle.snapshots]
        solutions = [snapshot.text for snapshot in snapshots if entry.is_solution(snapshot)]
        assert solutions == [export(verify(entry.level, text), Notation.LURD) for text in entry.solutions]


def test_an_untitled_pack_does_not_take_its_first_levels_title(tmp_path):
    pack = Pack()
    pack.add_board(list(CORRIDOR.rows)).title = "Room 1"
    write_pack(pack, tmp_path / "mine.sok")
    read = read_pack(tmp_path / "mine.sok")
    assert (read.title, read.notes, read.entries[0].title, read.entries[0].notes) == (
        "mine",
        "",
        "Room 1",
        "",
    )


@pytest.mark.parametrize("word", ["Well", "Red Sun", "Ends (2)", "Dull"])
@pytest.mark.slow
def test_sokoenginepy_takes_no_title_or_note_for_moves(word, tmp_path):
    pack = parse_pack(f"{CORRIDOR}\n\n{TWO_BOXES}".encode())
    for entry in pack.entries:
        entry.title = entry.notes = word
    write_pack(pack, tmp_path / "out.sok")
    theirs = pytest.importorskip("sokoenginepy.io").Collection()
    theirs.load(tmp_path / "out.sok")
    assert [(puzzle.title, puzzle.snapshots) for puzzle in theirs.puzzles] == [(word, [])] * 2


WINS, UNFINISHED = ["RRlldRR", "dRRlluRR", "udRRlldRR"], ["RRl", "RRl*ld", "dRR", "RRlldR"]


@for_any(st.lists(st.sampled_from(WINS + UNFINISHED), min_size=1, max_size=5))
def test_wins_come_back_as_solutions_and_unfinished_lines_as_saved_games(texts):
    pack = Pack()
    pack.add_board(list(TWO_BOXES.rows)).recordings = list(map(Recording, texts))
    (entry,) = parse_pack(write_text_pack(pack)).entries
    assert entry.solutions == [text for text in texts if text in WINS]
    assert entry.saved_games == [text for text in texts if text in UNFINISHED]
