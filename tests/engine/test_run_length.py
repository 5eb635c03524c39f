import pytest

from puzzle import Level, LimitError, NotSolvedError
from tests.boards import CORRIDOR, TWO_BOXES
from tests.engine.harness import counts, refusal


def test_counts_have_several_digits():
    assert counts(Level.from_text("16#|#@$11-.#|16#"), "12R") == (12, 12)
    assert counts(Level.from_text("16#|#@$11-.#|16#"), "1\n2\nR") == (12, 12)


def test_groups_nest():
    assert counts(TWO_BOXES, "2(2(ud)du)2R2ld2R") == (19, 4)


@pytest.mark.parametrize("text", ["999(999(999(lr)))", "9" * 5000 + "r", "2000001r", "1000000(lr)r"])
def test_a_run_length_bomb_is_refused_before_it_is_expanded(text, monkeypatch):
    expanded = []
    monkeypatch.setattr("puzzle.engine.run_length.expand", lambda text: expanded.append(text) or "")
    assert "limit of 2,000,000" in str(refusal(LimitError, TWO_BOXES, text))
    refusal(NotSolvedError, TWO_BOXES, "2(ud)")
    assert expanded == ["2(ud)"]


def test_groups_nest_up_to_the_limit():
    assert counts(CORRIDOR, "(" * 32 + "RR" + ")" * 32) == (2, 2)
    assert "limit of 32" in str(refusal(LimitError, CORRIDOR, "(" * 33 + "RR" + ")" * 33))
