import pytest

from puzzle import Level
from puzzle.solver.budget import SearchBudget
from puzzle.solver.generator.generate import Recipe, generate, has_idle_box
from puzzle.solver.generator.rooms import Style


@pytest.mark.parametrize(
    ("style", "start_of_id"),
    [
        ("yard", "c89b311a"),
        pytest.param("chambers", "6d0449e3", marks=pytest.mark.slow),
        pytest.param("mirror", "beccf886", marks=pytest.mark.slow),
        pytest.param("store", "29282ccf", marks=pytest.mark.slow),
    ],
)
def test_a_seed_gives_the_same_level_on_any_machine(style, start_of_id):
    score, is_optimal = generate(Recipe(Style(style), 2, 5000), "1/0")
    assert (score.level.id[:8], is_optimal) == (start_of_id, True)
    assert score.box_changes > 2


def test_a_box_on_a_goal_must_need_moving():
    assert has_idle_box(Level.from_text("######|#@$ .#|#   *#|######"), SearchBudget())
    assert not has_idle_box(Level.from_text("########|#   #  #|#@$ *  #|#   # .#|########"), SearchBudget())
