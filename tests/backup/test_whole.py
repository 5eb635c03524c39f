import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from puzzle import Direction, Level, verify
from puzzle.app.preferences import THEME
from puzzle.backup import backup_file
from puzzle.backup.backup_file import Backup, CarriedPack, backup_bytes
from puzzle.backup.tables import MERGES, read_tables
from puzzle.editor.document import PackDraft
from puzzle.editor.pack_file import PackFile
from puzzle.editor.recovery import abandon, abandoned_work
from puzzle.formats.pack import Entry, Recording
from puzzle.library.importing import add_contents, add_download
from puzzle.library.origins import origin_of
from puzzle.library.own_work import take_recordings
from puzzle.library.packs import imported_packs, library_pack
from puzzle.library.rename_and_remove import rename_pack
from puzzle.player.outbox import Outbox
from puzzle.player.player_file import column_types
from puzzle.player.saved_games import SavedGame, stored_histories
from puzzle.player.settings import SettingStore
from puzzle.player.solution_store import Caption, SolutionStore
from puzzle.protocol.links import SharedLink
from puzzle.together.client.shares import Share
from tests.app.harness import answer, app_on, line, tap, walk
from tests.boards import TWO_BOXES

RELEASED = Path(__file__).parents[1] / "released"
SERVER, LINK = "https://scores.example", SharedLink("https://scores.example", "a" * 32)
WIN = verify(TWO_BOXES, "RRlldRR")
ROOM = Level.from_text("#######|#@$-.-#|#-----#|#######")
STEPS = {direction.name[0].lower(): direction for direction in Direction}


@pytest.fixture
def move(puzzle, tmp_path, monkeypatch):
    """Backs up as `file`, and goes to an empty data folder."""

    def move():
        assert puzzle("backup", "file").status == 0
        monkeypatch.setenv("PUZZLE_HOME", str(tmp_path / "other"))
        return tmp_path / "other"

    return move


def play(letters, game=None):
    """Plays and saves. A `|` restarts, and a digit is a bookmark."""
    if not game:
        (game := SavedGame(TWO_BOXES)).load()
    for letter in letters:
        if letter == "|":
            game.history.restart()
        elif letter.isdigit():
            game.history.name_line(letter)
        else:
            assert game.history.step(STEPS[letter.lower()])
    game.save()
    return game


def bookmarks():
    return sorted(
        (each.name, each.position) for each in play("").history.branches.by_id.values() if each.name
    )


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def rows():
    """Every table, less the stamps, which are random."""
    tables = read_tables()
    return tables | {"games": [(level_id, *rest) for level_id, _, *rest in tables["games"]]}


def fill_every_table():
    play("RR1|dR|u")
    SolutionStore().add([WIN], is_assisted=True)
    SolutionStore().add_captions([Caption(TWO_BOXES.id, WIN.solution, "Mine", "Easy")])
    SettingStore().write("Theme", "Light")
    account = Outbox().choose_account(SERVER, "Ann", "first")
    Outbox().set_token(account, "second")
    Outbox().add(account, [(TWO_BOXES.id, WIN.solution)])


def test_every_table_of_the_players_file_is_carried(puzzle, move):
    assert {table for tables in MERGES for table in tables} == set(column_types())
    fill_every_table()
    before = rows()
    assert all(before.values())
    move()
    assert puzzle("restore", "file").out == (
        "Added 1 solution, 1 title, 1 game, 2 branches, 1 setting, 1 name, "
        "2 tokens and 1 waiting submission.\n"
    )
    assert rows() | {"accounts": []} == before | {"accounts": []}
    assert Outbox().accounts() == [(1, SERVER, "Ann", "second")]


