"""Two editors with no window, and a real server."""

import pytest

from puzzle import read_pack
from puzzle.editor.document import PackDraft
from tests.app.editor.together import document, go_offline, settle, until
from tests.app.harness import (
    answer,
    app_on,
    board,
    drag,
    fill_in,
    notice,
    paste,
    point_of,
    resumed,
    tap,
    walk,
)
from tests.boards import CORRIDOR
from tests.processes import free_port


def test_authors_see_each_others_strokes_names_levels_and_pointers(ann, bo):
    drag(ann, (5, 1))
    tap(bo, "PgDn")
    tap(bo, "M")
    bo.screen.mouse_move(point_of(bo, (-2, 1)))
    settle(ann, bo)
    second = ann.screen.history.document.levels[1].key
    until(
        lambda: [(each.name, each.cell) for each in ann.screen.authors_at(second)] == [("Bo", (-2, 1))],
        ann,
        bo,
    )
    tap(ann, "H")
    assert [text for text, _ in ann.dialog.choices[1:]] == [
        "1. You: Paint wall (level 1)",
        "Bo: Mirror (level 2)",
    ]
    answer(ann, "Bo")
    assert (ann.screen.index, ann.screen.history.position) == (1, 1)


def test_an_author_stays_on_their_level_and_in_their_field_while_levels_move(ann, bo):
    tap(bo, "PgDn", "F2")
    bo.typed_into("Mine")
    tap(ann, "N", "Shift+PgUp")
    settle(ann, bo)
    tap(bo, "Enter")
    settle(ann, bo)
    assert (bo.screen.index, ann.screen.history.document.levels[2].title) == (2, "Mine")


@pytest.mark.parametrize("by_the_remover", [True, False])
def test_what_was_being_typed_in_a_removed_level_comes_back_with_it(ann, bo, by_the_remover):
    tap(bo, "F2")
    bo.typed_into("Kept")
    tap(ann, "Ctrl+Delete")
    settle(ann, bo)
    tap(bo, "M", "O")  # the rest of a word, and no shortcuts
    assert ("has been removed" in bo.dialog.text, bo.screen.draft.title, bo.screen.draft.turn) == (
        True,
        "",
        0,
    )
    if by_the_remover:
        tap(ann, "Ctrl+Z")
    else:
        answer(bo, "Bring it back")
    settle(ann, bo)
    assert ann.screen.history.document.levels[0].title == "Kept"


def test_a_test_plays_win_goes_to_its_level_wherever_that_has_moved(ann, bo):
    tap(bo, "T")
    tap(ann, "Shift+PgDn")
    settle(ann, bo)
    walk(bo, "RR")
    settle(ann, bo)
    assert [each.text for each in ann.screen.draft.attachments] == ["RR"]


def test_undo_says_when_it_leaves_anothers_work(ann, bo):
    drag(ann, (0, 3), (1, 3))
    settle(ann, bo)
    tap(bo, "3")
    drag(bo, (1, 3))
    settle(ann, bo)
    tap(ann, "Ctrl+Z")
    assert "someone else" in ann.services.notices.shown.text
    settle(ann, bo)
    assert board(bo).endswith("| .     ")


def test_the_sharer_saves_their_file_and_another_a_copy(ann, bo, tmp_path):
    tap(bo, "O", "Ctrl+S")
    bo.dialog.type(str(tmp_path / "copy.sok"))
    tap(bo, "Enter")
    settle(ann, bo)
    assert not document(ann).is_saved
    tap(ann, "Ctrl+S")
    for path in document(ann).file.path, tmp_path / "copy.sok":
        assert read_pack(path).entries[0].level.width == 3


def test_the_sharer_gets_their_file_back_on_joining_again(ann, bo, join):
    path = document(ann).file.path
    tap(ann, "Ctrl+W")
    tap(bo, "O")
    settle(bo, again := join("Ann"))
    tap(again, "Ctrl+S")
    assert (read_pack(path).entries[0].level.width, document(bo).file) == (3, None)


def test_what_changed_on_disk_while_the_sharer_was_away_is_merged_with_nothing_doubled(ann, bo, join):
    path = document(ann).file.path
    tap(ann, "Ctrl+W")
    tap(bo, "O")
    path.write_text(f"{path.read_text().rstrip()}\nTitle: Pulled\n")
    settle(bo, again := join("Ann"))
    again.tick(1)
    settle(bo, again)
    levels = document(bo).history.document.levels
    assert [(level.width, level.title) for level in levels] == [(3, ""), (7, "Pulled")]


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["stays open", "crashes", "is closed"])
def test_an_author_who_is_cut_off_goes_on_and_is_merged_on_return(server, ann, bo, join, ending):
    go_offline(server, ann, bo)
    drag(ann, (0, 3))
    drag(bo, (2, 3))
    bo.tick(1)
    assert document(bo).session.status == "Offline, 1 edit to send"
    if ending == "crashes":
        document(bo)._recovery_file.release()
        document(bo).session._connection.close()
    elif ending == "is closed":
        tap(bo, "Ctrl+W")
        answer(bo, "Keep my work")
    server.start()
    settle(ann, bo if ending == "stays open" else join("Bo"))
    assert board(ann).endswith("|# #    ")


