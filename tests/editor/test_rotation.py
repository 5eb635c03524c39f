import pytest

from puzzle.editor import commands, painting
from puzzle.editor.document import Attachment, LevelDraft
from puzzle.editor.painting import Brush
from puzzle.editor.problems import inspect
from puzzle.editor.rotation import TURNS, mirrored_level, rotated_level, turned
from puzzle.engine.turning import mirrored, rotated
from tests.boards import TWO_BOXES, TWO_BOXES_SOLVED
from tests.editor.harness import history_of


def findings(history):
    return [finding.text for finding in inspect(history.document.levels[0]).attachments]


def test_solutions_shift_and_turn_with_the_board_and_a_broken_one_names_its_move():
    history = history_of(f"{TWO_BOXES}\n\n{TWO_BOXES_SOLVED}")
    history.execute(commands.paint(0, Brush.WALL, [(-3, -2)]))
    for command in (commands.rotate, commands.mirror, commands.rotate):
        history.execute(command(0))
    draft = history.document.levels[0]
    history.execute(commands.place(0, rotated(draft.rows), (4, 4), painting.bounds(draft)))
    assert findings(history) == ["7 moves, 4 pushes"]
    history.seek(0)
    history.execute(commands.paint(0, Brush.WALL, [(1, 3)]))
    assert findings(history)[0].startswith("move 5 ")
    assert inspect(history.document.levels[0]).attachments[0].cells == ((1, 3),)


@pytest.mark.parametrize("start", TURNS)
def test_rotating_and_mirroring_look_the_same_from_any_turn_and_lose_nothing(start):
    plain = LevelDraft(rows=("#>@", "$.-"), left=2, top=-5, attachments=(Attachment("uRdL", ""),))
    draft = turned(plain, start)
    assert (rotated_level(draft).rows, mirrored_level(draft).rows) == (
        rotated(draft.rows),
        mirrored(draft.rows),
    )
    assert all(turned(turned(draft, turn), 0) == plain for turn in TURNS)
