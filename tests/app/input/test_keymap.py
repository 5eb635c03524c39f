import pytest

from puzzle.app.editor.actions import EditorActions
from puzzle.app.input.keymap import Keymap
from puzzle.app.play.actions import PlayActions


@pytest.mark.parametrize("table", [PlayActions, EditorActions])
def test_each_action_has_its_own_name_and_can_be_reached_by_its_first_key(table):
    keymap = Keymap(table, {})
    assert len({action.name for action in table.all}) == len(table.all)
    for action in table.all:
        assert action in [keymap.action_for(keymap.label(action), mode) for mode in table.modes], action.name
