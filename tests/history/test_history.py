import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzle import Direction, Level, Replay
from puzzle.engine.routes.walk import shortest_walk
from puzzle.engine.solutions.lurd import DIRECTIONS, format_lurd, format_saved_game
from puzzle.history import packed_moves
from puzzle.history.branches import Branches
from puzzle.history.history import History
from tests.boards import TIGHT_CORNER, TWO_BOXES, position

ROOM = Level.from_text("9#|#7-#|#-$--$--#|#3-@3-#|#-.--.--#|#7-#|9#")


def history_after(letters, level=TWO_BOXES):
    return play(History(level), letters)


def play(history, letters):
    for letter in letters:
        history.seek(history.game.moves - 1) if letter == "<" else history.step(DIRECTIONS[letter])
    return history


def shelved(history):
    start = history.game.level.player
    return [
        format_lurd(start, packed_moves.decode(start, history.branches.line(each)))
        for each in history.branches.by_id
    ]


def test_a_discarded_line_is_shelved_only_if_it_held_a_push():
    history = history_after("RRl<u")
    assert (format_saved_game(history.game), shelved(history)) == ("RRu*", [])
    assert shelved(play(history, "<<u")) == ["RRu"]


def test_a_branch_stores_only_its_own_moves():
    history = history_after("udRR<<dR<u")
    first, second = history.branches.by_id.values()
    assert shelved(history) == ["udRR", "uddR"]
    assert (second.parent, second.fork, len(second.codes)) == (first.id, 2, 2)


def test_switching_to_and_fro_keeps_both_lines_once():
    history = history_after("RR<<dR")
    for branch_id in (1, 2, 1):
        history.switch_to(branch_id)
    assert (format_saved_game(history.game), shelved(history)) == ("RR*", ["RR", "dR"])


def test_named_lines_stay_for_good_and_the_latest_hundred_others():
    history = history_after("ud<")
    history.name_line("mine")
    for pairs in range(110):
        history.seek(2 * pairs)
        play(history, "udR")
    assert shelved(history) == ["ud", *("ud" * pairs + "R" for pairs in range(10, 110))]
    history.switch_to(1)
    assert format_saved_game(history.game) == "u*d"


def test_scopes_and_pushes_are_places_to_stop():
    history = history_after("R")
    history.gesture(shortest_walk(history.game, (5, 1))[0])
    play(history, "d")
    history.seek(history.scope_start())
    assert (history.game.moves, history.scope_start(), history.before_last_push()) == (5, 1, 0)
    history.seek(1)
    assert (history.scope_end(), history.after_next_push()) == (5, 6)


def test_checkpoints_are_shared_and_freed():
    history = History(TWO_BOXES)
    empty = history._checkpoints.footprint()
    play(history, "ud" * 5_000)
    assert (len(history._checkpoints._kept), len(history._checkpoints._copies)) == (10, 1)
    assert 9 * 10_000 < history.footprint() < 10 * 10_000
    history.seek(0)
    play(history, "d")
    assert history._checkpoints.footprint() < empty + 200


def test_a_long_seek_redoes_only_from_the_nearest_checkpoint(monkeypatch):
    history = history_after("ud" * 5_000)
    monkeypatch.setattr(history.game, "undo", None)
    history.seek(1_030)
    assert (history.game.moves, len(history.game.redo_stack)) == (1_030, 8_970)


steps = st.tuples(st.just("step"), st.lists(st.sampled_from(Direction), min_size=1, max_size=8))
actions = st.one_of(
    steps,
    steps,
    st.tuples(st.just("walk"), st.tuples(st.integers(1, 7), st.integers(1, 5))),
    st.tuples(st.sampled_from(["seek", "switch", "name", "undo"]), st.integers(0, 60)),
)


@given(st.sampled_from([TWO_BOXES, TIGHT_CORNER, ROOM]), st.lists(actions, min_size=10, max_size=40))
def test_after_any_mix_the_board_equals_a_fresh_replay_of_the_undo_stack(level, script):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("puzzle.history.checkpoints.INTERVAL", 3)
        history, ever_pushed = History(level), set()
        game = history.game
        for action, value in script:
            if action == "step":
                for direction in value:
                    history.step(direction)
            elif action == "walk":
                history.gesture(shortest_walk(game, value)[0] or [])
            elif action == "switch" and history.branches.by_id:
                history.switch_to(list(history.branches.by_id)[value % len(history.branches.by_id)])
            elif action == "name":
                history.name_line(str(value))
            else:
                history.seek(history.scope_start() if action == "undo" else value)
            fresh = Replay(level, game.solution()).game
            fresh.seek(game.moves)
            assert (position(game), game.blocked_cells()) == (position(fresh), fresh.blocked_cells())
            assert list(packed_moves.decode(level.player, history.packed_moves)) == [
                *game.undo_stack,
                *reversed(game.redo_stack),
            ]
            ever_pushed.add(format_saved_game(game).replace("*", "").rstrip("lurd"))
        lines = [*shelved(history), format_saved_game(game).replace("*", "")]
        assert all(any(kept.startswith(tried) for kept in lines) for tried in ever_pushed)


def test_dropping_old_branches_never_changes_the_others(monkeypatch):
    monkeypatch.setattr("puzzle.history.branches.MOST_UNNAMED", 5)
    branches, chance, expected = Branches(), random.Random(3), {}
    for _ in range(400):
        line = bytes(chance.choices([0, 4], k=chance.randrange(1, 9)))
        branch_id = branches.add(line, is_assisted=False)
        expected[branch_id] = branches.line(branch_id)
        assert expected[branch_id].startswith(line)
        assert {each: branches.line(each) for each in branches.by_id}.items() <= expected.items()
        assert len(branches.by_id) <= 5
