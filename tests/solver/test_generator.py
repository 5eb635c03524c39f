import pytest

from puzzle import Level, read_pack
from puzzle.solver.budget import SearchBudget
from puzzle.solver.generator.generate import Recipe, generate, has_idle_box
from puzzle.solver.generator.rooms import Room, Style


def room(*rows):
    cells = {(x, y): symbol for y, row in enumerate(rows) for x, symbol in enumerate(row) if symbol != "#"}
    return Room(frozenset(cells), frozenset(cell for cell, symbol in cells.items() if symbol == "."))


def test_a_seed_gives_the_same_pack_with_any_number_of_processes(puzzle, tmp_path):
    options = ["--count", 2, "--boxes", 2, "--positions", 5000]
    for name, seed, jobs in ("a.sok", 1, 1), ("b.sok", 1, 2), ("c.sok", 2, 1):
        assert puzzle("generate", name, "--seed", seed, "--jobs", jobs, *options).status == 0
    assert (tmp_path / "a.sok").read_bytes() == (tmp_path / "b.sok").read_bytes()
    boards = [entry.level.id for name in ("a.sok", "c.sok") for entry in read_pack(tmp_path / name).entries]
    assert len(set(boards)) == 4
    assert [puzzle("verify", "a.sok", "--strict").status, puzzle("check", "a.sok").status] == [0, 0]
    assert "--force" in puzzle("generate", "a.sok", *options).err


@pytest.mark.parametrize(
    ("style", "start_of_id"),
    [("yard", "c89b311a"), ("chambers", "6d0449e3"), ("mirror", "beccf886"), ("store", "29282ccf")],
)
def test_a_seed_gives_the_same_level_on_any_machine(style, start_of_id):
    score, is_optimal = generate(Recipe(Style(style), 2, 5000), "1/0")
    assert (score.level.id[:8], is_optimal) == (start_of_id, True)
    assert score.box_changes > 2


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


def test_a_box_on_a_goal_must_need_moving():
    assert has_idle_box(Level.from_text("######|#@$ .#|#   *#|######"), SearchBudget())
    assert not has_idle_box(Level.from_text("########|#   #  #|#@$ *  #|#   # .#|########"), SearchBudget())
