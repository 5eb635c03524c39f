import pytest

from puzzle import LevelError
from tests.boards import CORRIDOR, TWO_BOXES
from tests.formats.harness import read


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
