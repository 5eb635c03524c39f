import json
from contextlib import suppress
from dataclasses import dataclass, replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzle import Level, PuzzleError, read_pack, verify
from puzzle.editor import commands, delta, painting, rotation
from puzzle.editor.conversion import document_of, entry_of
from puzzle.editor.document import LevelDraft, OneLineText, PackDraft, properties_of, value_of
from puzzle.editor.pack_file import PackFile
from puzzle.editor.painting import Brush
from puzzle.editor.problems import inspect
from puzzle.editor.undo import EditHistory
from puzzle.formats.reading import parse_pack
from tests.boards import CORRIDOR, TWO_BOXES, TWO_BOXES_SOLVED
from tests.corpus import CORPUS

TITLE, AUTHOR, TIP, NOTES = properties_of(LevelDraft)


def history_of(text):
    return EditHistory(document_of(parse_pack(str(text).encode())))


def board(history, index=0):
    return "|".join(history.document.levels[index].rows)


def findings(history):
    return [finding.text for finding in inspect(history.document.levels[0]).attachments]


cells = st.tuples(st.integers(-2, 12), st.integers(-2, 9))
words = st.text("ab #$\xe9\n", max_size=8)
edits = st.one_of(
    st.tuples(st.just(commands.paint), st.sampled_from(Brush), st.lists(cells, min_size=1, max_size=6)),
    st.tuples(st.just(commands.place), st.just(("#@", " $")), cells),
    st.tuples(st.just(commands.clear), st.lists(cells, min_size=2, max_size=2).map(painting.bounds_of)),
    st.tuples(st.just(commands.resize), st.tuples(*[st.integers(-4, 2)] * 4)),
    st.tuples(st.just(commands.set_property), st.sampled_from(properties_of(LevelDraft)), words),
    st.tuples(st.just(commands.add_level), st.just(LevelDraft())),
    st.tuples(st.just(commands.move_level), st.integers(0, 3)),
    st.tuples(st.just(commands.attach), st.just(verify(CORRIDOR, "RR"))),
    st.tuples(st.just(commands.detach), st.just(0)),
    *(st.just((each,)) for each in (commands.crop, commands.wall_in, commands.rotate, commands.mirror)),
    st.just((commands.remove_level,)),
)
scopes = st.lists(st.lists(st.tuples(st.integers(0, 5), edits), min_size=1, max_size=3), max_size=6)


def edited(scopes):
    history = history_of(f"{CORRIDOR}\n\nRR\n\n{TWO_BOXES}")
    for scope in scopes:
        with suppress(PuzzleError), history.scope("several"):
            for index, (command, *arguments) in scope:
                history.execute(command(index % len(history.document.levels), *arguments))
    return history


@given(scopes)
def test_any_edits_undo_redo_and_travel_through_json(scopes):
    history, start = edited(scopes), edited([]).document
    end, copy = history.document, start
    for entry in json.loads(json.dumps(history.edits)):
        copy = delta.applied(copy, entry[1])
    assert copy == end
    history.seek(0)
    assert history.document == start
    history.seek(len(history.edits))
    assert history.document == end


@given(scopes)
def test_any_document_is_saved_whole_however_unfinished(tmp_path_factory, scopes):
    document, file = edited(scopes).document, PackFile(tmp_path_factory.getbasetemp() / "saved.sok")
    file.write(document)

    def essence(draft):
        seen = painting.with_enclosed_floor(draft)
        rows = entry_of(draft, 1).level or painting.rows_in(
            seen, painting.content_bounds(seen) or (0, 0, 1, 1)
        )
        return rows, draft.title, draft.author, draft.tip, draft.notes.split(), len(draft.attachments)

    assert list(map(essence, file.read().levels)) == list(map(essence, document.levels))


