import json
import sqlite3
from contextlib import closing

import pytest

from puzzle import read_pack, verify
from puzzle.app.application import App
from puzzle.app.play.actions import Action
from puzzle.app.play.screen import PlayScreen
from puzzle.library.packs import bundled_packs
from puzzle.library.player_file import player_file
from puzzle.library.solution_store import SolutionStore
from tests.app.harness import click, line, paste, session_on, tap, wait, walk
from tests.boards import CORRIDOR, CORRIDOR_SOLVED, PLAYER_ON_GOAL, TWO_BOXES


def sql(statement):
    with closing(sqlite3.connect(player_file())) as database, database:
        return database.execute(statement).fetchall()


def names(session):
    return [branch.name for branch in session.open_level.history.branches.by_id.values()]


def test_stacks_scopes_and_branches_are_resumed():
    session = session_on(CORRIDOR, TWO_BOXES)
    tap(session, "PgDn")
    walk(session, "dR")
    tap(session, "N")
    session.dialog.type("low road")
    tap(session, "Enter", "R")
    click(session, (2, 2), release_at=(4, 2))
    walk(session, "l")
    tap(session, "Z")
    wait(session, 0.6)

    resumed = PlayScreen()
    assert (resumed.place.entry.number, line(resumed), names(resumed)) == (2, "RR*l", ["low road"])
    tap(resumed, "Z")
    assert line(resumed) == "*RRl"
    tap(resumed, "B", "Home", "Enter")
    assert line(resumed) == "dR*"


def test_a_long_line_is_saved_right_however_it_changes():
    session = session_on(TWO_BOXES)
    for moves, letters in [(0, "ud" * 2500), (4096, "du"), (2048, "R"), (2047, ""), (100, "du" * 1500)]:
        session.open_level.seek(moves)
        walk(session, letters)
        session.autosave.save()
        assert line(PlayScreen()) == line(session)


def test_a_save_follows_the_board_and_not_the_file():
    session = session_on(CORRIDOR)
    walk(session, "R")
    session.autosave.save()
    moved = session_on("7#|#@$--.#|7#", CORRIDOR)
    assert line(moved) == "*"
    tap(moved, "PgDn")
    assert line(moved) == "R*"


def test_a_pasted_board_is_played_and_resumed():
    session = session_on(CORRIDOR)
    paste(session, "\n".join(f"> {row}" for row in PLAYER_ON_GOAL.rows))
    walk(session, "u")
    session.autosave.save()
    assert (PlayScreen().open_level.level, line(PlayScreen())) == (PLAYER_ON_GOAL, "u*")
    paste(session, "####\n#@$#\n####")
    assert "1 box but 0 goals" in session.notices.shown.text


def test_a_missing_pack_falls_back_to_the_tutorial():
    session_on(CORRIDOR).place.source.path.unlink()
    assert PlayScreen().place.source.name == "tutorial"


def test_a_bundled_pack_leads_on_to_the_next_and_the_last_one_ends():
    first, second, *_, last = bundled_packs()
    session = PlayScreen(first, pack := first.read(), len(pack.entries))
    tap(session, "PgDn")
    assert (session.place.source, session.place.entry.number) == (second, 1)
    assert session.notices.shown.text == "Now in the pack Courtyard."
    tap(session, "PgUp")
    assert (session.place.source, session.place.entry.number) == (first, len(pack.entries))
    session = PlayScreen(last, pack := last.read(), len(pack.entries))
    assert not session.can(Action.NEXT_LEVEL)


def test_two_windows_keep_each_others_solutions_and_lines():
    first, second = session_on(TWO_BOXES), session_on(TWO_BOXES)
    for session, letters in [
        (first, "RRl"),
        (second, "dRR"),
        (first, "ldRR"),
        (second, "lluRR"),
        (first, ""),
    ]:
        walk(session, letters)
        wait(session, 0.6)
    assert [each.moves for each in SolutionStore().all(TWO_BOXES.id)] == [7, 8]
    resumed = PlayScreen()
    assert line(resumed) == "dRRlluRR*"
    tap(resumed, "B", "Home", "Enter")
    assert line(resumed) == "RRlldRR*"


