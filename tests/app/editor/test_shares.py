"""What authors keep of a shared pack, between visits and when edits meet."""

import shutil
import sqlite3
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from puzzle import read_pack
from puzzle.app.dialogs.recent_files import recent_files
from puzzle.editor import commands
from puzzle.editor.document import LevelDraft, PackDraft, properties_of
from puzzle.editor.pack_file import PackFile
from puzzle.engine.errors import UserError
from puzzle.protocol.links import SharedLink, read_shared_link
from puzzle.together.client.api import fetch
from tests.app.editor.together import document, go_offline, settle, until
from tests.app.harness import answer, board, drag, notice, resumed, tap

TITLE, _, TIP, NOTES = properties_of(LevelDraft)
RELEASED = Path(__file__).parents[2] / "released" / "0.2.0" / "sharing"


@pytest.fixture
def opened():
    with ExitStack() as stack:

        def opened(path=None):
            stack.callback((app := resumed()).close)
            file = path and PackFile(path)
            app.edit(file.read() if file else PackDraft(), file)
            return app

        yield opened


def write(app, index, which, text):
    app.screen.execute(commands.set_property(index, which, text))


def levels(app):
    return document(app).history.document.levels


def close(app):
    tap(app, "Ctrl+W")
    if app.dialog:
        answer(app, "Leave the file")


def look_at_the_file(app, *others):
    settle(app, *others)
    app.tick(1)
    settle(app, *others)


def bring_back(app, cause):
    tap(app, "H")
    answer(app, cause)
    answer(app, "Bring it back")


def test_a_title_changed_in_a_large_file_between_visits_doubles_nothing(server, opened, tmp_path):
    path = Path(shutil.copy(RELEASED / "t.sok", tmp_path))
    link = (first := opened(path)).screen.sharing.share_now(server.url, "Ann")
    title = levels(first)[3].title
    close(first)
    path.write_text(path.read_text().replace(title, "Renamed"))
    (again := opened()).screen.sharing.join_now(link, "Ann")
    look_at_the_file(again)
    assert (len(levels(again)), levels(again)[3].title) == (12, "Renamed")


def test_every_author_keeps_a_copy_of_a_pack_that_has_no_file(server, opened):
    link = (ann := opened()).screen.sharing.share_now(server.url, "Ann")
    (bo := opened()).screen.sharing.join_now(link, "Bo")
    write(bo, 0, TITLE, "Ours")
    settle(ann, bo)
    close(ann)
    close(bo)
    copies = {recent_files(app.services.preferences)[0].path for app in (ann, bo)}
    assert [read_pack(each).entries[0].title for each in copies] == ["Ours", "Ours"]
    server.stop()
    with pytest.raises(UserError, match=r"Your copy is .*\.sok"):
        opened().screen.sharing.join_now(link, "Bo")


def test_a_copy_that_its_author_has_changed_is_not_replaced(ann, bo, join, home):
    close(bo)
    (copy,) = home.glob("shared/*.sok")
    copy.write_text(mine := copy.read_text() + "Title: Mine\n")
    close(join("Bo"))
    assert (copy.read_text(), len(list(copy.parent.glob("*.sok")))) == (mine, 2)


@pytest.mark.parametrize("is_away", [False, True])
def test_a_note_that_an_older_unsent_one_replaces_can_be_brought_back(ann, bo, join, is_away):
    write(ann, 0, NOTES, "Older")  # it waits, since Ann's editor does not tick
    write(bo, 0, NOTES, "Later")
    settle(bo)
    if is_away:
        close(bo)
    until(lambda: ann.screen.history.ledger.number == 2, ann)
    assert "replaces the notes that Bo wrote" in ann.services.notices.shown.text
    settle(ann, bo := join("Bo") if is_away else bo)
    assert (levels(bo)[0].notes, "Ann replaced the notes that you wrote" in notice(bo)) == ("Older", True)
    bring_back(bo, "Ann replaced")
    settle(ann, bo)
    assert levels(ann)[0].notes == "Later"


