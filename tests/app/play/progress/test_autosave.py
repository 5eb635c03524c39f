import sqlite3
from contextlib import closing

from puzzle import verify
from puzzle.player.player_file import player_file
from puzzle.player.solution_store import SolutionStore
from tests.app.harness import app_on, click, line, resumed, tap, wait, walk
from tests.boards import CORRIDOR, CORRIDOR_SOLVED, TWO_BOXES


def test_a_win_that_cannot_be_stored_is_still_shown(home):
    home.write_text("a file where the folder should be")
    app = app_on(CORRIDOR)
    walk(app, "RR")
    assert app.services.notices.shown.is_problem
    assert app.screen.open_level.win.score.solution == CORRIDOR_SOLVED


def sql(statement):
    with closing(sqlite3.connect(player_file())) as database, database:
        return database.execute(statement).fetchall()


def names(app):
    return [branch.name for branch in app.screen.open_level.history.branches.by_id.values()]


def test_stacks_scopes_and_branches_are_resumed():
    app = app_on(CORRIDOR, TWO_BOXES)
    tap(app, "PgDn")
    walk(app, "dR")
    tap(app, "N")
    app.dialog.type("low road")
    tap(app, "Enter", "R")
    click(app, (2, 2), release_at=(4, 2))
    walk(app, "l")
    tap(app, "Z")
    wait(app, 0.6)

    later = resumed()
    assert (later.screen.place.entry.number, line(later), names(later)) == (2, "RR*l", ["low road"])
    tap(later, "Z")
    assert line(later) == "*RRl"
    tap(later, "B", "Home", "Enter")
    assert line(later) == "dR*"


def test_a_long_line_is_saved_right_however_it_changes():
    app = app_on(TWO_BOXES)
    for moves, letters in [(0, "ud" * 2500), (4096, "du"), (2048, "R"), (2047, ""), (100, "du" * 1500)]:
        app.screen.open_level.seek(moves)
        walk(app, letters)
        app.autosave.save()
        assert line(resumed()) == line(app)


def test_a_save_follows_the_board_and_not_the_file():
    app = app_on(CORRIDOR)
    walk(app, "R")
    app.autosave.save()
    moved = app_on("7#|#@$--.#|7#", CORRIDOR)
    assert line(moved) == "*"
    tap(moved, "PgDn")
    assert line(moved) == "R*"


def test_two_windows_keep_each_others_solutions_and_lines():
    first, second = app_on(TWO_BOXES), app_on(TWO_BOXES)
    for app, letters in [
        (first, "RRl"),
        (second, "dRR"),
        (first, "ldRR"),
        (second, "lluRR"),
        (first, ""),
    ]:
        walk(app, letters)
        wait(app, 0.6)
    assert [each.moves for each in SolutionStore().all(TWO_BOXES.id)] == [7, 8]
    later = resumed()
    assert line(later) == "dRRlluRR*"
    tap(later, "B", "Home", "Enter")
    assert line(later) == "RRlldRR*"


def test_a_damaged_file_is_set_aside_and_the_win_is_kept(home):
    app = app_on(CORRIDOR)
    player_file().write_bytes(b"rubbish " * 999)
    walk(app, "RR")
    assert "set aside" in app.services.notices.shown.text
    assert [path.read_bytes() for path in home.glob("*.damaged-*")] == [b"rubbish " * 999]
    assert SolutionStore().best(CORRIDOR.id)


def test_solutions_are_salvaged_from_a_partly_damaged_file():
    walk(app_on(CORRIDOR), "RR")
    ((page, size),) = sql(
        "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = 'settings'"
    )
    with player_file().open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
    app = app_on(CORRIDOR)
    assert ("set aside" in app.services.notices.shown.text, len(app.screen.open_level.best)) == (True, 1)


def test_an_illegal_saved_game_is_set_aside():
    app = app_on(TWO_BOXES)
    walk(app, "RR")
    app.autosave.save()
    sql("UPDATE game_chunks SET codes = x'0202'")
    reopened = resumed()
    assert (line(reopened), "set aside" in reopened.services.notices.shown.text) == ("*", True)
    walk(reopened, "u")
    reopened.autosave.save()
    assert sql("SELECT hex(codes) FROM game_chunks ORDER BY 1") == [("00",), ("0202",)]


def test_a_newer_file_is_left_untouched_and_play_goes_on():
    app_on(CORRIDOR)
    sql("PRAGMA user_version = 99")
    before, app = player_file().read_bytes(), app_on(CORRIDOR)
    walk(app, "RR")
    wait(app, 1)
    assert ("newer version" in app.services.notices.shown.text, bool(app.screen.open_level.win)) == (
        True,
        True,
    )
    assert player_file().read_bytes() == before


def test_work_is_saved_once_a_full_disk_has_room_again(monkeypatch):
    def full(*_, **__):
        raise sqlite3.OperationalError("database or disk is full")

    app = app_on(CORRIDOR, TWO_BOXES)
    with monkeypatch.context() as patch:
        patch.setattr("sqlite3.connect", full)
        walk(app, "RR")
        tap(app, "PgDn")
        assert "disk is full" in app.services.notices.shown.text
    wait(app, 11)
    assert SolutionStore().best(CORRIDOR.id)[0].solution == verify(CORRIDOR, "RR").solution
    assert (line(app_on(CORRIDOR)), app.services.notices.shown) == ("*RR", None)
