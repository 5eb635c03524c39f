import pytest

from puzzle import Level, verify
from puzzle.engine.solutions.export import Notation, export
from tests.boards import PLAYER_ON_GOAL
from tests.corpus import solved_boards


def test_each_notation():
    score = verify(PLAYER_ON_GOAL, "urrrdlL")
    assert export(score, Notation.LURD) == "urrrdlL"
    assert export(score, Notation.RUN_LENGTH) == "u3rdlL"
    assert export(score, Notation.PUSHES) == "2,2,-1,0"


@pytest.mark.corpus
def test_every_corpus_solution_can_be_given_as_pushes_only():
    for entry in solved_boards():
        level = Level(entry["board"])
        score = verify(level, export(verify(level, entry["lurd"]), Notation.PUSHES))
        assert score.pushes == entry["pushes"]
        assert score.moves <= entry["moves"]
        if entry.get("optimal", "").startswith("moves"):
            assert score.moves == entry["moves"]
