import pytest

from puzzle.editor.delta import Add, Attach, Paint, Proposal, Remove, SetProperty, check_document
from puzzle.editor.document import Attachment, LevelDraft, PackDraft, new_key
from puzzle.engine.errors import PuzzleError
from puzzle.together import limits
from puzzle.together.ordering import growth, put_in_order, require_shareable, size_of

KEY = "0" * 16
DOCUMENT = PackDraft(levels=(LevelDraft(key=KEY), LevelDraft()))
WHOLE_BOARD = Paint(KEY, tuple((0, y, "#" * 255) for y in range(255)), {})


def ordered(*changes, document=DOCUMENT, label="Edit", **options):
    return put_in_order(document, 1, "Ann", Proposal(new_key(), label, changes), (), **options)


@pytest.mark.parametrize(
    ("change", "most", "problem"),
    [
        (SetProperty(KEY, "title", "A"), 2000, "may change 2,000 things at most"),
        (Paint(KEY, ((0, 0, "#"),), {}), 200, "may change 200 boards at most"),
        (WHOLE_BOARD, 4, "may change 260,100 cells at most"),
        (Attach(KEY, 0, Attachment("r", "")), 500, "500 solutions and saved games at most"),
    ],
)
def test_an_edit_past_a_limit_has_a_problem_and_no_changes(change, most, problem):
    assert ordered(*[change] * most)[1].problem == ""
    document, edit = ordered(*[change] * (most + 1))
    assert (document, edit.delta) == (DOCUMENT, ())
    assert edit.problem.endswith(problem)


def test_removed_levels_count(monkeypatch):
    monkeypatch.setattr(limits, "LEVELS", 2)
    document, _ = ordered(Remove(KEY))
    assert "2 levels at most" in ordered(Add(LevelDraft(), None), document=document)[1].problem


def test_a_full_pack_takes_edits_that_do_not_enlarge_it():
    assert ordered(Paint(KEY, ((0, 0, "#"),), {}), spare_bytes=0)[1].problem == ""
    assert "4 MiB at most" in ordered(SetProperty(None, "title", "A"), spare_bytes=0)[1].problem


def test_growth_agrees_with_measuring_the_whole_pack():
    changes = SetProperty(None, "notes", "é\n"), Add(LevelDraft(title="New"), KEY), WHOLE_BOARD, Remove(KEY)
    after, _ = ordered(*changes)
    assert growth(DOCUMENT, after, changes) == size_of(after) - size_of(DOCUMENT) > 65_000


def test_no_edit_makes_a_pack_that_editors_refuse():
    edges = {"left": -5000, "right": -5000}
    document, edit = ordered(Paint(KEY, (), edges))
    assert edit.problem == "the board has moved too far from where it began"
    check_document(document)


def test_a_label_cannot_steer_a_terminal():
    assert ordered(label="\x1b[2J")[1].label == "\ufffd[2J"


def test_a_pack_past_a_limit_cannot_be_shared():
    require_shareable(DOCUMENT)
    with pytest.raises(PuzzleError, match="4 MiB at most"):
        require_shareable(PackDraft(notes="x" * limits.PACK_BYTES))
