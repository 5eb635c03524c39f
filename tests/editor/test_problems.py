from puzzle.editor.document import LevelDraft
from puzzle.editor.problems import inspect


def test_every_problem_is_listed_with_its_cells():
    draft = LevelDraft(rows=("  #####", "  #@@$-", "  #####"), left=10, top=20)
    assert [finding.cells for finding in inspect(draft).findings] == [
        ((13, 21), (14, 21)),
        ((15, 21),),
        ((16, 21),),
    ]