def test_adding_to_anothers_note_disturbs_nobody(ann, bo):
    write(bo, 0, NOTES, "One")
    settle(ann, bo)
    write(ann, 0, NOTES, "One\nTwo")
    settle(ann, bo)
    assert bo.screen.history.ledger.authorship.displaced == []


def test_an_author_can_bring_back_their_level_that_another_removed(ann, bo):
    write(bo, 1, TITLE, "Mine")
    settle(ann, bo)
    ann.screen.execute(commands.remove_level(1))
    settle(ann, bo)
    bring_back(bo, "Ann removed")
    settle(ann, bo)
    assert [each.title for each in levels(ann)] == ["", "Mine"]


@pytest.mark.parametrize(("reply", "notes"), [("Leave the shared", "Bo's"), ("Take the file's", "")])
def test_a_file_that_has_gone_back_overwrites_others_work_only_if_asked(ann, bo, join, reply, notes):
    path = document(ann).file.path
    old = path.read_bytes()
    write(bo, 0, NOTES, "Bo's")
    settle(ann, bo)
    tap(ann, "Ctrl+S")
    close(ann)
    path.write_bytes(old)
    look_at_the_file(again := join("Ann"), bo)
    assert levels(bo)[0].notes == "Bo's"
    answer(again, reply)
    look_at_the_file(again, bo)
    assert (levels(bo)[0].notes, again.dialog) == (notes, None)


def test_sharing_a_file_again_gives_the_same_link_until_it_has_ended(ann, server, opened):
    path = document(ann).file.path
    close(ann)
    with pytest.raises(UserError, match=r"shared on .* already"):
        opened(path).screen.sharing.share_now("localhost:1", "Ann")
    tap(asked := opened(path), "Ctrl+L")
    answer(asked, "Share this")
    assert asked.dialog.choices[0][0] == "Join again"
    again = opened(path)
    assert str(again.screen.sharing.share_now(server.url, "Annie")) == ann.link
    tap(again, "Ctrl+L")
    answer(again, "End the sharing")
    answer(again, "End it")
    until(lambda: not document(again).session, again)
    assert str(opened(path).screen.sharing.share_now(server.url, "Ann")) != ann.link


def test_a_level_removed_before_sharing_is_sent_only_if_that_is_undone(editing, server):
    write(editing, 0, TITLE, "Private")
    tap(editing, "Ctrl+Delete")
    link = editing.screen.sharing.share_now(server.url, "Ann")
    assert "Private" not in repr(fetch(link))
    for key, titles in ("Ctrl+Z", ["Private", ""]), ("Ctrl+Y", [""]), ("Ctrl+Z", ["Private", ""]):
        tap(editing, key)
        settle(editing)
        assert [each.title for each in fetch(link).document.levels] == titles
    editing.close()


@pytest.mark.skipif(sys.platform == "win32", reason="the folder's owner is what keeps it private there")
def test_only_its_owner_can_read_a_file_that_holds_the_link(ann, home):
    tap(ann, "O")
    ann.tick(1)
    secret = read_shared_link(ann.link).secret.encode()
    holders = [each for each in home.rglob("*") if each.is_file() and secret in each.read_bytes()]
    assert "drafts" in {each.parent.name for each in holders}
    assert {each.stat().st_mode & 0o777 for each in holders} == {0o600}


def copy_database(source, target):
    with closing(sqlite3.connect(source)) as one, closing(sqlite3.connect(target)) as other:
        one.backup(other)


