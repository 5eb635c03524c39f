from puzzle.app.editor.level_selection import LevelSelection
from puzzle.editor import commands
from puzzle.editor.document import LevelDraft, PackDraft


def test_the_selection_and_its_anchor_follow_levels_that_come_go_and_move():
    document, selection = PackDraft(levels=tuple(LevelDraft() for _ in range(5))), LevelSelection()
    selection.extend(document, 1, 3)
    for command, indexes in [
        (commands.add_level(2, LevelDraft()), [1, 3, 4]),
        (commands.remove_level(3), [1, 3]),
        (commands.move_level(1, 4), [2, 4]),
    ]:
        document = command.change(document)
        assert selection.indexes_in(document) == indexes
    selection.extend(document, 0, 3)
    assert selection.indexes_in(document) == [3, 4]
