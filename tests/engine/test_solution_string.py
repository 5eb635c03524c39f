import pytest

from puzzle import LimitError, NotationError, verify
from tests.boards import CORRIDOR, CORRIDOR_SOLVED
from tests.engine.harness import refusal


def test_too_many_records_are_refused():
    assert "limit of 2,000,000" in str(refusal(LimitError, CORRIDOR, "2,1,1,0;" * 2_000_001))


@pytest.mark.parametrize(
    "text",
    [
        "2,1,1,0;3,1,1,0;",
        " 2, 1, 1, 0;\r\n3,1,\n1,0\n",
        '\ufeff"2,1,1,0;3,1,1,0;"\n',
        "\u201c2,1,1,0;\xa03,1,1,\u200b0\u201d",
        "```\n2,1,1,0;3,1,1,0\n```",
        "'R R'",
    ],
)
def test_what_mail_chat_and_spreadsheets_add_is_ignored(text):
    assert verify(CORRIDOR, text).solution == CORRIDOR_SOLVED


def test_white_space_is_never_a_separator():
    assert "this has 7" in str(refusal(NotationError, CORRIDOR, "2,1,1,0 3,1,1,0"))


@pytest.mark.parametrize(
    "text",
    [
        "R\r\nR\r\n\r\nMoves: 2\r\nPositions searched = 1,234\r\n",
        "Level: 3\rRR\rMoves: 2",
        "Level: 3\nTitle: First push\nRR",
        "Title: First push\n\nSolution: RR (2/2)\nSolution time: 3 s\nAuthor: Rudd",
        f"My best: {CORRIDOR_SOLVED}\nTime: 0:03",
    ],
)
def test_lines_of_keys_around_the_moves_are_notes(text):
    score = verify(CORRIDOR, text)
    assert (score.solution, score.extra_moves) == (CORRIDOR_SOLVED, 0)
