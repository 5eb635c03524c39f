import pytest

from puzzle import read_pack
from puzzle.editor.document import PackDraft
from tests.app.harness import answer, paste, resumed, tap
from tests.boards import CORRIDOR


@pytest.fixture
def packs(editing):
    """A folder beside the open file, in which the chooser is open."""
    folder = editing.screen.document.file.path.with_name("packs")
    (folder / "old").mkdir(parents=True)
    for name in ("one.sok", "two.xsb", "odd.lev", ".hidden.sok", "old/three.sok"):
        (folder / name).write_text(str(CORRIDOR))
    tap(editing, "Ctrl+O")
    editing.typed_into("packs")
    tap(editing, "Enter")
    return folder


def listed(app):
    return [item.label for item in app.dialog.listing.items]


def opened(app):
    return app.dialog or app.screen.document.file.path


def test_keys_walk_the_folders_and_open_a_file(editing, packs):
    assert listed(editing) == ["old", "one.sok", "two.xsb"]
    tap(editing, "Down", "Enter")
    assert listed(editing) == ["three.sok"]
    tap(editing, "Alt+Up", "Down", "End", "Enter")
    assert opened(editing) == packs / "two.xsb"


def test_one_click_chooses_and_the_second_opens(editing, packs):
    chooser = editing.dialog
    chooser.click(chooser.listing, 1)
    assert opened(editing) is chooser
    chooser.click(chooser.listing, 1)
    assert opened(editing) == packs / "one.sok"


def test_part_of_a_name_finds_a_file_with_any_ending(editing, packs):
    editing.typed_into("OD")
    assert listed(editing) == ["odd.lev"]
    tap(editing, "Enter")
    assert opened(editing) == packs / "odd.lev"


def test_a_long_quoted_path_is_pasted_whole(editing, packs):
    paste(editing, f'"{packs}{"/old/.." * 40}/old/three.sok"\n')
    tap(editing, "Enter")
    assert opened(editing) == packs / "old" / "three.sok"


@pytest.mark.parametrize("keys", [["Down"], ["Down", "Enter"]])
def test_the_chosen_or_shown_folder_opens_as_one_pack(editing, packs, keys):
    tap(editing, *keys, "Ctrl+Enter")
    assert opened(editing) == packs / "old"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("", "Choose a file"), ("no.sok", "no such file"), ("no/a.sok", "no folder"), ("x" * 300, "too long")],
)
def test_a_bad_path_is_explained_and_the_chooser_stays(editing, packs, typed, cause):
    editing.typed_into(typed)
    tap(editing, "Enter")
    assert (cause in editing.dialog.problem, editing.dialog.folder) == (True, packs)


def test_saving_keeps_the_name_from_folder_to_folder_and_asks_before_replacing(editing, packs):
    tap(editing, "Down", "Down", "Enter", "N", "Ctrl+Shift+S")
    editing.typed_into("three")
    tap(editing, "Down", "Enter", "Enter")
    assert len(read_pack(packs / "old" / "three.sok").entries) == 1
    answer(editing, "Replace")
    assert len(read_pack(packs / "old" / "three.sok").entries) == 2


def test_the_next_run_offers_the_recent_files_that_are_still_there(editing, packs):
    for name in ("one.sok", "two.xsb", "odd.lev", "one.sok"):
        editing.open_file(str(packs / name))
    (packs / "odd.lev").unlink()
    app = resumed()
    app.edit(PackDraft(), None)
    tap(app, "Ctrl+O")
    assert [item.label for item in app.dialog.recent] == ["sample.sok", "one.sok", "two.xsb"]
    tap(app, "Tab", "Down", "Down", "Enter")
    assert opened(app) == packs / "two.xsb"
