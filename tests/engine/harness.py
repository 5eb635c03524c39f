import pytest

from puzzle import verify


def counts(level, text):
    score = verify(level, text)
    return score.moves, score.pushes


def refusal(kind, level, text):
    with pytest.raises(kind) as raised:
        verify(level, text)
    return raised.value
