import pytest

from puzzle.solver.generator.rooms import Room


def room(*rows):
    cells = {(x, y): symbol for y, row in enumerate(rows) for x, symbol in enumerate(row) if symbol != "#"}
    return Room(frozenset(cells), frozenset(cell for cell, symbol in cells.items() if symbol == "."))


@pytest.mark.parametrize(
    ("rows", "is_sound"),
    [
        (["-----", "-.#.-", "-----", "-----"], True),
        (["-----#", "-.#.--", "-----#", "-----#"], False),  # a dead end
        (["---#####--", "-.--------", "---#####--"], False),  # a long corridor
        (["------", ".-----", "------"], False),  # an empty space
        (["---#--", "-.-#--", "---#--"], False),  # two pieces
    ],
)
def test_dull_rooms_are_rejected(rows, is_sound):
    assert room(*rows).is_sound == is_sound
