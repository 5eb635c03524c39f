import pytest

from puzzle import read_pack
from puzzle.formats.reading import parse_pack
from puzzle.formats.text.writer import write_text_pack
from tests.boards import CORRIDOR, PLAYER_ON_GOAL, TWO_BOXES
from tests.corpus import CORPUS
from tests.formats.harness import SAMPLES, read, titles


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


def test_a_level_without_a_title_gets_its_number():
    assert titles(f"{CORRIDOR}\nAuthor: Us\nA note on the first.\n\n{TWO_BOXES}") == ["1", "2"]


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


@pytest.mark.parametrize(
    "heading", ["Microban 2\n'Back door'", "; Chapter 2\n; Back door", "Licence: CC0\n\nBack door"]
)
def test_a_heading_of_several_lines_still_gives_a_title(heading):
    assert read(f"Pack\n\n{heading}\n\n{CORRIDOR}").entries[0].title == "Back door"


def test_a_title_with_keys_under_it_may_stand_apart_from_its_board():
    pack = read(f"Pack\n\nx\nAuthor: Ann\n\n{CORRIDOR}\n\ny\nAuthor: Bob\n\n{TWO_BOXES}")
    assert [(entry.title, entry.author) for entry in pack.entries] == [("x", "Ann"), ("y", "Bob")]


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


def test_several_authors_are_the_author_rather_than_the_copyright_line():
    assert read_pack(SAMPLES / "authors-key.txt").author == "A. Porter and B. Carter"
    assert read(f"{CORRIDOR}\nAuthor(s): Ann, Bo").entries[0].author == "Ann, Bo"


@pytest.mark.parametrize(
    "notice", ["(c) 2011 Ann", "\xa9 by Ann", "Copyright 1999, Ann", "-- 2011, (C) Ann --"]
)
def test_a_copyright_notice_is_a_note(notice):
    pack = read(f"{notice}\n\n{CORRIDOR}")
    assert (pack.title, pack.notes, pack.entries[0].title) == ("", notice, "1")


@pytest.mark.parametrize("title", ["Copyright", "12 (c)", "Sheds (c) 2011", "GAME OVER"])
def test_a_title_may_look_like_a_notice_or_a_key(title):
    assert titles(f"; {title}\n{CORRIDOR}") == [title]
