"""Ordinary files that could be misread without a word."""

import io
import zipfile
from pathlib import Path

import pytest

from puzzle import LevelError, LimitError, PuzzleError, read_pack
from puzzle.formats.reading import parse_pack
from puzzle.formats.text.writer import write_text_pack
from tests.boards import CORRIDOR, PLAYER_ON_GOAL, TWO_BOXES

SAMPLES = Path(__file__).with_name("samples")


def read(text):
    return parse_pack(text.encode())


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
    ],
)
def test_a_sample_is_read_as_it_was_meant(file, pack_title, levels):
    pack = read_pack(SAMPLES / file)
    assert [(entry.title, entry.author, entry.solutions) for entry in pack.entries] == levels
    assert (pack.title, pack.warnings, all(entry.level for entry in pack.entries)) == (pack_title, [], True)


@pytest.mark.parametrize(
    "text",
    [
        f"x\nSolution\nRR\n{CORRIDOR}\n\ny\nSolution\nRRlldRR\n{TWO_BOXES}",
        f"Title: x\n\nSolution: RR\n\n{CORRIDOR}\n\nTitle: y\n\nSolution: RRlldRR\n\n{TWO_BOXES}",
        f"x\n{CORRIDOR}\nRR\n\ny\nSolution: RRlldRR\n{TWO_BOXES}",
        f"x\n{CORRIDOR}\nMy best: RR\n\ny\n{TWO_BOXES}\nSolution by Ann - RRlldRR",
        f"x\n{CORRIDOR}\nLURD=RR\n\ny\n{TWO_BOXES}\nRRlldRR (7/4)",
        f"x\n{CORRIDOR}\n\nSolution RR.\n\ny\n{TWO_BOXES}\n\n[code]RRll\ndRR.[/code]",
        f"[code]\nx\n{CORRIDOR}\n[/code]\n<p>Solution: RR</p>\n\ny\n<pre>{TWO_BOXES}</pre>\nRRlldRR<br />",
    ],
)
def test_a_solution_reaches_its_own_level_however_it_is_introduced(text):
    found = [(entry.title, entry.level, entry.solutions) for entry in read(text).entries]
    assert found == [("x", CORRIDOR, ["RR"]), ("y", TWO_BOXES, ["RRlldRR"])]


def test_a_broken_solution_stays_with_its_level_though_it_would_solve_the_next():
    assert [entry.solutions for entry in read(f"{TWO_BOXES}\n\nSolution\nRR\n\n{CORRIDOR}").entries] == [
        ["RR"],
        [],
    ]


@pytest.mark.parametrize("line", ["Best solution = RRx", "RRlldRRlldxRRlld", "Try lllluuuurrrrdddd"])
def test_moves_that_cannot_be_read_are_named_and_never_become_a_title(line):
    pack = read(f"{CORRIDOR}\n\n{line}\n\n{TWO_BOXES}")
    assert ([warning.line for warning in pack.warnings], pack.entries[1].title) == ([5], "2")


def test_reverse_play_is_kept_and_is_no_failed_solution():
    (entry,) = read(f"{CORRIDOR}\n\nSolution, in reverse\n[]L").entries
    assert (entry.solutions, entry.saved_games) == ([], ["[]L"])


@pytest.mark.parametrize(
    ("header", "title"),
    [
        ("Set:       Sheds\nEmail:     us@example.org", "Sheds"),
        ("Levelset:     Sheds", ""),
        ("All of these rooms may be passed on.", ""),
        ("'Sheds'\nTwo rooms for beginners.", "Sheds"),
    ],
)
def test_a_packs_title_is_neither_prose_nor_a_key(header, title):
    assert read(f"{header}\n\nOne\n\n{CORRIDOR}").title == title


def test_a_comment_that_names_the_author_is_no_title():
    entry = read(f";1\n{CORRIDOR}\n\n;Sheds\n;AUTHOR Ann Other\n{TWO_BOXES}").entries[1]
    assert (entry.title, entry.author) == ("Sheds", "Ann Other")


def test_a_licence_stays_in_the_header():
    pack = parse_pack(write_text_pack(read_pack(SAMPLES / "licence.sok")))
    assert (pack.notes, pack.entries[0].notes) == ("These levels may be freely distributed.", "")


@pytest.mark.parametrize("line", ["Game: Hexoban", "game = Trioban"])
def test_a_packs_game_holds_for_its_levels_even_after_conversion(line):
    pack = read(f"Collection: Mixed\n{line}\n\n{CORRIDOR}\n\n{TWO_BOXES}\nGame: Classic Sokoban")
    for each in (pack, parse_pack(write_text_pack(pack))):
        assert [entry.level for entry in each.entries] == [None, TWO_BOXES]


@pytest.mark.parametrize("ruler", ["-----", "_", "* * * *", "........."])
def test_a_ruler_parts_two_boards(ruler):
    assert [
        entry.level for entry in read(f"{CORRIDOR}\n{ruler}\n{TWO_BOXES}\n{ruler}\n{PLAYER_ON_GOAL}").entries
    ] == [CORRIDOR, TWO_BOXES, PLAYER_ON_GOAL]


def test_a_merge_conflict_is_a_fault_and_its_markers_are_no_titles():
    pack = read(f"<<<<<<< HEAD\n{CORRIDOR}\n=======\n{TWO_BOXES}\n>>>>>>> theirs\n\n{PLAYER_ON_GOAL}")
    assert [(warning.line, warning.is_fault) for warning in pack.warnings] == [(1, True)]
    assert [entry.title for entry in pack.entries] == ["1", "2", "3"]


