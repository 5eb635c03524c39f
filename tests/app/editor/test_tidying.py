import pytest

from puzzle import Level, verify
from puzzle.editor import commands
from puzzle.editor.document import LevelDraft
from tests.app.editor.test_live_checks import ROOM, ROUNDABOUT, draft_of
from tests.app.editor.together import settle
from tests.app.harness import app_on, finish_work, notice, tap
from tests.boards import CORRIDOR, TWO_BOXES


def press(app, chord):
    finish_work(app)
    tap(app, chord)
    finish_work(app)


def test_walling_off_keeps_the_authors_solution_and_is_one_edit(editing):
    editor = editing.screen
    editor.execute(commands.add_level(0, before := draft_of(tuple(f"--{row}" for row in ROOM), ROUNDABOUT)))
    editor.go_to(0)
    press(editing, "Shift+W")
    assert editor.draft.rows[1:4] == ("--#----###", "--#@$-.###", "--########")
    assert verify(Level(editor.draft.rows), ROUNDABOUT).pushes == 4
    assert notice(editing) == "Walled off 10 cells. The level, or a solution of yours, needs the rest."
    tap(editing, "Ctrl+Z")
    assert editor.draft == before


def test_sorting_is_stable_and_puts_levels_with_no_estimate_last():
    boards = ["#####\n#$@.#\n#####", TWO_BOXES, CORRIDOR, CORRIDOR]
    app = app_on(*(f"{board}\nTitle: {title}" for board, title in zip(boards, "ABCD", strict=True)))
    tap(app, "E")
    editor = app.screen
    editor.execute(commands.add_level(1, LevelDraft("E")))

    def titles():
        return "".join(each.title for each in editor.history.document.levels)

    press(app, "Shift+D")
    assert (titles(), editor.draft.title) == ("CDBAE", "A")
    assert notice(app) == "Sorted, easiest first. 2 levels with no estimate went last."
    tap(app, "Ctrl+Z")
    assert titles() == "AEBCD"


@pytest.mark.slow
def test_both_edits_reach_the_other_authors(ann, bo):
    ann.screen.execute(commands.add_level(2, draft_of(ROOM)))
    ann.screen.go_to(2)
    press(ann, "Shift+W")
    ann.screen.execute(commands.move_level(2, 0))
    ann.screen.execute(commands.move_level(2, 0))
    press(ann, "Shift+D")
    settle(ann, bo)
    assert bo.screen.history.document.levels[0].rows[1:4] == ("########", "#@$-.###", "########")
