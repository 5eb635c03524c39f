import pytest

from puzzle import Level, verify
from tests.boards import TIGHT_CORNER
from tests.corpus import solved_boards

METRICS = ["moves", "pushes", "box_lines", "box_changes", "pushing_sessions", "player_lines"]


def test_the_secondary_metrics():
    score = verify(TIGHT_CORNER, "LdlUUR")
    assert [getattr(score, metric) for metric in METRICS] == [6, 4, 3, 2, 2, 5]


@pytest.mark.corpus
def test_every_corpus_solution_has_the_right_metrics_in_both_notations():
    assert len(solved_boards()) == 701
    for entry in solved_boards():
        level = Level(entry["board"])
        from_lurd = verify(level, entry["lurd"])
        for score in (from_lurd, verify(level, from_lurd.solution)):
            assert [getattr(score, name) for name in METRICS] == [entry[name] for name in METRICS]
        assert from_lurd.extra_moves == entry.get("extra_moves", 0)
        assert from_lurd.solution == entry.get("tuples", from_lurd.solution)
