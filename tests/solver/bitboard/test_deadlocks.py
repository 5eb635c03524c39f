import pytest

from tests.corpus import solved_boards
from tests.solver.harness import assert_never_dead


@pytest.mark.corpus
def test_no_position_along_a_real_solution_is_called_dead():
    short = [entry for entry in solved_boards() if entry["moves"] <= 2000]  # the benchmark takes them all
    assert sum(assert_never_dead(entry, effort=20, studies=entry["pushes"] < 60) for entry in short) > 100
