import json

from puzzle.editor import delta
from tests.editor.harness import edited, scopes
from tests.sampling import for_any


@for_any(scopes)
def test_any_edits_undo_redo_and_travel_through_json(scopes):
    history, start = edited(scopes), edited([]).document
    end, copy = history.document, start
    for entry in json.loads(json.dumps(history.edits)):
        copy = delta.applied(copy, entry[1])
    assert copy == end
    history.seek(0)
    assert history.document == start
    history.seek(len(history.edits))
    assert history.document == end