@pytest.mark.parametrize(
    "rows",
    [
        '"#####",\n"#@$.#",\n"#####"',
        "XXXXX\nX@$.X\nXXXXX",
        "X X X X\nX M o X\nX X X X",
        "XXXXX\nXoMoX\nXXXXX",
        'level = "#####\\n#@$.#\\n#####"',
    ],
)
def test_what_only_looks_like_a_board_is_named_even_when_others_load(rows):
    assert [warning.line for warning in read(f"{CORRIDOR}\n\n{rows}\n\n{TWO_BOXES}").warnings] == [5]
    with pytest.raises(LevelError, match="line 1 looks like a board"):
        read(rows)


def test_a_banner_gets_no_warning():
    assert (
        read(f"###########\n#         #\n# My pack #\n#         #\n###########\n\n{CORRIDOR}").warnings == []
    )


def test_a_named_encoding_is_used_and_a_wrong_one_is_named(tmp_path):
    titles = [entry.title for entry in read_pack(SAMPLES / "gbk.txt", "gbk").entries]
    assert titles == ["\u5c0f\u4ed3\u5e93", "\u540e\u95e8"]
    for encoding, cause in [("ascii", "is not ascii"), ("klingon", "no encoding named klingon")]:
        with pytest.raises(PuzzleError, match=cause):
            read_pack(SAMPLES / "gbk.txt", encoding)
    xml = '<?xml version="1.0" encoding="GBK"?><SokobanLevels><Level Id="\u540e"/></SokobanLevels>'
    assert parse_pack(xml.encode("gbk"), "gbk").entries[0].title == "\u540e"


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


def test_a_zip_and_a_folder_are_one_pack_in_natural_order(tmp_path):
    files = {
        "set/room10.xsb": str(PLAYER_ON_GOAL),
        "set/Room2.xsb": f"Author: Ann\n\n{CORRIDOR}\n\nNamed\n{TWO_BOXES}",
        "set/readme.txt": "Have fun",
        "set/.hidden": str(CORRIDOR),
        "__MACOSX/set/room10.xsb": "\0",
    }
    (tmp_path / "rooms.zip").write_bytes(zipped(files))
    zipfile.ZipFile(io.BytesIO(zipped(files))).extractall(tmp_path / "rooms")
    for pack in (read_pack(tmp_path / "rooms.zip"), read_pack(tmp_path / "rooms")):
        assert [
            (each.number, each.title, each.author, each.level, each.place()) for each in pack.entries
        ] == [
            (1, "1", "Ann", CORRIDOR, "set/Room2.xsb, line 3"),
            (2, "Named", "Ann", TWO_BOXES, "set/Room2.xsb, line 8"),
            (3, "room10", "", PLAYER_ON_GOAL, "set/room10.xsb, line 1"),
        ]
        assert (pack.title, [warning.file for warning in pack.warnings]) == ("rooms", ["set/readme.txt"])


def test_a_zip_or_a_folder_past_the_limit_is_refused(tmp_path):
    with pytest.raises(LimitError, match="64 MiB"):
        parse_pack(zipped({f"{number}.txt": bytes(1 << 20) for number in range(65)}))
    with (tmp_path / "film").open("wb") as file:
        file.truncate(65 << 20)
    with pytest.raises(LimitError, match="64 MiB"):
        read_pack(tmp_path)


def test_a_damaged_zip_is_named():
    data = zipped({"a.xsb": str(CORRIDOR)})
    for damaged in (data[:-30], data[:40] + bytes(9) + data[49:]):
        with pytest.raises(PuzzleError, match="zip is damaged"):
            parse_pack(damaged)


@pytest.mark.parametrize("line", ["```RRlldRR```", "RRlldRR 7/4", "\u7b54\u6848\uff1aRRlldRR", "||RRlldRR||"])
def test_a_line_with_a_word_that_solves_the_board_is_its_solution(line):
    found = [(entry.title, entry.solutions) for entry in read(f"{TWO_BOXES}\n\n{line}\n\n{CORRIDOR}").entries]
    assert found == [("1", ["RRlldRR"]), ("2", [])]


@pytest.mark.parametrize(
    "text",
    [
        f"Solution: RR\n{CORRIDOR}\n\n{TWO_BOXES}\nSolution: RRlldRR\n\n{PLAYER_ON_GOAL}",
        f"x\nMoves: RR\n{CORRIDOR}\n\ny\nSolution: RRlldRR\n\n{TWO_BOXES}\n\n{PLAYER_ON_GOAL}",
    ],
)
def test_solutions_above_and_below_their_boards_may_be_mixed(text):
    assert [entry.solutions for entry in read(text).entries] == [["RR"], ["RRlldRR"], []]


@pytest.mark.parametrize(
    "heading", ["Microban 2\n'Back door'", "; Chapter 2\n; Back door", "Licence: CC0\n\nBack door"]
)
def test_a_heading_of_several_lines_still_gives_a_title(heading):
    assert read(f"Pack\n\n{heading}\n\n{CORRIDOR}").entries[0].title == "Back door"


def test_a_title_with_keys_under_it_may_stand_apart_from_its_board():
    pack = read(f"Pack\n\nx\nAuthor: Ann\n\n{CORRIDOR}\n\ny\nAuthor: Bob\n\n{TWO_BOXES}")
    assert [(entry.title, entry.author) for entry in pack.entries] == [("x", "Ann"), ("y", "Bob")]


def test_a_merge_conflict_in_a_comment_is_a_fault():
    text = f"{CORRIDOR}\nComment:\n<<<<<<< HEAD\na\n=======\nb\n>>>>>>> x\nComment-End:"
    assert [warning.line for warning in read(text).warnings] == [5]
