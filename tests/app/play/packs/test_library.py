from functools import partial
from threading import Event, current_thread, main_thread

import pytest

from puzzle import Level
from puzzle.editor.pack_file import PackFile
from puzzle.formats import reading
from puzzle.library.importing import add_download
from puzzle.library.origins import origin_of
from puzzle.library.packs import CAMPAIGN, find_pack, library_packs
from tests.app.harness import (
    answer,
    app_on,
    board,
    fill_in,
    finish_work,
    line,
    notice,
    paste,
    resumed,
    tap,
    walk,
)
from tests.boards import CORRIDOR, TWO_BOXES

ROOMS = f"Collection: Rooms\n\n{CORRIDOR}\n\nSolution\nRR\n\n{TWO_BOXES}\n"


def own_packs():
    return [(source.name, source.summary().title) for source in library_packs()[len(CAMPAIGN) :]]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "shelf").mkdir()
    (tmp_path / "shelf" / "rooms.sok").write_text(ROOMS)
    return tmp_path / "shelf"


def choose_file(app, key, path):
    tap(app, key)
    app.dialog.type(str(path))
    tap(app, "Enter", *["Ctrl+Enter"] * path.is_dir())


@pytest.fixture
def imported(folder):
    app = resumed()
    choose_file(app, "Ctrl+I", folder / "rooms.sok")
    return app


@pytest.mark.parametrize(("keys", "solved"), [(["Enter"], 0), (["Esc"], 0), (["Down", "Enter"], 1)])
def test_an_import_asks_whose_the_solutions_are(imported, keys, solved):
    tap(imported, *keys)
    finish_work(imported)
    assert (len(imported.screen.solved), imported.screen.open_level.has_own_win) == (solved, bool(solved))
    assert imported.screen.place.entry.par.moves == 2
    tap(imported, "Shift+V", "Enter")
    assert (line(imported), own_packs()) == ("*RR", [("rooms", "Rooms")])


@pytest.mark.parametrize("name", ["", "rooms.sok"])
def test_a_file_or_a_folder_is_opened_where_it_is_and_removed_only_from_the_list(folder, name):
    app = resumed()
    tap(app, "L")
    choose_file(app, "Ctrl+O", folder / name)
    assert (app.dialog, app.screen.place.level, own_packs(), app.screen.solved) == (None, CORRIDOR, [], {})
    tap(app, "L", "Delete")
    answer(app, "Remove")
    assert (len(app.dialog.packs), (folder / "rooms.sok").read_text()) == (len(CAMPAIGN), ROOMS)


def test_a_renamed_pack_keeps_its_file_its_origin_and_the_players_place():
    add_download(ROOMS.encode(), "http://localhost/rooms.sok", "rooms")
    app = resumed()
    tap(app, "L", "Shift+Tab", "Right", "Enter", "L", "F2")
    for title, problem in (("Manor", "named manor already"), ("../", "a letter or a digit")):
        fill_in(app, title)
        assert problem in app.dialog.problem
    fill_in(app, "Zoë's ../best")
    assert own_packs() == [("zoë-s-best", "Zoë's ../best")]
    source, pack, entry, _ = resumed().screen.place
    assert (pack.title, entry.number, source.path.read_text()) == ("Zoë's ../best", 2, ROOMS)
    assert origin_of(source) == "http://localhost/rooms.sok"


def test_removing_the_open_pack_keeps_solutions_and_bundled_packs_stay(imported):
    tap(imported, "Esc")
    walk(imported, "RR")
    tap(imported, "L", "Delete")
    answer(imported, "Remove")
    assert (own_packs(), imported.screen.place.source.name) == ([], "tutorial")
    assert list(imported.screen.solved) == [CORRIDOR.id]
    browser = imported.dialog
    tap(imported, "Delete", "F2")
    assert imported.dialog is browser


def test_pasted_boards_share_one_pack_and_a_whole_pack_does_not():
    app = resumed()
    for text in (TWO_BOXES, f"{CORRIDOR}\nTitle: Hall", TWO_BOXES):
        paste(app, str(text))
    assert (app.screen.place.entry.number, own_packs()) == (1, [("pasted", "Pasted boards")])
    assert [entry.title for entry in find_pack("pasted").read().entries] == ["1", "Hall"]
    paste(app, ROOMS)
    assert (app.dialog.title, own_packs()[-1]) == ("Whose are the solutions?", ("rooms", "Rooms"))


@pytest.mark.parametrize(("choice", "solved"), [("Clear moves", 2), ("Clear everything", 1)])
@pytest.mark.parametrize(("key", "other_line"), [("Shift+V", "R*"), ("L", "*")])
def test_progress_is_cleared_for_a_level_or_a_pack(choice, solved, key, other_line):
    walk(resumed(), "rRR")
    app = app_on(TWO_BOXES, CORRIDOR)
    walk(app, "R")
    tap(app, "PgDn")
    walk(app, "RR")
    tap(app, key, "Ctrl+Delete", "Enter")
    assert line(app) == "RR*"
    tap(app, "Ctrl+Delete")
    answer(app, choice)
    app.close()
    app = resumed()
    assert (line(app), len(app.screen.solved)) == ("*", solved)
    tap(app, "PgUp")
    assert line(app) == other_line


