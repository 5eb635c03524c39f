import pytest

from puzzle import Direction, read_pack, verify
from puzzle.engine.solutions.lurd import format_saved_game
from puzzle.history.packed_moves import encode
from puzzle.player.saved_games import SavedGame
from puzzle.player.solution_store import SolutionStore
from tests.boards import TWO_BOXES
from tests.formats.harness import TRAPS

RECORDINGS = [
    ("Short way", "RRlldRR", "Found on the train.\n\nAt last."),
    ("The same, by Bo", "RRlldRR", ""),
    ("Solution 8/4 (assisted)", "dRRlluRR", "With a hint."),
    ("Half way", "RRl*ld", "Now go down."),
    ("Backwards", "[rr]L*L", ""),
]


@pytest.fixture
def file(tmp_path):
    parts = [f"{title}\n{moves}\nComment:\n{notes}\nComment-End:" for title, moves, notes in RECORDINGS]
    (tmp_path / "rooms.sok").write_text("\n\n".join([str(TWO_BOXES), *parts]))
    return tmp_path / "rooms.sok"


@pytest.fixture
def move(puzzle, file, tmp_path, monkeypatch):
    """Exports the pack, imports it into an empty data folder, and returns what the file held."""

    def move_to(machine):
        assert puzzle("solutions", file, "--export", f"{machine}.sok").status == 0
        monkeypatch.setenv("PUZZLE_HOME", str(tmp_path / machine))
        assert puzzle("import", f"{machine}.sok", "--mine").err == ""
        (entry,) = read_pack(f"{machine}.sok").entries
        return [(each.title, each.text, each.notes) for each in entry.recordings]

    return move_to


def history():
    game = SavedGame(TWO_BOXES)
    game.load()
    return game.history


def branches():
    stored, found = history(), set()
    for branch in list(stored.branches.by_id.values()):
        stored.switch_to(branch.id)
        found.add((branch.name, format_saved_game(stored.game), stored.is_assisted))
    return found


def test_titles_notes_marks_and_saved_games_go_from_machine_to_machine(puzzle, file, move):
    puzzle("import", file, "--mine")
    solutions = SolutionStore().all(TWO_BOXES.id)
    assert [each.is_assisted for each in solutions] == [False, True]
    assert move("second") == move("third") == RECORDINGS
    assert (SolutionStore().all(TWO_BOXES.id), branches()) == (solutions, {("Half way", "RRl*ld", False)})


@pytest.mark.parametrize(("flags", "is_assisted"), [(["--mine"], False), (["--not-mine"], True), ([], True)])
def test_a_saved_game_is_a_branch_and_someone_elses_is_assisted(puzzle, file, flags, is_assisted):
    assert "2 saved games" in puzzle("import", file, *flags).out
    puzzle("import", file)
    assert (branches(), history().packed_moves) == ({("Half way", "RRl*ld", is_assisted)}, b"")


def test_a_script_takes_no_solution_unasked_and_exports_none_of_someone_elses(puzzle, file, move):
    assert "--mine" in puzzle("import", file).out
    assert SolutionStore().all(TWO_BOXES.id) == []
    assert [title for title, _, _ in move("second")] == ["Half way (assisted)", "Backwards (assisted)"]


def test_a_backward_line_that_was_never_imported_stays_in_the_export(move):
    assert move("second") == RECORDINGS[-1:]
    (game := SavedGame(TWO_BOXES, is_backward=True)).load()
    game.history.switch_to(*game.history.branches.by_id)
    assert (game.history.game.boxes, history().branches.by_id) == ({(3, 2), (4, 3)}, {})


def play(name):
    """Saves a bookmark, a branch, and an assisted line with a move to redo."""
    game = SavedGame(TWO_BOXES)
    game.history.step(Direction.UP)
    game.history.name_line(name)
    for line in ([Direction.DOWN, Direction.RIGHT], [Direction.RIGHT, Direction.RIGHT]):
        game.history.seek(0)
        for direction in line:
            game.history.step(direction)
    game.history.is_assisted = True
    game.history.seek(1)
    game.save()


@pytest.mark.parametrize("name", ["high road", "my solution?", "Dull", "3"])
def test_the_game_resumes_on_another_machine_with_its_branches(move, name):
    play(name)
    before = move("second")
    assert (format_saved_game(history().game), history().is_assisted) == ("R*R", True)
    assert branches() >= {(name, "u*", False), ("", "dR*", False)}
    assert sorted(move("third")) == sorted(before)


def test_importing_ones_own_export_changes_nothing(puzzle, file):
    play("high road")
    before = history().branches.by_id
    puzzle("solutions", file, "--export", "mine.sok")
    puzzle("import", "mine.sok", "--mine")
    assert (history().branches.by_id, format_saved_game(history().game)) == (before, "R*R")


@pytest.mark.slow
@pytest.mark.parametrize("title", TRAPS)
def test_no_title_washes_off_the_assisted_mark(move, title):
    score = verify(TWO_BOXES, "RRlldRR")
    SolutionStore().add([score], is_assisted=True)
    SolutionStore().add_captions([(TWO_BOXES.id, score.solution, title, "")])
    move("second")
    assert [each.is_assisted for each in SolutionStore().all(TWO_BOXES.id)] == [True]


def test_a_deleted_solution_leaves_no_title_behind(puzzle, file, move):
    puzzle("import", file, "--mine")
    score = verify(TWO_BOXES, "RRlldRR")
    SolutionStore().delete([(TWO_BOXES.id, score.solution)])
    SolutionStore().add([score])
    assert move("second")[0] == ("Solution 7/4", "RRlldRR", "")


@pytest.mark.slow
def test_a_level_with_countless_saved_games_is_refused_before_any_is_stored(puzzle, file):
    file.write_text(str(TWO_BOXES) + "\n\nSaved game\nu*" * 5001)
    outcome = puzzle("import", file, "--mine")
    assert (outcome.status, "limit of 5,000 saved games" in outcome.err, branches()) == (2, True, set())


def test_saying_mine_afterwards_leaves_no_assisted_double(puzzle, file):
    puzzle("import", file)
    puzzle("import", file, "--mine")
    assert branches() == {("Half way", "RRl*ld", False)}


@pytest.mark.parametrize("wins", [[], ["RRlldRR"]])
def test_a_solution_that_is_only_half_redone_moves_as_a_game_and_not_as_a_win(move, wins):
    SolutionStore().add(verify(TWO_BOXES, each) for each in wins)
    game, records = SavedGame(TWO_BOXES), verify(TWO_BOXES, "dRRlluRR").records
    game.history.replace_line(encode(TWO_BOXES.player, records), 2, is_assisted=True)
    game.save()
    move("second")
    assert (format_saved_game(history().game), history().is_assisted) == ("dR*RlluRR", True)
    assert [each.moves for each in SolutionStore().all(TWO_BOXES.id)] == list(map(len, wins))
