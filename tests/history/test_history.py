import pytest
from hypothesis import strategies as st

from puzzle import Direction, Level, Replay
from puzzle.engine.routes.walk import shortest_walk
from puzzle.engine.solutions.lurd import format_saved_game
from puzzle.history import packed_moves
from puzzle.history.history import History
from tests.boards import TIGHT_CORNER, TWO_BOXES, position
from tests.history.harness import history_after, play, shelved
from tests.sampling import for_any

ROOM = Level.from_text("9#|#7-#|#-$--$--#|#3-@3-#|#-.--.--#|#7-#|9#")


def test_a_discarded_line_is_shelved_only_if_it_held_a_push():
    history = history_after("RRl<u")
    assert (format_saved_game(history.game), shelved(history)) == ("RRu*", [])
    assert shelved(play(history, "<<u")) == ["RRu"]


def test_switching_to_and_fro_keeps_both_lines_once():
    history = history_after("RR<<dR")
    for branch_id in (1, 2, 1):
        history.switch_to(branch_id)
    assert (format_saved_game(history.game), shelved(history)) == ("RR*", ["RR", "dR"])


def test_scopes_and_pushes_are_places_to_stop():
    history = history_after("R")
    history.gesture(shortest_walk(history.game, (5, 1))[0])
    play(history, "d")
    stops = []
    for go in ["undo", "undo", "redo", "undo_push", "redo_push", "redo_push"]:
        getattr(history, go)()
        stops.append(history.game.moves)
    assert stops == [5, 1, 5, 0, 1, 6]


steps = st.tuples(st.just("step"), st.lists(st.sampled_from(Direction), min_size=1, max_size=8))
actions = st.one_of(
    steps,
    steps,
    st.tuples(st.just("walk"), st.tuples(st.integers(1, 7), st.integers(1, 5))),
    st.tuples(
        st.sampled_from(["seek", "switch", "name", "undo", "restart", "cross", "recross"]), st.integers(0, 60)
    ),
)


@for_any(st.sampled_from([TWO_BOXES, TIGHT_CORNER, ROOM]), st.lists(actions, min_size=10, max_size=40))
def test_after_any_mix_the_board_equals_a_fresh_replay_of_the_undo_stack(level, script):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("puzzle.history.checkpoints.INTERVAL", 3)
        history, ever_pushed = History(level), set()
        game, restarted_from = history.game, []
        for action, value in script:
            if action == "step":
                for direction in value:
                    history.step(direction)
            elif action == "walk":
                history.gesture(shortest_walk(game, value)[0] or [])
            elif action == "switch" and history.branches.by_id:
                history.switch_to(list(history.branches.by_id)[value % len(history.branches.by_id)])
            elif action == "restart":
                restarted_from.append(game.solution())
                history.restart()
            elif action == "cross" and history.branches.restarts:
                history.seek(0)
                history.undo()
                assert game.solution() in restarted_from
            elif action == "recross" and history.can_redo_restart:
                restarted_from.append(game.solution())
                history.redo()
            elif action == "name":
                history.name_line(str(value))
            else:
                history.undo(is_held=True) if action == "undo" else history.seek(value)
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