def test_a_column_added_and_painted_is_undone_in_two_steps():
    history = history_of(CORRIDOR)
    before = board(history)
    history.execute(commands.resize(0, (1, 0, 0, 0)))
    history.execute(commands.paint(0, Brush.WALL, [(-1, 0), (-1, 1), (-1, 2)]))
    assert board(history) == "########|##@$-.-#|########"
    history.seek(0)
    assert (board(history), [edit.label for edit in history.edits]) == (before, ["Resize", "Paint wall"])


def test_growing_the_canvas_is_part_of_the_stroke_and_its_entry_is_small():
    history = history_of(CORRIDOR)
    history.execute(commands.paint(0, Brush.GOAL, [(2, 1), (-2, 1)]))
    assert (board(history), len(history.edits)) == ("  #######|. #@*-.-#|  #######", 1)
    history.execute(commands.paint(0, Brush.PLAYER, [(5, 1)]))
    assert history.edits[1].forward == [
        [["levels", 0, "rows", 1], 3, 1, "-"],
        [["levels", 0, "rows", 1], 7, 1, "@"],
    ]


def test_what_is_invalid_or_changes_nothing_is_not_recorded():
    history = history_of(CORRIDOR)
    history.execute(commands.paint(0, Brush.WALL, [(0, 0)]))
    history.execute(commands.paint(0, Brush.ERASER, [(50, 50)]))
    for command in (commands.remove_level(0), commands.paint(0, Brush.WALL, [(300, 0)])):
        with pytest.raises(PuzzleError), history.scope("both"):  # noqa: PT012
            history.execute(commands.rotate(0))
            history.execute(command)
    assert (history.edits, history.document) == ([], history_of(CORRIDOR).document)


def test_saved_is_a_position_that_a_new_edit_can_cut_off():
    history = history_of(CORRIDOR)
    history.execute(commands.rotate(0))
    history.saved_position = 1
    history.seek(0)
    assert not history.is_saved
    history.seek(1)
    assert history.is_saved
    history.seek(0)
    history.execute(commands.mirror(0))
    assert not history.is_saved


def test_a_level_inherits_until_it_overrides():
    history = history_of(f"Author: Ann\n\n{CORRIDOR}")
    for text, expected in [("Bob", ("Bob", False)), ("", ("Ann", True))]:
        history.execute(commands.set_property(0, AUTHOR, text))
        assert value_of(history.document, 0, "author") == expected


def test_a_new_typed_field_is_a_property():
    @dataclass(frozen=True)
    class Rated(LevelDraft):
        difficulty: OneLineText = ""

    history = EditHistory(PackDraft(levels=(Rated(),)))
    history.execute(commands.set_property(0, properties_of(Rated)[-1], " very  hard "))
    assert history.document.levels[0].difficulty == "very hard"


def test_solutions_shift_and_turn_with_the_board_and_a_broken_one_names_its_move():
    history = history_of(f"{TWO_BOXES}\n\n{TWO_BOXES_SOLVED}")
    history.execute(commands.paint(0, Brush.WALL, [(-3, -2)]))
    for command in (commands.rotate, commands.mirror, commands.rotate):
        history.execute(command(0))
    draft = history.document.levels[0]
    history.execute(commands.place(0, rotation.rotated(draft.rows), (4, 4), painting.bounds(draft)))
    assert findings(history) == ["7 moves, 4 pushes"]
    history.seek(0)
    history.execute(commands.paint(0, Brush.WALL, [(1, 3)]))
    assert findings(history)[0].startswith("move 5 ")
    assert inspect(history.document.levels[0]).attachments[0].cells == ((1, 3),)


def test_every_problem_is_listed_with_its_cells():
    draft = LevelDraft(rows=("  #####", "  #@@$-", "  #####"), left=10, top=20)
    assert [finding.cells for finding in inspect(draft).findings] == [
        ((13, 21), (14, 21)),
        ((15, 21),),
        ((16, 21),),
    ]


def test_painted_floor_is_walled_in():
    history = EditHistory(PackDraft(levels=(LevelDraft(rows=("@$.",)),)))
    history.execute(commands.wall_in(0))
    assert Level(history.document.levels[0].rows) == Level.from_text("5#|#@$.#|5#")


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
