import pytest

from puzzle import Level, LimitError
from tests.boards import CORRIDOR


@pytest.mark.parametrize(
    "text",
    [
        "\n\n   #######  \n   #@$ . #\n   #######\n\n",
        "\t#######\r\n\t#@$ . #\r\n\t#######\r\n",
        "\ufeff#######\n#@$\xa0.\xa0#\n#######",
        "--#######__\n--#pb_.-#\n--#######\n-",
        "7#|#@$-.-#|7#|",
        "7#|\n#@$-.-#|\n2(3#)#",
    ],
)
def test_every_spelling_gives_the_same_level(text):
    level = Level.from_text(text)
    assert (level, level.id, level.player) == (CORRIDOR, CORRIDOR.id, (1, 1))


@pytest.mark.parametrize("text", ["256#|#@$.#|5#", "5#|#@$.#|254(5#|)", "999(999(999#))", "9" * 5000 + "#"])
def test_a_larger_board_is_refused(text):
    with pytest.raises(LimitError, match="limit of 255 by 255"):
        Level.from_text(text)
