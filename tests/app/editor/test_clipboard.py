import pytest

from puzzle.editor.delta import check_document
from puzzle.editor.document import PackDraft
from puzzle.formats.reading import parse_pack
from tests.app.harness import app_on, board, drag, paste, tap, titles
from tests.boards import CORRIDOR, CORRIDOR_SOLVED, TWO_BOXES

ROOMS = f"""Collection: Rooms
Author: Ann

{CORRIDOR}
Title: Hall
Tip: Push right
Comment:
Two lines,
; #####
Comment-End:

Shortest
RR

{TWO_BOXES}
Title: Cellar
Author: Bob
"""


def said(app):
    return app.services.notices.shown.text


def contents(app):
    document = app.screen.history.document
    return [
        (each.title, each.author or document.author, each.tip, each.notes, each.rows, each.attachments)
        for each in document.levels
    ]


def test_floor_that_only_walls_enclose_is_copied_as_floor(editing):
    editing.services.clipboard.text = "####\n#@ #\n####"
    tap(editing, "N", "Ctrl+V")
    drag(editing, (2, 1))
    drag(editing, (2, 1), is_right=True)
    tap(editing, "T")
    assert editing.services.notices.shown.text.endswith(": the level is not playable: there is no box")
    tap(editing, "6")
    drag(editing, (1, 1), (2, 1))
    drag(editing, (1, 1))
    tap(editing, "Ctrl+C")
    assert (editing.services.clipboard.text, editing.screen.history.edits[-1].label) == ("@-", "Erase")


def test_several_levels_arrive_whole_in_a_new_pack_as_one_edit():
    app = app_on(ROOMS)
    tap(app, "E", "Ctrl+Shift+A", "Ctrl+C")
    copied = contents(app)
    assert [each[:3] for each in copied] == [("Hall", "Ann", "Push right"), ("Cellar", "Bob", "")]
    assert (copied[0][3], copied[0][5][0].title) == ("Two lines,\n#####", "Shortest")
    app.edit(PackDraft(), None)
    tap(app, "Ctrl+V")
    assert (contents(app), said(app)) == (copied, "Pasted 2 levels.")
    tap(app, "Ctrl+Z")
    assert app.screen.history.document == PackDraft()


def test_what_is_copied_is_an_ordinary_pack(editing):
    tap(editing, "PgDn", "Ctrl+C")
    (entry,) = parse_pack(editing.services.clipboard.text.encode()).entries
    assert (entry.level, said(editing)) == (TWO_BOXES, "Copied 1 level.")


def test_an_untitled_level_comes_back_as_a_level_with_a_key_of_its_own(editing):
    tap(editing, "Ctrl+C", "Ctrl+V", "Ctrl+V")
    document = editing.screen.history.document
    assert (len(document.indexes), editing.screen.index, editing.screen.mouse.floating_rows) == (4, 2, None)
    assert document.levels[2] == document.levels[0]


def test_an_author_whom_the_pack_already_has_is_inherited():
    app = app_on(ROOMS)
    tap(app, "E")
    paste(app, ROOMS)
    assert [each.author for each in app.screen.history.document.levels] == [None, None, "Bob", "Bob"]


def test_levels_are_cut_and_pasted_after_the_open_one_or_in_place_of_a_new_one(five_levels):
    tap(five_levels, "Ctrl+Shift+Down", "Ctrl+X")
    assert (titles(five_levels), said(five_levels)) == ("[C] D E", "Cut 2 levels.")
    tap(five_levels, "PgDn", "Ctrl+V")
    assert titles(five_levels) == "C D [A] B E"
    tap(five_levels, "N", "Ctrl+V")
    assert titles(five_levels) == "C D A [A] B B E"
    five_levels.screen.go_to(None)
    tap(five_levels, "Ctrl+V")
    assert titles(five_levels) == "[A] B C D A A B B E"


@pytest.mark.parametrize(
    ("text", "added"),
    [
        (f"{CORRIDOR}\n\n{TWO_BOXES}".replace("\n", "\r\n"), 2),
        (f"Try this!\n\n[code]{CORRIDOR}[/code]\n\nSolution: RR", 1),
        (f"{CORRIDOR}\nTitle: a\x1b[31m", 1),
    ],
)
def test_levels_are_taken_from_other_programs_and_from_forums(editing, text, added):
    paste(editing, text)
    check_document(document := editing.screen.history.document)
    assert (len(document.levels), board(editing)) == (2 + added, "#######|#@$-.-#|#######")


@pytest.mark.parametrize("text", [str(CORRIDOR), f"[code]{CORRIDOR}[/code]", "7#|#@$-.-#|7#"])
def test_one_bare_board_floats_until_it_is_put_down(editing, text):
    paste(editing, text)
    assert editing.screen.mouse.floating_rows == ("#######", "#@$-.-#", "#######")
    assert editing.screen.history.edits == []


@pytest.mark.parametrize("text", ["RR", "Solution: 2R\n", CORRIDOR_SOLVED, "rrl"])
def test_moves_attach_as_a_solution_once(editing, text):
    paste(editing, text)
    assert said(editing).startswith("Attached a solution of 2 moves, 2 pushes.")
    paste(editing, text)
    assert said(editing) == "This solution is attached already."
    assert [each.text for each in editing.screen.draft.attachments] == ["RR"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "no text on the clipboard"),
        ("Hello", "neither a board nor moves"),
        ("see #12", "no board on the clipboard"),
        ("L", "would walk into a wall"),
        ("R", "The moves are not attached"),
        ("#" * 600, "larger than any board"),
        (f"{'#' * 256}\n#@$.#\n#####\nTitle: Wide", "level 1 is more than 255 cells"),
    ],
)
def test_what_cannot_be_pasted_is_explained_and_changes_nothing(editing, text, cause):
    paste(editing, text)
    assert cause in said(editing)
    assert (editing.screen.history.edits, editing.screen.mouse.floating_rows) == ([], None)