def test_a_damaged_file_is_set_aside_and_the_win_is_kept(home):
    session = session_on(CORRIDOR)
    player_file().write_bytes(b"rubbish " * 999)
    walk(session, "RR")
    assert "set aside" in session.notices.shown.text
    assert [path.read_bytes() for path in home.glob("*.damaged-*")] == [b"rubbish " * 999]
    assert SolutionStore().best(CORRIDOR.id)


def test_solutions_are_salvaged_from_a_partly_damaged_file():
    walk(session_on(CORRIDOR), "RR")
    ((page, size),) = sql(
        "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = 'settings'"
    )
    with player_file().open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
    session = session_on(CORRIDOR)
    assert ("set aside" in session.notices.shown.text, len(session.open_level.best)) == (True, 1)


def test_an_illegal_saved_game_is_set_aside():
    session = session_on(TWO_BOXES)
    walk(session, "RR")
    session.autosave.save()
    sql("UPDATE game_chunks SET codes = x'0202'")
    reopened = PlayScreen()
    assert (line(reopened), "set aside" in reopened.notices.shown.text) == ("*", True)
    walk(reopened, "u")
    reopened.autosave.save()
    assert sql("SELECT hex(codes) FROM game_chunks ORDER BY 1") == [("00",), ("0202",)]


def test_a_newer_file_is_left_untouched_and_play_goes_on():
    session_on(CORRIDOR)
    sql("PRAGMA user_version = 99")
    before, session = player_file().read_bytes(), session_on(CORRIDOR)
    walk(session, "RR")
    wait(session, 1)
    assert ("newer version" in session.notices.shown.text, bool(session.open_level.win)) == (True, True)
    assert player_file().read_bytes() == before


def test_work_is_saved_once_a_full_disk_has_room_again(monkeypatch):
    def full(*_, **__):
        raise sqlite3.OperationalError("database or disk is full")

    session = session_on(CORRIDOR, TWO_BOXES)
    with monkeypatch.context() as patch:
        patch.setattr("sqlite3.connect", full)
        walk(session, "RR")
        tap(session, "PgDn")
        assert "disk is full" in session.notices.shown.text
    wait(session, 11)
    assert SolutionStore().best(CORRIDOR.id)[0].solution == verify(CORRIDOR, "RR").solution
    assert (line(session_on(CORRIDOR)), session.notices.shown) == ("RR*", None)


def test_settings_that_were_salvaged_are_in_force_at_once():
    session_on(CORRIDOR).preferences.change("Theme")
    player_file().write_bytes(player_file().read_bytes()[:-4096])
    session = PlayScreen()
    assert (session.preferences.choice("Theme"), session.open_level.level) == ("Light", CORRIDOR)
    assert "set aside" in session.notices.shown.text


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
    session_on(CORRIDOR)
    with closing(sqlite3.connect(player_file())) as database, database:
        database.execute("REPLACE INTO settings VALUES (?, CAST(? AS TEXT))", [name, stored])
    session = PlayScreen()
    tap(session, "L")
    assert (session.preferences.keymap.label(Action.UNDO), session.notices.shown) == ("Z", None)


def test_quitting_with_a_win_that_is_not_stored_offers_it_first(monkeypatch, home):
    def full(*_, **__):
        raise sqlite3.OperationalError("database or disk is full")

    session, quits = session_on(CORRIDOR, TWO_BOXES), []
    app = App(session)
    with monkeypatch.context() as patch:
        patch.setattr("sqlite3.connect", full)
        walk(session, "RR")
        app.quit(lambda: quits.append(True))
        tap(session, "Enter")
        assert (session.clipboard.text, quits) == (CORRIDOR_SOLVED, [])
        tap(session, "Esc", "PgDn")
        walk(session, "RRlldRR")
        app.quit(lambda: quits.append(True))
        tap(session, "Down", "Enter")
        rescued = read_pack(home / "exports" / "unsaved.txt").entries
        assert ([entry.par.moves for entry in rescued], quits) == ([2, 7], [])
    tap(session, "Down", "Down", "Enter")
    assert (quits, len(SolutionStore().best_counts())) == ([True], 2)


@pytest.mark.parametrize("text", ["Solution #1: RR", "> RR (2/2)", "[code]RR.[/code]"])
def test_moves_are_pasted_with_what_stood_around_them(text):
    session = session_on(CORRIDOR)
    paste(session, text)
    assert line(session) == "*RR"
