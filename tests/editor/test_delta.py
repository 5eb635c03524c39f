import msgspec
import pytest

from puzzle import read_pack
from puzzle.editor.applying import applied
from puzzle.editor.conversion import document_of
from puzzle.editor.delta import Delta, Reorder, check_delta, check_document
from puzzle.editor.document import PackDraft
from tests.corpus import CORPUS, indexed_files
from tests.editor.harness import edited, scopes
from tests.sampling import for_any

KEY = "0123456789abcdef"


def decoded(plain):
    check_delta(delta := msgspec.convert(plain, Delta))
    return delta


def test_a_reorder_is_stored_and_sent_under_the_tag_that_releases_wrote():
    assert decoded([["Move", KEY, None]]) == (Reorder(KEY, None),)
    assert msgspec.json.encode(Reorder(KEY, None)) == f'["Move","{KEY}",null]'.encode()


@for_any(scopes)
def test_any_edits_undo_redo_and_travel_through_json(scopes):
    history = edited(scopes)
    end, deltas = history.document, list(history.ledger.unstored)
    history.seek(0)
    copy = history.document
    assert copy == edited([]).document
    copy = PackDraft(levels=copy.levels)
    for delta in deltas:
        copy = applied(copy, decoded(msgspec.json.decode(msgspec.json.encode(delta))))
    history.seek(len(history.edits))
    assert copy == history.document == end


@pytest.mark.parametrize(
    "change",
    [
        ["SetProperty", KEY, "left", "x"],
        ["SetProperty", KEY, "rows", "x"],
        ["SetProperty", KEY, "title", 1],
        ["SetProperty", KEY, "title", None],
        ["SetProperty", KEY, "title", "two\nlines"],
        ["SetProperty", None, "tip", "a pack has none"],
        ["SetProperty", f"{KEY}\n", "title", ""],
        ["Paint", KEY, [[0, 0, "\x1b"]], {}],
        ["Paint", KEY, [[0, 10**9, "#"]], {}],
        ["Paint", KEY, [[0, 0, "#" * 256]], {}],
        ["Paint", KEY, [], {"left": "x"}],
        ["Paint", KEY, [], {"middle": 1}],
        ["Add", {"rows": ["#", "##"], "key": KEY}, None],
        ["Add", {"rows": [], "key": KEY}, None],
        ["Add", {"rows": [""], "key": KEY}, None],
        ["Add", {"left": 10**9, "key": KEY}, None],
        ["Add", {"key": "mine"}, None],
        ["Attach", KEY, -1, {"text": "R", "title": ""}],
        ["Remove", KEY, "more"],
        ["Shred", KEY],
    ],
    ids=str,
)
def test_a_malformed_change_is_refused(change):
    with pytest.raises(ValueError):  # noqa: PT011
        decoded([change])


@pytest.mark.corpus
def test_every_real_pack_is_a_document_that_can_be_sent():
    for row in indexed_files():
        if row["boards"] not in ("-", "0"):
            document = document_of(read_pack(CORPUS / row["file"]))
            check_document(copy := msgspec.json.decode(msgspec.json.encode(document), type=PackDraft))
            assert copy == document