def test_both_sides_are_kept_and_a_second_restore_changes_nothing(puzzle, move):
    fill_every_table()
    SettingStore().write("Keys", {"UNDO": "Q", "REDO": "X", "HINT": "F5"})
    Outbox().choose_account("https://far.example", "Bob", "far")
    other = move()
    play("R1R2|ur")
    SolutionStore().add([WIN])
    SettingStore().write("Theme", "Dark")
    SettingStore().write("Keys", {"UNDO": "X"})
    account = Outbox().choose_account(SERVER, "ANN", "third")

    assert puzzle("restore", "file").status == 0
    restored = files_in(other)
    assert puzzle("restore", "file").out.startswith("Nothing is new")
    assert files_in(other) == restored

    assert bookmarks() == [("1", 1), ("1", 2), ("2", 2)]
    assert play("").history.game.solution() == "1,2,0,-1;1,1,1,0"
    assert SolutionStore().is_own_work(TWO_BOXES.id, WIN.solution)
    assert SettingStore().read() == {"Theme": "Dark", "Keys": {"UNDO": "X", "HINT": "F5"}}
    assert [each.token for each in Outbox().accounts()] == ["third", "far"]
    assert (Outbox().spare_tokens(account), len(Outbox().waiting(account))) == (["second", "first"], 1)


def test_backward_games_and_turned_views_merge(puzzle, move):
    def pull_and_turn(letters, turns):
        take_recordings([Entry(1, "", list(ROOM.rows), recordings=[Recording(letters)])], is_mine=True)
        SettingStore().write("Turns", turns)

    pull_and_turn("[]rrL", {"a": "90", "b": "90"})
    move()
    pull_and_turn("[]durrL", {"a": "180"})
    puzzle("restore", "file")
    (history,) = stored_histories([ROOM])
    assert history.game.is_backward
    assert len({history.branches.line(each) for each in history.branches.by_id}) == 2
    assert SettingStore().read()["Turns"] == {"a": "180", "b": "90"}


def test_a_window_that_was_open_keeps_what_was_restored_restarts_too(puzzle, move):
    play("RR1|dR|")
    move()
    window = play("u")
    puzzle("restore", "file")
    play("r", window)
    assert bookmarks() == [("1", 2)]
    history, boxes = play("").history, []
    while history.branches.restarts:
        history.seek(0)
        history.undo()
        boxes.append(set(history.game.boxes))
    assert boxes == [{(2, 2), (3, 3)}, {(4, 2), (2, 3)}]


def test_packs_keep_their_titles_and_origins_and_one_of_the_same_name(puzzle, move):
    theirs, ours, shared = (f"#####\n#@$.#\n#####\n\nTitle: {each}\n".encode() for each in "abc")
    add_download(theirs, "https://packs.example/rooms", "rooms")
    rename_pack(library_pack(add_contents(shared, "shared").name), "My Best")
    move()
    add_contents(ours, "rooms")
    add_contents(shared, "shared")
    assert puzzle("restore", "file").out == "Added 1 title and 1 pack.\nThe backup's rooms is now rooms-2.\n"
    assert puzzle("restore", "file").out.startswith("Nothing is new")
    assert [(p.name, p.path.read_bytes(), p.chosen_title(), origin_of(p)) for p in imported_packs()] == [
        ("rooms", ours, "", None),
        ("rooms-2", theirs, "", "https://packs.example/rooms"),
        ("shared", shared, "My Best", None),
    ]


def test_the_editors_work_is_carried_without_its_paths(puzzle, move, tmp_path):
    draft, share = PackDraft("Unsaved"), Share(LINK, "Ann", "secret", pack=PackDraft("Ours"))
    share.use_file(PackFile(tmp_path / "mine.sok"))
    copy = share.write_copy(share.pack).read_bytes()
    share.store()
    abandon(draft)
    other = move()
    puzzle("restore", "file")
    assert puzzle("restore", "file").out.startswith("Nothing is new")
    assert Share.of_link(LINK, "Ann") == Share(LINK, "Ann", "secret", pack=share.pack)
    assert [path.read_bytes() for path in other.glob("shared/*.sok")] == [copy]
    assert [(work.history.document, work.file) for _, work in abandoned_work()] == [(draft, None)]


@pytest.mark.parametrize("folder", ["0.1.0/home", "0.2.0/player"])
def test_an_older_file_is_only_read_and_restores_whole(puzzle, move, home, folder):
    shutil.copytree(RELEASED / folder, home)
    before, old = files_in(home), rows()
    move()
    assert files_in(home) == before
    puzzle("restore", "file")
    new = rows()
    for table in ("games", "game_chunks", "branches", "restarts", "solutions", "settings"):
        assert set(new[table]) == set(old[table]), table
    assert {row[1:4] for row in new["accounts"]} == {row[1:4] for row in old["accounts"]}
    assert len(new["outbox"]) == len(old["outbox"])


