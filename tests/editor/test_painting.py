from puzzle import Level
from puzzle.editor import commands
from puzzle.editor.document import LevelDraft, PackDraft
from puzzle.editor.undo import EditHistory


def test_painted_floor_is_walled_in():
    history = EditHistory(PackDraft(levels=(LevelDraft(rows=("@$.",)),)))
    history.execute(commands.wall_in(0))
    assert Level(history.document.levels[0].rows) == Level.from_text("5#|#@$.#|5#")
