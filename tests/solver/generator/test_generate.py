import pytest

from puzzle import analyze
from puzzle.solver.generator.generate import Recipe, generate
from puzzle.solver.generator.laying import TileKinds
from puzzle.solver.generator.rooms import Style


@pytest.mark.parametrize(
    ("style", "start_of_id"),
    [
        ("yard", "3d8140c2"),
        pytest.param("chambers", "d7b83632", marks=pytest.mark.slow),
        pytest.param("mirror", "19838faa", marks=pytest.mark.slow),
        pytest.param("store", "e2ce744d", marks=pytest.mark.slow),
    ],
)
def test_a_seed_gives_the_same_level_on_any_machine(style, start_of_id):
    score, is_optimal = generate(Recipe(Style(style), 2, 5000), "1/0")
    assert (score.level.id[:8], is_optimal) == (start_of_id, True)
    assert score.box_changes > 2


@pytest.mark.slow
@pytest.mark.parametrize(
    ("style", "tiles"),
    [("chambers", None), ("store", None), *(("yard", each) for each in (None, *TileKinds))],
)
def test_a_level_has_no_needless_part(style, tiles):
    made = (generate(Recipe(Style(style), 3, 20_000, tiles), f"1/{number}") for number in range(1, 6))
    score, _ = next(filter(None, made))  # some seeds give nothing good
    found = analyze(score.level, 60)
    assert found.spare_floor == found.idle_tiles == found.idle_boxes == found.avoidable_tiles == []
    assert bool(score.level.tiles) == bool(tiles)
