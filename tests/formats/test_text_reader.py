import gzip
import io

import pytest

from puzzle import LimitError
from puzzle.formats.files import read_bytes
from puzzle.formats.reading import parse_pack
from tests.boards import CORRIDOR, CORRIDOR_SOLVED, PLAYER_ON_GOAL, TWO_BOXES, TWO_BOXES_SOLVED

CLEAN = f"Collection: Caf\xe9\n\nOne\n\n{CORRIDOR}\nAuthor: Us\n\nSolution\nRR\n\nTwo\n\n{TWO_BOXES}\n"


def read(text):
    return parse_pack(text.encode())


def titles(text):
    return [entry.title for entry in read(text).entries]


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
    "title",
    ["30-8-55", "#50 (3)", "#1", "1.", "Dull", "DULL", "Rudd", "3D", "B", "Level 1: go", "## 2 ##", "#1#"],
)
@pytest.mark.parametrize("space", ["\n", "\n\n"])
def test_a_title_may_look_like_a_row_or_like_moves(title, space):
    pack = read(f"{title}{space}{TWO_BOXES}\n\n{title}{space}{PLAYER_ON_GOAL}")
    assert [(entry.title, entry.level, entry.recordings) for entry in pack.entries] == [
        (title, TWO_BOXES, []),
        (title, PLAYER_ON_GOAL, []),
    ]


@pytest.mark.parametrize(
    "text",
    [
        f"; x\n{CORRIDOR}\n; y\n{TWO_BOXES}",
        f"; Pack\n\n{CORRIDOR}\n; x\n; Copyright: Us\n\n{TWO_BOXES}\n; y",
        f"{CORRIDOR}\n; x\n{TWO_BOXES}\n; y",
        f"; x\n\n{CORRIDOR}\n; easy\n\n; y\n\n{TWO_BOXES}\n; hard",
        f"; x\n; Author: Us\n{CORRIDOR}\n\n; y\n; Author: Us\n{TWO_BOXES}",
        f"Title: Pack\n\nno\n{CORRIDOR}\nTITLE: x\n\n{TWO_BOXES}\n\ntitle:y",
        f"Title: x\n{CORRIDOR}\n\nTitle: y\n{TWO_BOXES}",
        f"Title: x\n{CORRIDOR}\nTitle: y\n{TWO_BOXES}",
        f"Title: x\n\nAuthor: Ann\n{CORRIDOR}\n\nTitle: y\n\nAuthor: Bob\n{TWO_BOXES}",
        f"x\n{CORRIDOR}\n\nSolution\nRR\nTitle: my best\n\ny\n{TWO_BOXES}",
        f"x\n---\n\n{CORRIDOR}\n\n:: a comment\ny\n:: a comment\n{TWO_BOXES}",
    ],
)
def test_where_titles_stand(text):
    assert titles(text) == ["x", "y"]


def test_a_paragraph_that_touches_only_the_top_of_a_board_is_its_heading():
    pack = read(f"x\nAuthor: Ann\n{CORRIDOR}\n\nTitle: y\nAuthor: Bob\n{TWO_BOXES}\n\n{PLAYER_ON_GOAL}")
    assert [(entry.title, entry.author) for entry in pack.entries] == [("x", "Ann"), ("y", "Bob"), ("3", "")]


def test_a_title_over_a_board_is_not_a_solution_to_the_one_before():
    first, second = read(f"{CORRIDOR}\n\n3rd\n{TWO_BOXES}").entries
    assert (first.recordings, second.title) == ([], "3rd")


def test_a_banner_is_not_a_board_and_a_game_may_be_a_note():
    assert [
        entry.level
        for entry in read(f"#########\n# My pack. #\n#########\n\n{CORRIDOR}\nGame: my first").entries
    ] == [CORRIDOR]


def test_a_line_that_says_solution_but_holds_no_moves_is_pointed_out():
    assert read(f"{CORRIDOR}\nSolution: RRx\nSolution: undefined").entries[0].unread_solutions == [
        (4, "Solution: RRx")
    ]


def test_a_level_without_a_title_gets_its_number():
    assert titles(f"{CORRIDOR}\nAuthor: Us\nA note on the first.\n\n{TWO_BOXES}") == ["1", "2"]


