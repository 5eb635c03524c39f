import gzip
import io

import pytest
from hypothesis import strategies as st

from puzzle import LimitError, PuzzleError, read_pack
from puzzle.formats.files import read_bytes
from puzzle.formats.reading import parse_pack
from tests.boards import CORRIDOR, TWO_BOXES
from tests.formats.harness import SAMPLES, TRAPS
from tests.formats.oracle import assert_recordings_are_sorted_rightly
from tests.sampling import for_any

CLEAN = f"Collection: Caf\xe9\n\nOne\n\n{CORRIDOR}\nAuthor: Us\n\nSolution\nRR\n\nTwo\n\n{TWO_BOXES}\n"


def each_line(change):
    return "\n".join(map(change, CLEAN.split("\n"))).encode()


@pytest.mark.parametrize(
    "data",
    [
        *(CLEAN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")),
        *(CLEAN.replace("\n", ending).encode() for ending in ("\r\n", "\r", "  \t\n", "\n\n", "\r\r\n")),
        CLEAN.rstrip().encode(),
        (CLEAN.rstrip() + "\x1a").encode(),
        CLEAN.replace(" ", "\xa0").encode(),
        gzip.compress(CLEAN.encode(), mtime=0),
        f"My levels\n=========\n\n##########\n\n{CLEAN}".encode(),
        f"```text\n{CLEAN}```".encode(),
        each_line(lambda line: "> > " + line),
        each_line(lambda line: ">" + line),
        each_line(lambda line: "\t" + line),
        CLEAN.replace(str(CORRIDOR), "7#|#pb-._#|7#").encode(),
    ],
)
def test_a_file_as_people_save_it_equals_the_clean_one(data):
    pack = parse_pack(read_bytes(io.BytesIO(data)))
    found = [(entry.title, entry.level, entry.author, entry.solutions) for entry in pack.entries]
    assert (pack.title, found) == ("Caf\xe9", [("One", CORRIDOR, "Us", ["RR"]), ("Two", TWO_BOXES, "", [])])


@pytest.mark.parametrize(
    "data", [gzip.compress(bytes(1 << 20)) * 65, b"254(255#|)#@$.#\n\n" * 1100], ids=["gzip", "boards"]
)
@pytest.mark.slow
def test_a_file_that_expands_past_the_limit_is_refused(data):
    with pytest.raises(LimitError, match="64 MiB"):
        parse_pack(read_bytes(io.BytesIO(data)))


@pytest.mark.parametrize(
    ("start", "repeated", "times", "limit"),
    [
        (str(CORRIDOR), "\na", 2_000_001, "2,000,000 lines"),
        (str(CORRIDOR), "\ra", 2_000_001, "2,000,000 lines"),
        ("<SokobanLevels>", "<L></L>", 2_000_001, "2,000,000 lines"),
        (str(CORRIDOR), "\n\nSolution\n999999(ud)", 40, "64 MiB"),
        pytest.param(
            str(CORRIDOR), "\na", 50_001, "line 50004 .* 50,000 lines of text", marks=pytest.mark.slow
        ),
        pytest.param("<SokobanLevels>", "<Level/>", 200_001, "200,000 levels", marks=pytest.mark.slow),
    ],
    ids=["lines", "old Mac lines", "rows", "moves", "notes", "levels"],
)
def test_a_small_file_that_would_cost_too_much_is_refused(start, repeated, times, limit):
    with pytest.raises(LimitError, match=limit):
        parse_pack((start + repeated * times).encode())


@pytest.mark.parametrize(
    ("file", "pack_title", "levels"),
    [
        ("solution-above.txt", "solution-above", [("Straight", "A. Porter", ["rRR"])]),
        ("prose-title.xsb", "prose-title", [("Platform", "", []), ("Buffet", "", [])]),
        ("note-title.sok", "Sheds", [("1", "", []), ("2", "", [])]),
        ("heading.txt", "heading", [("1", "", []), ("Back door", "", [])]),
        ("reverse-and-label.sok", "reverse-and-label", [("Straight", "", ["rRR"]), ("2", "", [])]),
        ("forum-tags.txt", "forum-tags", [("1", "", [])]),
        ("row-ends.sok", "row-ends", [("Good", "", ["rRR"]), ("From the forum", "", [])]),
        ("rule-between.txt", "rule-between", [("1", "", []), ("2", "", [])]),
        ("licence.sok", "P", [("One", "", []), ("Two", "", [])]),
        ("two-levels.zip", "two-levels", [("Shed one", "", []), ("Shed two", "", [])]),
        ("header-prose.xsb", "header-prose", [("Pantry", "", []), ("Landing", "", [])]),
        ("copyright-title.xsb", "copyright-title", [("1", "", []), ("2", "", [])]),
        ("keyword-headings.txt", "keyword-headings", [("LEVEL 1", "", []), ("LEVEL 2", "A. Porter", [])]),
    ],
)
def test_a_sample_is_read_as_it_was_meant(file, pack_title, levels):
    pack = read_pack(SAMPLES / file)
    assert [(entry.title, entry.author, entry.solutions) for entry in pack.entries] == levels
    assert (pack.title, pack.warnings, all(entry.level for entry in pack.entries)) == (pack_title, [], True)


def test_a_named_encoding_is_used_and_a_wrong_one_is_named(tmp_path):
    titles = [entry.title for entry in read_pack(SAMPLES / "gbk.txt", "gbk").entries]
    assert titles == ["\u5c0f\u4ed3\u5e93", "\u540e\u95e8"]
    for encoding, cause in [("ascii", "is not ascii"), ("klingon", "no encoding named klingon")]:
        with pytest.raises(PuzzleError, match=cause):
            read_pack(SAMPLES / "gbk.txt", encoding)
    xml = '<?xml version="1.0" encoding="GBK"?><SokobanLevels><Level Id="\u540e"/></SokobanLevels>'
    assert parse_pack(xml.encode("gbk"), "gbk").entries[0].title == "\u540e"


XML_PARTS = ["<SokobanLevels>", "</SokobanLevels>", "<Level>", "</Level>", "<L>", "</L>", "<L>#@$.#</L>"]
files = st.one_of(
    st.binary(),
    st.lists(
        st.sampled_from(["RR", "R", "R*R", "RRR", "2,1,1,0", "Solution\nR", "Saved game\nRR", "Dull"]),
        min_size=1,
    ).map(lambda parts: "\n\n".join([str(CORRIDOR), *parts]).encode()),
    st.lists(st.one_of(st.sampled_from([*TRAPS, str(CORRIDOR)]), st.text("#@$.*-|(3) \trR")))
    .map("\n".join)
    .map(str.encode),
    st.lists(st.sampled_from(XML_PARTS)).map(lambda parts: "".join(["<SokobanLevels>", *parts]).encode()),
)


@for_any(files)
def test_any_file_gives_a_pack_or_a_puzzle_error(data):
    try:
        entries = parse_pack(data).entries
    except PuzzleError:
        return
    for entry in entries:
        assert (entry.level is None) == bool(entry.problems)
        assert_recordings_are_sorted_rightly(entry)
