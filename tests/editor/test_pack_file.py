from dataclasses import fields, replace
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from puzzle import read_pack
from puzzle.editor import commands, painting
from puzzle.editor.conversion import entry_of
from puzzle.editor.document import LevelDraft, PackDraft, properties_of
from puzzle.editor.pack_file import PackFile
from tests.boards import CORRIDOR, TWO_BOXES
from tests.corpus import CORPUS
from tests.editor.harness import edited, history_of, scopes
from tests.sampling import for_any


def saved_and_opened(document):
    with TemporaryDirectory() as folder:
        PackFile(Path(folder, "saved.sok")).write(document)
        return PackFile(Path(folder, "saved.sok")).read()


def test_every_property_survives_saving_and_opening():
    history = history_of(f"{CORRIDOR}\n\nRR\n\n{TWO_BOXES}")
    for index, kind in [(None, PackDraft), (0, LevelDraft), (1, LevelDraft)]:
        for each in properties_of(kind):
            before = history.document
            history.execute(commands.set_property(index, each, f"The {each.name} of {index}\nand more"))
            assert history.document != before
    assert saved_and_opened(history.document) == history.document


@pytest.mark.parametrize(
    ("kind", "others"),
    [(PackDraft, {"levels", "removed"}), (LevelDraft, {"rows", "left", "top", "attachments", "key"})],
)
def test_every_field_is_a_property_or_has_its_own_place_in_the_file(kind, others):
    """A new field of another type needs code of its own in `conversion.py`, and a test that it is saved."""
    assert {each.name for each in fields(kind)} - {each.name for each in properties_of(kind)} == others


@for_any(scopes)
def test_any_document_is_saved_whole_however_unfinished(scopes):
    document = edited(scopes).document

    def essence(draft):
        seen = painting.with_enclosed_floor(draft)
        rows = entry_of(draft, 1).level or painting.rows_in(
            seen, painting.content_bounds(seen) or (0, 0, 1, 1)
        )
        return rows, draft.title, draft.author, draft.tip, draft.notes.split(), len(draft.attachments)

    assert list(map(essence, saved_and_opened(document).levels)) == list(map(essence, document.levels))


@pytest.mark.corpus
def test_real_packs_keep_all_that_was_not_touched(tmp_path):
    for path in [*(CORPUS / "dialects").glob("[GN]*"), *CORPUS.glob("*/*.sok")][:8]:
        document = PackFile(path).read()
        PackFile(tmp_path / "out.sok").write(replace(document, title="Mine"))
        before, after = (
            [
                (each.title, each.author, each.board, each.notes, len(each.solutions))
                for each in read_pack(one).entries
            ]
            for one in (path, tmp_path / "out.sok")
        )
        assert after == before, path