def test_solutions_taken_by_mistake_are_cleared_and_the_players_own_stay(imported):
    answer(imported, "Mine")
    finish_work(imported)
    tap(imported, "PgDn")
    walk(imported, "RRlldRR")
    tap(imported, "L", "Ctrl+Delete")
    answer(imported, "Clear only")
    assert list(imported.screen.solved) == [TWO_BOXES.id]


def test_a_typed_folder_is_the_one_that_is_taken_whole(folder):
    app = resumed()
    tap(app, "Ctrl+O")
    app.dialog.type(f"{folder}x")
    tap(app, "Ctrl+Enter")
    assert "no folder" in app.dialog.problem
    tap(app, "Backspace", "Ctrl+Enter")
    assert app.screen.place.source.path == folder


def test_listing_a_recent_file_does_not_read_it(folder):
    app = resumed()
    choose_file(app, "Ctrl+O", folder / "rooms.sok")
    walk(app, "RR")
    tap(app, "L", "Tab", "Enter")
    (folder / "rooms.sok").write_text("no longer a pack")
    listed = resumed().screen.library.packs()[0]
    assert (listed.title, listed.solved, len(listed.level_ids)) == ("Rooms", 1, 2)


@pytest.mark.parametrize("way", ["drop", "open", "import", "paste", "browse", "resume", "edit"])
def test_a_slow_file_is_read_while_the_window_answers(monkeypatch, tmp_path, way):
    (path := tmp_path / "slow.sok").write_text(str(TWO_BOXES))
    app, may_read, read = app_on(CORRIDOR), Event(), reading.read_text_pack
    if way in ("browse", "resume", "edit"):
        app.open_file(str(path))
    if way == "browse":
        app.open_file(str(tmp_path / "sample.sok"))
    if way not in ("drop", "paste", "resume", "edit"):
        tap(app, {"open": "Ctrl+O", "import": "Ctrl+I", "browse": "L"}[way])

    def slowly(read, text, *more):
        if str(TWO_BOXES) in text:
            assert current_thread() is not main_thread()
            may_read.wait()
        return read(text, *more)

    monkeypatch.setattr(reading, "read_text_pack", partial(slowly, read))
    monkeypatch.setattr(
        PackFile, "read", lambda file, read=PackFile.read: slowly(lambda _: read(file), str(TWO_BOXES))
    )
    monkeypatch.setattr("puzzle.app.dialogs.waiting.PATIENCE", 0)
    if way == "drop":
        app.open_file(str(path))
    elif way == "paste":
        paste(app, str(TWO_BOXES))
    elif way == "resume":
        app = resumed()
    elif way in ("open", "import"):
        app.dialog.type(str(path))
        tap(app, "Enter")
    else:
        tap(app, "Tab" if way == "browse" else "E")
    app.tick(0)
    assert app.services.waiting
    may_read.set()
    finish_work(app)
    if way == "browse":
        tap(app, "Enter")
    level = Level.from_text(board(app)) if way == "edit" else app.screen.place.level
    assert (level, app.dialog) == (TWO_BOXES, None)


def test_a_folder_of_packs_is_imported_as_several_and_a_saved_game_becomes_a_branch(tmp_path):
    (folder := tmp_path / "packs").mkdir()
    (folder / "a.sok").write_text(f"{TWO_BOXES}\n\nSaved game\nRR*l\n\n{CORRIDOR}")
    (folder / "b.sok").write_text(f"{CORRIDOR}\n\n{TWO_BOXES}")
    app = app_on(CORRIDOR)
    tap(app, "Ctrl+I")
    app.dialog.type(str(folder))
    tap(app, "Ctrl+Enter")
    assert notice(app) == "Added 2 of 2 packs. See All levels."
    answer(app, "Someone")
    tap(app, "PgUp", "Tab")
    assert (line(app), app.screen.open_level.history.is_assisted) == ("RR*l", True)


def test_dropping_several_files_says_that_it_takes_one():
    app = app_on(CORRIDOR)
    app.open_file("a.sok", "b.sok")
    assert notice(app).startswith("Drop one file at a time")


@pytest.mark.parametrize(("whose", "packs"), [("Someone else's", ["rooms", "rooms-2"]), ("Mine", ["rooms"])])
def test_new_solutions_to_a_held_pack_can_be_watched(imported, folder, whose, packs):
    tap(imported, "Esc")
    (folder / "rooms.sok").write_text(f"{ROOMS}\nSolution\nRRlldRR\n")
    choose_file(imported, "Ctrl+I", folder / "rooms.sok")
    answer(imported, whose)
    finish_work(imported)
    tap(imported, "PgDn", "Shift+V")
    assert [row.stored.moves for row in imported.dialog.rows] == [7]
    assert [name for name, _ in own_packs()] == packs


def test_a_win_of_the_players_stays_when_the_packs_equal_solution_is_cleared(imported):
    tap(imported, "Esc")
    walk(imported, "RR")
    tap(imported, "L", "Ctrl+Delete")
    answer(imported, "Clear only")
    assert list(imported.screen.solved) == [CORRIDOR.id]