def test_a_comment_block_may_hold_a_diagram():
    (entry,) = read(f"{CORRIDOR}\nComment:\nNot this:\n{TWO_BOXES}\nComment-End:").entries
    assert entry.notes == f"Not this:\n{TWO_BOXES}"


def test_a_comment_without_an_end_swallows_nothing():
    assert titles(f"{CORRIDOR}\nComment: short\n\n{TWO_BOXES}\nComment:\nlong\nComment-End:") == ["1", "2"]
    assert titles(f"{CORRIDOR}\nComment:\nhello\n\n{TWO_BOXES}\nTitle: b\nComment-End:") == ["1", "b"]


@pytest.mark.parametrize(
    ("text", "solutions", "saved_games"),
    [
        ("RRlldRR", ["RRlldRR"], []),
        ("Solution: RRll\ndRR", ["RRlldRR"], []),
        ("Best Solution 7/4\n2R2\nld2R", ["2R2ld2R"], []),
        (f"Solution\n{TWO_BOXES_SOLVED[:23]}\n{TWO_BOXES_SOLVED[23:-1]}\n0", [TWO_BOXES_SOLVED], []),
        ("Solution: undefined", [], []),
        ("Solution: 2-1d1,1-3r2", [], []),
        ("RRl", [], ["RRl"]),
        ("Solution: \u201cRRlldRR\u201d.", ["RRlldRR"], []),
        ("Solution: RRlldRR (7 moves)", ["RRlldRR"], []),
        ("Solution\nby Ann\nRRlldR", ["RRlldR"], []),
        ("Solution\nududududxudu\nudududududxu\nRR", ["ududududxuduudududududxuRR"], []),
        (f"Solution: {TWO_BOXES_SOLVED[:4]}\n{TWO_BOXES_SOLVED[4:]}", [TWO_BOXES_SOLVED], []),
        ("Solution\nRRl", ["RRl"], []),
        ("Solution:\n\nL", ["L"], []),
        ("RRlldRuuuu", ["RRlldRuuuu"], []),
        ("Savegame\nuuu", [], ["uuu"]),
        ("[]rrU", [], ["[]rrU"]),
        ("Solution\n999(999(999(lr)))", ["999(999(999(lr)))"], []),
    ],
)
def test_solutions_saved_games_and_notes_are_told_apart(text, solutions, saved_games):
    first, second = read(f"{TWO_BOXES}\n\n{text}\n\n{CORRIDOR}\n{CORRIDOR_SOLVED}").entries
    assert (first.solutions, first.saved_games, second.solutions) == (
        solutions,
        saved_games,
        [CORRIDOR_SOLVED],
    )


@pytest.mark.parametrize(
    ("board", "problem"),
    [
        ("######\n#@$x.#\n######", "'x' at 3,1"),
        ("#####\n @$. \n#####", "gap"),
        ("#####\n#@$.3\n#####", "row 2"),
        ("#####\n#@$.#  ; easy\n#####", "';' at 7,1"),
        ("7#|#@-$-.#|7#x", "'x' at 7,2"),
        ("300#|#@$.#|5#", "300 by 3"),
        ("999(999(999#))|#@$.#|5#", "limit of 255"),
        (f"{CORRIDOR}\nGame: Hexoban", "Hexoban"),
    ],
)
def test_a_bad_level_spoils_only_itself(board, problem):
    before, bad, after = read(f"{TWO_BOXES}\n\n{board}\n\n{PLAYER_ON_GOAL}").entries
    assert (before.level, bad.level, bad.line, after.level) == (TWO_BOXES, None, 7, PLAYER_ON_GOAL)
    assert problem in bad.problems[0]


def test_an_empty_row_inside_a_board():
    assert read(f" #\n-\n{CORRIDOR}\n----").entries[0].board == [" #", "", *CORRIDOR.rows]


@pytest.mark.parametrize(
    "data", [gzip.compress(bytes(1 << 20)) * 65, b"254(255#|)#@$.#\n\n" * 1100], ids=["gzip", "boards"]
)
def test_a_file_that_expands_past_the_limit_is_refused(data):
    with pytest.raises(LimitError, match="64 MiB"):
        parse_pack(read_bytes(io.BytesIO(data)))
