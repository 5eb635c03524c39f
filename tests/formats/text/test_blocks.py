import pytest

from puzzle import Level
from puzzle.editor.conversion import document_of, pack_of
from puzzle.engine.run_length import compress
from puzzle.formats.pack import Pack
from puzzle.formats.text.writer import write_text_pack
from tests.boards import CORRIDOR, EVERY_TILE, PLAYER_ON_GOAL, TWO_BOXES
from tests.formats.harness import read, titles


def test_a_banner_is_not_a_board_and_a_game_may_be_a_note():
    assert [
        entry.level
        for entry in read(f"#########\n# My pack. #\n#########\n\n{CORRIDOR}\nGame: my first").entries
    ] == [CORRIDOR]


def test_a_comment_block_may_hold_a_diagram():
    (entry,) = read(f"{CORRIDOR}\nComment:\nNot this:\n{TWO_BOXES}\nComment-End:").entries
    assert entry.notes == f"Not this:\n{TWO_BOXES}"


def test_a_comment_without_an_end_swallows_nothing():
    assert titles(f"{CORRIDOR}\nComment: short\n\n{TWO_BOXES}\nComment:\nlong\nComment-End:") == ["1", "2"]
    assert titles(f"{CORRIDOR}\nComment:\nhello\n\n{TWO_BOXES}\nTitle: b\nComment-End:") == ["1", "b"]


def test_an_empty_row_inside_a_board():
    assert read(f" #\n-\n{CORRIDOR}\n----").entries[0].board == [" #", "", *CORRIDOR.rows]


@pytest.mark.parametrize("ruler", ["-----", "_", "* * * *", "........."])
def test_a_ruler_parts_two_boards(ruler):
    assert [
        entry.level for entry in read(f"{CORRIDOR}\n{ruler}\n{TWO_BOXES}\n{ruler}\n{PLAYER_ON_GOAL}").entries
    ] == [CORRIDOR, TWO_BOXES, PLAYER_ON_GOAL]


def test_a_merge_conflict_is_a_fault_and_its_markers_are_no_titles():
    pack = read(f"<<<<<<< HEAD\n{CORRIDOR}\n=======\n{TWO_BOXES}\n>>>>>>> theirs\n\n{PLAYER_ON_GOAL}")
    assert [(warning.line, warning.is_fault) for warning in pack.warnings] == [(1, True)]
    assert [entry.title for entry in pack.entries] == ["1", "2", "3"]


def test_a_merge_conflict_in_a_comment_is_a_fault():
    text = f"{CORRIDOR}\nComment:\n<<<<<<< HEAD\na\n=======\nb\n>>>>>>> x\nComment-End:"
    assert [warning.line for warning in read(text).warnings] == [5]


WITH_TILES = [
    EVERY_TILE,
    *map(Level.from_text, ["6#|#@$>.#|6#", "5#|#@v-#|#=$.#|5#", "6#|#+<$-#|#----#|6#", "-6#|*#@$>.#|-6#"]),
]


@pytest.mark.parametrize("between", ["\n\n", "\n-----\n", "\n=====\n", "\n~~~~~\n", "\n\n; v\n"])
@pytest.mark.parametrize(
    "spell",
    [
        str,
        lambda level: "\n".join(compress(row.replace(" ", "-")) for row in level.rows),
        lambda level: "|".join(compress(row.replace(" ", "-")) for row in level.rows),
        lambda level: "\n".join(f"> {row}" for row in level.rows),
    ],
    ids=["plain", "counts", "one line", "mailed"],
)
def test_boards_with_tiles_are_read_in_every_spelling(spell, between):
    assert [entry.level for entry in read(between.join(map(spell, WITH_TILES))).entries] == WITH_TILES


@pytest.mark.parametrize("ornament", ["=======", "~~~~~~~", "<<< v >>>", "*#=#=#*", "!!!", "^^^^^^^", "v"])
def test_an_ornament_made_of_tile_symbols_is_no_row(ornament):
    text = f"{ornament}\n{CORRIDOR}\n{ornament}\n{TWO_BOXES}\n{ornament}\n\n#######\n#=====#\n#######"
    assert [entry.level for entry in read(text).entries] == [CORRIDOR, TWO_BOXES]


@pytest.mark.parametrize("board", ["5#>|#@$.#|5#", "-5#|>#@$.#|-5#", "5#|#@$.#|5#|-~!", "5#|#@$.#=|5#"])
def test_tiles_outside_the_walls_survive_writing(board):
    level, pack = Level.from_text(board), Pack()
    pack.add_board(list(level.rows), 1)
    for written in (pack, pack_of(document_of(pack))):
        assert [entry.level for entry in read(write_text_pack(written).decode()).entries] == [level]