@pytest.mark.slow
@pytest.mark.parametrize("is_away", [False, True])
def test_authors_bring_back_what_a_restored_backup_lacks(server, ann, join, tmp_path, is_away):
    copy_database(server.database, backup := tmp_path / "backup")
    write(ann, 0, TITLE, "Early")
    tap(ann, "N")
    settle(ann, stale := join("Di"))
    close(stale)
    write(ann, 0, TITLE, "Lost")
    write(ann, 0, TIP, "Lost tip")
    settle(ann, bo := join("Bo"))  # who has heard of no edit, and has only the pack
    go_offline(server, ann, bo)
    if is_away:
        close(bo)
    ann.screen.go_to(0)
    drag(ann, (0, 3))
    copy_database(backup, server.database)
    server.start()
    cy = join("Cy")
    for tip in "abcde":
        write(cy, 0, TIP, tip)
    settle(cy)
    settle(cy, stale := join("Di"))
    settle(cy, stale, bo := join("Bo") if is_away else bo)
    assert [(each.title, each.tip) for each in levels(cy)] == [("Lost", "e"), ("", ""), ("", "")]
    settle(ann, bo, cy, stale)
    assert (len(levels(ann)), board(cy).endswith("|#      ")) == (3, True)
    bring_back(ann, "Someone replaced the tip")
    tap(ann, "Ctrl+Z", "Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    settle(ann, cy)
    assert (levels(cy)[0].title, levels(cy)[0].tip) == ("Early", "e")


def test_a_share_and_unsent_work_from_the_last_release_open_whole(
    server, home, opened, tmp_path, monkeypatch
):
    """Ann shared t.sok. Bo sent a title for level 2, and kept a note for level 3 unsent."""
    monkeypatch.chdir(tmp_path)
    server.stop()
    server.database = shutil.copy(RELEASED / "server.sqlite3", "released.sqlite3")
    with closing(sqlite3.connect(server.database)) as database, database:
        database.execute("UPDATE shared_packs SET used_at = strftime('%s')")
    server.start()
    (home / "drafts").mkdir(parents=True)
    shutil.copy(RELEASED / "player.sqlite3", home)
    text = (RELEASED / "t.sok").read_text()
    Path("t.sok").write_text(text.replace(read_pack(RELEASED / "t.sok").entries[5].title, "Renamed"))
    ann = opened()
    secret = read_shared_link(ann.services.preferences.string_map("Sharing")["link"]).secret
    ann.screen.sharing.join_now(SharedLink(server.url, secret), "Ann")
    look_at_the_file(ann)
    assert (len(levels(ann)), levels(ann)[1].title, levels(ann)[5].title) == (12, "Sent", "Renamed")
    assert document(ann).share.sharers_secret

    recovery = shutil.copy(RELEASED / "recovery.sqlite3", home / "drafts")
    with closing(sqlite3.connect(recovery)) as database, database:
        address = "json_set(CAST(json AS TEXT), '$.membership.server', ?)"
        database.execute(f"UPDATE unsaved SET json = {address}", [server.url])
    answer(bo := opened(), "Recover it")
    settle(ann, bo)
    assert levels(ann)[2].notes == "Unsent"


@pytest.mark.parametrize("command", ["edit", "levels", "solve", "play"])
@pytest.mark.parametrize("start", ["http://localhost:1/edt#", "localhost:1/edit#", "htp://localhost:1/edit/"])
def test_a_command_does_not_echo_the_secret_of_a_mistyped_link(puzzle, command, start):
    result = puzzle(command, start + "0123456789abcdef" * 3)
    assert (result.status, "0123" in result.err) == (2, False)


def test_edits_that_were_saved_but_never_sent_are_offered_on_joining_again(ann, join):
    write(ann, 0, NOTES, "Unsent")
    tap(ann, "Ctrl+S", "Ctrl+L")
    answer(ann, "Leave")
    close(ann)
    bring_back(again := join("Ann"), "Edits of yours")
    settle(again)
    assert levels(again)[0].notes == "Unsent"


@pytest.mark.slow
def test_lost_edits_that_the_server_cannot_take_back_stay_in_a_copy(server, ann, bo, join, home, monkeypatch):
    copy_database(server.database, backup := home / "backup")
    close(ann)
    write(bo, 0, TITLE, "Lost")
    settle(bo)
    close(bo)
    server.stop()
    copy_database(backup, server.database)
    server.start()
    write(cy := join("Cy"), 1, TITLE, "Newer")
    settle(cy)
    monkeypatch.setattr("puzzle.together.limits.UNSEEN_BYTES_AFTER_A_LOSS", 0)
    refused = join("Bo")
    until(lambda: not document(refused).session, refused)
    assert "cannot take them back" in notice(refused)
    settle(cy, again := join("Bo"))
    close(again)
    copies = [[entry.title for entry in read_pack(each).entries] for each in home.glob("shared/*.sok")]
    assert sorted(copies) == [["1", "Newer"], ["Lost", "2"]]