def with_tables(tables):
    return lambda _: backup_bytes(Backup(tables, [CarriedPack("rooms", b"", "", None)], [], {}, []))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[:-1], "damaged or cut off"),
        (lambda data: data[:22], "damaged or cut off"),
        (lambda data: data + b"more", "damaged or cut off"),
        (lambda data: data[:90] + bytes([data[90] ^ 1]) + data[91:], "damaged or cut off"),
        (with_tables({"sqlite_master": []}), "damaged"),
        (with_tables({"games": [("id", b"", "text", 0)]}), "damaged"),
        (with_tables({"games": [("id", b"", None, 0)]}), "damaged"),
        (lambda data: data.replace(b"backup 1.", b"backup 2."), "a newer version"),
        (lambda data: data.replace(b"backup 1.", b"backup 1.9"), "a newer version"),
        (lambda _: b"", "not a backup"),
        (lambda _: str(TWO_BOXES).encode(), "not a backup"),
        (lambda _: (RELEASED / "0.2.0/leaderboard.sqlite3").read_bytes(), "`puzzle admin restore`"),
    ],
)
def test_a_bad_file_is_refused_with_nothing_changed(puzzle, move, spoil, cause):
    play("RR1|dR")
    other = move()
    Path("file").write_bytes(spoil(Path("file").read_bytes()))
    status, _, error = puzzle("restore", "file")
    assert (status, cause in error, other.exists()) == (2, True, False)


def test_the_limit_is_on_the_unpacked_size_and_holds_both_ways(puzzle, move, monkeypatch):
    add_contents(b"#####\n#@$.#\n#####\n" + b"\n" * 5000, "rooms")
    monkeypatch.setattr(backup_file, "MAX_BACKUP_BYTES", 10_000)
    assert puzzle("backup", "file").status == 0
    monkeypatch.setattr(backup_file, "MAX_BACKUP_BYTES", 1000)
    assert "larger than the limit" in puzzle("restore", "file").err
    assert "larger than the limit" in puzzle("backup", "second").err


def test_a_newer_players_file_takes_no_pack_either(puzzle, move):
    add_contents(b"#####\n#@$.#\n#####\n", "rooms")
    (other := move()).mkdir()
    with closing(sqlite3.connect(other / "player.sqlite3")) as database:
        database.execute("PRAGMA user_version = 99")
    assert "newer version" in puzzle("restore", "file").err
    assert not imported_packs()


def test_names_are_never_paths(puzzle, home, tmp_path):
    backup = Backup({}, [CarriedPack("../../out", b"", "a", None)], [], {str(tmp_path / "x"): b""}, [])
    Path("file").write_bytes(backup_bytes(backup))
    assert puzzle("restore", "file").status == 0
    assert {path.parent for path in files_in(tmp_path)} == {tmp_path, home, home / "packs", home / "shared"}
    assert sorted(path.name for path in tmp_path.iterdir()) == ["file", "home"]


def test_a_backup_is_private_and_replaces_a_file_only_by_force(puzzle, home):
    play("R")
    Path("file").write_text("old")
    assert "--force" in puzzle("backup", "file").err
    assert "file.bak" in puzzle("backup", "file", "--force").out
    assert Path("file.bak").read_text() == "old"
    assert sys.platform == "win32" or Path("file").stat().st_mode & 0o077 == 0
    assert "holds your data" in puzzle("backup", home / "player.sqlite3", "--force").err


def test_from_the_menu_the_open_level_shows_the_result(tmp_path, monkeypatch):
    def choose(app, label):
        tap(app, "Esc")
        answer(app, "Back up or restore")
        answer(app, label)
        app.dialog.type(str(tmp_path / "mine.pushback"))
        tap(app, "Enter")
        return app.dialog.text

    app = app_on(TWO_BOXES)
    app.services.preferences.set("Theme", "Light")
    walk(app, "RRl")
    assert choose(app, "Back up").startswith("Backed up")
    monkeypatch.setenv("PUZZLE_HOME", str(tmp_path / "other"))
    app = app_on(TWO_BOXES)
    assert choose(app, "Restore").startswith("Added 1 game")
    assert (line(app), app.services.preferences.choice(THEME)) == ("RRl*", "Light")
