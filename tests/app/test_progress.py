import json
import sqlite3
from contextlib import closing

import pytest

from puzzle import read_pack, verify
from puzzle.app import preferences
from puzzle.app.play.actions import PlayActions
from puzzle.library.packs import bundled_packs
from puzzle.library.player_file import player_file
from puzzle.library.solution_store import SolutionStore
from tests.app.harness import app_on, click, line, paste, playing, resumed, tap, wait, walk
from tests.boards import CORRIDOR, CORRIDOR_SOLVED, PLAYER_ON_GOAL, TWO_BOXES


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


def test_a_pasted_board_is_played_and_resumed():
    app = app_on(CORRIDOR)
    paste(app, "\n".join(f"> {row}" for row in PLAYER_ON_GOAL.rows))
    walk(app, "u")
    app.autosave.save()
    assert (resumed().screen.open_level.level, line(resumed())) == (PLAYER_ON_GOAL, "u*")
    paste(app, "####\n#@$#\n####")
    assert "1 box but 0 goals" in app.services.notices.shown.text


def test_a_missing_pack_falls_back_to_the_tutorial():
    app_on(CORRIDOR).screen.place.source.path.unlink()
    assert resumed().screen.place.source.name == "tutorial"


def test_a_bundled_pack_leads_on_to_the_next_and_the_last_one_ends():
    first, second, *_, last = bundled_packs()
    app = playing(first, pack := first.read(), len(pack.entries))
    tap(app, "PgDn")
    assert (app.screen.place.source, app.screen.place.entry.number) == (second, 1)
    assert app.services.notices.shown.text == "Now in the pack Courtyard."
    tap(app, "PgUp")
    assert (app.screen.place.source, app.screen.place.entry.number) == (first, len(pack.entries))
    app = playing(last, pack := last.read(), len(pack.entries))
    assert not app.screen.can(PlayActions.NEXT_LEVEL)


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
    assert (line(app_on(CORRIDOR)), app.services.notices.shown) == ("RR*", None)


def test_settings_that_were_salvaged_are_in_force_at_once():
    app_on(CORRIDOR).services.preferences.change(preferences.THEME)
    player_file().write_bytes(player_file().read_bytes()[:-4096])
    app = resumed()
    assert (app.services.preferences.choice(preferences.THEME), app.screen.open_level.level) == (
        "Light",
        CORRIDOR,
    )
    assert "set aside" in app.services.notices.shown.text


@pytest.mark.parametrize("name", ["Theme", "Keys", "Place", "Recent"])
@pytest.mark.parametrize(
    "stored",
    [
        "[" * 5000,
        "9" * 5000,
        b"\xff\xfe\xfd",
        '{"UNDO": "\\ud800", "pack": "a\\u0000b", "encoding": "\\u0000"}',
        json.dumps({"UNDO": "Z" * 3000, "pack": "x" * 3000, "x" * 3000: "x"}),
    ],
    ids=["nested", "number", "bytes", "escapes", "long"],
)
def test_an_absurd_setting_takes_its_default(name, stored):
    app_on(CORRIDOR)
    with closing(sqlite3.connect(player_file())) as database, database:
        database.execute("REPLACE INTO settings VALUES (?, CAST(? AS TEXT))", [name, stored])
    app = resumed()
    tap(app, "L")
    assert (app.screen.keymap.label(PlayActions.UNDO), app.services.notices.shown) == ("Z", None)


def test_quitting_with_a_win_that_is_not_stored_offers_it_first(monkeypatch, home):
    def full(*_, **__):
        raise sqlite3.OperationalError("database or disk is full")

    app = app_on(CORRIDOR, TWO_BOXES)
    with monkeypatch.context() as patch:
        patch.setattr("sqlite3.connect", full)
        walk(app, "RR")
        app.quit()
        tap(app, "Enter")
        assert (app.services.clipboard.text, app.has_quit) == (CORRIDOR_SOLVED, False)
        tap(app, "Esc", "PgDn")
        walk(app, "RRlldRR")
        app.quit()
        tap(app, "Down", "Enter")
        rescued = read_pack(home / "exports" / "unsaved.txt").entries
        assert ([entry.par.moves for entry in rescued], app.has_quit) == ([2, 7], False)
    tap(app, "Down", "Down", "Enter")
    assert (app.has_quit, len(SolutionStore().best_counts())) == (True, 2)


@pytest.mark.parametrize("text", ["Solution #1: RR", "> RR (2/2)", "[code]RR.[/code]"])
def test_moves_are_pasted_with_what_stood_around_them(text):
    app = app_on(CORRIDOR)
    paste(app, text)
    assert line(app) == "*RR"
