from puzzle.editor import commands
from puzzle.editor.document import LevelDraft, PackDraft
from puzzle.editor.pack_file import PackFile
from puzzle.editor.painting import Brush
from puzzle.editor.recovery import RecoveryFile, Unsaved, abandoned_work
from puzzle.editor.undo import EditHistory
from tests.boards import CORRIDOR, TWO_BOXES


def test_an_edit_writes_as_much_in_a_large_pack_as_in_a_small_one():
    def written_for_a_stroke(levels):
        history, file = (
            EditHistory(PackDraft(levels=tuple(LevelDraft() for _ in range(levels)))),
            RecoveryFile(),
        )
        file.keep(history.ledger, None, None)
        history.execute(commands.paint(0, Brush.WALL, [(1, 1)]))
        file._connection.set_trace_callback((statements := []).append)
        file.keep(history.ledger, None, Unsaved())
        assert file.read().history.document == history.document
        return sum(map(len, statements))

    assert written_for_a_stroke(1) == written_for_a_stroke(500)


def test_recovered_work_still_knows_which_level_of_its_file_is_which(tmp_path):
    (path := tmp_path / "pack.sok").write_text(f"{CORRIDOR}\n\n{TWO_BOXES}")
    pack_file, file = PackFile(path), RecoveryFile()
    history = EditHistory(pack_file.read())
    for command in commands.rotate(0), commands.move_level(0, 1):
        history.execute(command)
        file.keep(history.ledger, pack_file, Unsaved())
    file.release()
    path.write_text(f"{CORRIDOR}\n\n{TWO_BOXES}\nTitle: Theirs")
    ((_, work),) = abandoned_work()
    merged, clashes = work.file.merge(work.history.document)
    assert ([level.title for level in merged.levels], merged.levels[1].width, clashes) == (
        ["Theirs", ""],
        3,
        [],
    )


def test_a_file_with_nothing_unsaved_is_cleared_away(home):
    (file := RecoveryFile()).keep(EditHistory(PackDraft()).ledger, None, None)
    assert (list(abandoned_work()), len(list(home.glob("drafts/*.sqlite3")))) == ([], 1)
    file.release()
    assert (list(abandoned_work()), list(home.glob("drafts/*"))) == ([], [])
