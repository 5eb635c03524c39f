import pytest
from hypothesis import given
from hypothesis import strategies as st
from sokoenginepy.io import Collection

from puzzle import Level, Pack, PuzzleError, read_pack, verify
from puzzle.engine.solutions.export import Notation, export
from puzzle.engine.wording import printable
from puzzle.formats.pack import Recording
from puzzle.formats.reading import parse_pack
from puzzle.formats.slc import write_slc
from puzzle.formats.text.writer import write_text_pack
from puzzle.formats.writing import write_pack
from puzzle.library.packs import find_pack
from tests.boards import CORRIDOR, PLAYER_ON_GOAL, STARTS_SOLVED, TIGHT_CORNER, TWO_BOXES, TWO_BOXES_SOLVED
from tests.corpus import CORPUS, indexed_files

TRAPS = [
    "#####",
    "#@$.#",
    "RR",
    "Dull",
    "; x",
    "> x",
    ":: x",
    "```",
    "Title: x",
    "Comment:",
    "Comment-End:",
    "-",
]
TRAPS += [
    "Solution",
    "Solution: RR",
    "Author: x",
    "3#|",
    "2,1,1,0;",
    "<L>",
    "&amp;",
    "*",
    "1",
    "",
    "Copyright: x",
    "'x'",
    "[code]",
    "Best: RR",
    "<<<<<<< x",
    "A line of prose, with a stop.",
]
one_line = st.one_of(st.sampled_from(TRAPS), st.text(max_size=8)).map(
    lambda text: " ".join(printable(text).replace("\ufeff", "").split())
)
notes = st.lists(one_line.filter(bool), max_size=3).map("\n".join)


@st.composite
def packs(draw):
    pack = Pack(draw(one_line.filter(bool)), draw(one_line), draw(notes))
    for level in draw(
        st.lists(
            st.sampled_from([CORRIDOR, TWO_BOXES, PLAYER_ON_GOAL, STARTS_SOLVED, TIGHT_CORNER]),
            min_size=1,
            max_size=3,
        )
    ):
        entry = pack.add_board(list(level.rows))
        entry.title, entry.author, entry.notes = draw(one_line.filter(bool)), draw(one_line), draw(notes)
        texts = draw(
            st.lists(st.sampled_from(["RR", "ud*u", "40(ud)" * 30, TWO_BOXES_SOLVED * 3]), max_size=2)
        )
        entry.recordings = [Recording(text, "Solution", draw(notes)) for text in texts]
    return pack


def essence(pack, *fields):
    return (
        pack.title,
        pack.author,
        pack.notes,
        [[getattr(entry, name) for name in fields] for entry in pack.entries],
    )


@given(packs())
def test_text_keeps_whatever_the_words_are(pack):
    fields = "title", "author", "notes", "board", "recordings"
    assert essence(parse_pack(write_text_pack(pack)), *fields) == essence(pack, *fields)


@given(packs())
def test_slc_keeps_what_it_has_a_place_for(pack):
    fields = "title", "author", "board"
    assert essence(parse_pack(write_slc(pack)), *fields) == essence(pack, *fields)


XML_PARTS = ["<SokobanLevels>", "</SokobanLevels>", "<Level>", "</Level>", "<L>", "</L>", "<L>#@$.#</L>"]
files = st.one_of(
    st.binary(),
    st.lists(st.one_of(st.sampled_from([*TRAPS, str(CORRIDOR)]), st.text("#@$.*-|(3) \trR")))
    .map("\n".join)
    .map(str.encode),
    st.lists(st.sampled_from(XML_PARTS)).map(lambda parts: "".join(["<SokobanLevels>", *parts]).encode()),
)


@given(files)
def test_any_file_gives_a_pack_or_a_puzzle_error(data):
    try:
        entries = parse_pack(data).entries
    except PuzzleError:
        return
    for entry in entries:
        assert (entry.level is None) == bool(entry.problems)
        assert len(entry.solutions) + len(entry.saved_games) == len(entry.recordings)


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


@pytest.mark.corpus
@pytest.mark.parametrize(
    ("file", "pack_title", "last_title"),
    [
        ("plain/Microban.txt", "Microban", "155 'The Dungeon'"),
        ("dialects/title-below-Original.xsb", "Original and Extra", "90"),
        ("dialects/dashes-GrigrSpecial.xsb", "dashes-GrigrSpecial", "Finish"),
        ("parser-tests/title test.sok", "title test", "#50 (3)"),
        ("sok/Original_and_Extra.sok", "Original & Extra", "Extra 40"),
        ("slc/AlbertoG1-1.slc", "Alberto Garc\xeda 1-1", "soko50"),
    ],
)
def test_corpus_titles(file, pack_title, last_title):
    pack = read_pack(CORPUS / file)
    assert (pack.title, pack.entries[-1].title) == (pack_title, last_title)


@pytest.mark.parametrize(
    "name",
    [
        "tutorial",
        pytest.param(str(CORPUS / "sok/Original_and_Extra.sok"), marks=pytest.mark.corpus, id="corpus"),
    ],
)
def test_sokoenginepy_reads_the_same_boards_and_solutions(name, tmp_path):
    pack = find_pack(name).read_with_solutions()
    write_pack(pack, tmp_path / "out.sok")
    theirs = Collection()
    theirs.load(tmp_path / "out.sok")
    for entry, puzzle in zip(pack.entries, theirs.puzzles, strict=True):
        assert (Level.from_text(puzzle.board), puzzle.title) == (entry.level, entry.title)
        snapshots = [Recording("".join(snapshot.moves_data.split())) for snapshot in puzzle.snapshots]
        solutions = [snapshot.text for snapshot in snapshots if entry.is_solution(snapshot)]
        assert solutions == [export(verify(entry.level, text), Notation.LURD) for text in entry.solutions]


@pytest.mark.parametrize("data", [b";<?xml 1\n5#|#@$.#|5#"])
def test_what_the_fuzzer_found_survives_being_written(data):
    ids = [entry.level and entry.level.id for entry in parse_pack(data).entries]
    for write in (write_text_pack, write_slc):
        assert [
            entry.level and entry.level.id for entry in parse_pack(write(parse_pack(data))).entries
        ] == ids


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
def test_sokoenginepy_takes_no_title_or_note_for_moves(word, tmp_path):
    pack = parse_pack(f"{CORRIDOR}\n\n{TWO_BOXES}".encode())
    for entry in pack.entries:
        entry.title = entry.notes = word
    write_pack(pack, tmp_path / "out.sok")
    theirs = Collection()
    theirs.load(tmp_path / "out.sok")
    assert [(puzzle.title, puzzle.snapshots) for puzzle in theirs.puzzles] == [(word, [])] * 2
