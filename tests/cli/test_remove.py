import pytest

from puzzle.library.importing import add_pasted
from tests.boards import CORRIDOR, TWO_BOXES
from tests.formats.harness import read


def test_a_removed_pack_leaves_no_file_and_its_solutions_return_with_it(puzzle, pack, home):
    puzzle("import", pack, "--mine")
    assert "Removed two-rooms" in puzzle("remove", "Two Rooms").out
    assert [*(home / "packs").iterdir(), *(home / "cache").iterdir()] == []
    puzzle("import", pack, "--not-mine")
    assert len(puzzle("solutions", "two-rooms", "--json").json) == 1


@pytest.mark.parametrize(
    ("name", "cause"),
    [("tutorial", "comes with the game"), ("Two Rooms.sok", "no pack named"), ("?", "no pack named")],
)
def test_only_an_imported_pack_is_removed(puzzle, pack, name, cause):
    puzzle("import", pack, "--name", "pack")
    result = puzzle("remove", name)
    assert (result.status, cause in result.err, pack.exists()) == (2, True, True)
    assert puzzle("levels", "--json").json[-1]["name"] == "pack"


def test_removing_keeps_every_pack_that_had_the_name(puzzle, home):
    for level in (CORRIDOR, TWO_BOXES):
        add_pasted(read(str(level)))
        outcome = puzzle("remove", "pasted")
    assert str(home / "backups" / "pasted-2.pack") in outcome.out
    puzzle("import", home / "backups" / "pasted.pack", home / "backups" / "pasted-2.pack")
    for name, level in (("pasted", CORRIDOR), ("pasted-2", TWO_BOXES)):
        assert [row["id"] for row in puzzle("levels", name, "--json").json] == [level.id]
