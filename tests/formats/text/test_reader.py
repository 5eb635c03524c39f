import pytest

from puzzle import read_pack
from puzzle.formats.reading import parse_pack
from puzzle.formats.text.writer import write_text_pack
from tests.boards import CORRIDOR, EVERY_TILE, PLAYER_ON_GOAL, TWO_BOXES
from tests.formats.harness import SAMPLES, read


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


@pytest.mark.parametrize("line", ["Game: Hexoban", "game = Trioban"])
def test_a_packs_game_holds_for_its_levels_even_after_conversion(line):
    pack = read(f"Collection: Mixed\n{line}\n\n{CORRIDOR}\n\n{TWO_BOXES}\nGame: Classic Sokoban")
    for each in (pack, parse_pack(write_text_pack(pack))):
        assert [entry.level for entry in each.entries] == [None, TWO_BOXES]


def test_row_numbers_are_no_part_of_a_board():
    (entry,) = read_pack(SAMPLES / "ruled-board.txt").entries
    assert (entry.level.width, entry.level.height, entry.level.player) == (7, 5, (1, 1))


@pytest.mark.parametrize("form", ["{:2}|{}", "{:02}: {}", "> {:2} | {}"])
def test_rows_may_be_numbered_in_several_ways(form):
    for level in (TWO_BOXES, EVERY_TILE):
        text = "\n".join(form.format(number, row) for number, row in enumerate(level.rows, 8))
        assert [entry.level for entry in read(text).entries] == [level]