def test_quitting_waits_for_the_last_edit_and_then_asks_nothing(ann, bo):
    tap(bo, "O", "Ctrl+Q")
    until(lambda: bo.has_quit, bo)
    until(lambda: ann.screen.draft.width == 3, ann)


def test_only_the_sharer_can_end_it_and_everyone_keeps_a_copy(ann, bo, join):
    tap(bo, "O", "Ctrl+L")
    assert not any(text.startswith("End") for text, _ in bo.dialog.choices)
    settle(ann, bo)
    tap(ann, "Ctrl+L")
    answer(ann, "End the sharing")
    answer(ann, "End it")
    until(lambda: not (document(ann).session or document(bo).session), ann, bo)
    assert ("own copy" in notice(bo), bo.screen.draft.width, document(bo).is_kept) == (True, 3, False)
    tap(bo, "Esc", "Ctrl+Z")
    assert bo.screen.draft.width == 7


def test_a_pasted_link_offers_to_join(ann):
    (app := resumed()).edit(PackDraft(), None)
    paste(app, f" {ann.link}\n")
    tap(app, "Ctrl+A")
    app.dialog.type("Cy")
    tap(app, "Enter")
    assert "joined as Cy" in notice(app)
    settle(ann, app)
    app.close()


def test_a_pack_that_could_not_be_shared_is_edited_alone_as_before(editing):
    tap(editing, "Ctrl+L")
    answer(editing, "Share this")
    fill_in(editing, f"127.0.0.1:{free_port()}", "Ann")
    tap(editing, "O")
    assert notice(editing).startswith("Not shared")
    tap(editing, "M", "Ctrl+Z", "Ctrl+Z")
    assert (document(editing).is_saved, document(editing).history.ledger.waiting) == (True, [])


def test_the_commands_read_a_shared_pack_as_it_stands(ann, puzzle, tmp_path):
    tap(ann, "T", "Right", "Right", "Esc", "F2")
    ann.typed_into("Hall")
    tap(ann, "Enter")
    settle(ann)
    assert [each["title"] for each in puzzle("levels", ann.link, "--json").json] == ["Hall", "2"]
    assert [
        puzzle(*each, ann.link).status for each in (["check"], ["verify"], ["verify", "--allow-missing"])
    ] == [0, 1, 0]
    assert puzzle("convert", ann.link, "out.sok").status == 0
    assert read_pack(tmp_path / "out.sok").entries[0].solutions == ["RR"]
    lost = puzzle("levels", ann.link.partition("#")[0])
    assert (lost.status, "lost its secret" in lost.err, puzzle("levels", f"{ann.link}x").status) == (
        2,
        True,
        2,
    )


def test_a_stroke_under_way_is_kept_when_another_author_mirrors_the_board(ann, bo):
    bo.screen.mouse_down(point_of(bo, (5, 1)))
    tap(ann, "M")
    settle(ann, bo)
    settle(bo, ann)
    assert board(ann) == "#######|##.-$@#|#######"


def test_a_link_pasted_into_the_game_offers_to_join(ann):
    assert notice(ann).endswith("It works only on this computer.")
    app = resumed()
    paste(app, ann.link)
    fill_in(app, "Bo")
    until(lambda: document(app).session, app)
    assert board(app) == board(ann)
    app.close()


def test_opening_a_shared_file_offers_to_join_again_until_that_is_forgotten(server):
    def reopened():
        app = app_on(CORRIDOR)
        tap(app, "E")
        return app

    first = reopened()
    link = first.screen.sharing.share_now(server.url, "Ann")
    settle(first)
    first.close()
    second = reopened()
    answer(second, "Join again")
    until(lambda: document(second).session, second)
    assert (document(second).session.link, document(second).file.path.name) == (link, "sample.sok")
    tap(second, "Ctrl+S")
    second.close()
    third = reopened()
    answer(third, "Work alone this time")
    tap(third, "Ctrl+O")
    third.dialog.type(str(document(third).file.path))
    tap(third, "Enter")
    answer(third, "Work alone, and forget")
    assert reopened().dialog is None
