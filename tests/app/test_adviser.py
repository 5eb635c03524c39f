import pytest

from puzzle.app.play.actions import Action
from puzzle.library.solution_store import SolutionStore
from puzzle.solver.advice import Safety
from puzzle.solver.diagnosis import Cause
from tests.app.harness import line, session_on, tap, walk
from tests.boards import B_SOLVED, B
from tests.processes import eventually


def settle(session):
    session.tick(0)
    eventually(lambda: session.tick(0) is not None and not session.background.is_busy)


def ask(session, key):
    tap(session, key)
    settle(session)
    return session.notices.shown and session.notices.shown.text


def test_a_warning_marks_the_box_and_undo_to_safety_leaves_the_rest_to_redo():
    session = session_on(B)
    walk(session, "RRRld")
    settle(session)
    assert session.adviser.trouble == (Cause.DEAD_SQUARE, [(5, 2)])
    assert not session.stage.history.is_assisted
    assert "Move 3" in ask(session, "X")
    assert (line(session), session.adviser.fatal_move, session.adviser.trouble) == ("RR*Rld", 3, None)
    assert session.stage.history.is_assisted
    assert "can still be won" in ask(session, "X")
    walk(session, "u")
    assert session.adviser.fatal_move is None

    session.preferences.change("Deadlock warnings")
    walk(session, "dR")
    settle(session)
    assert session.adviser.trouble is None


def test_following_hints_from_move_0_wins_and_is_assisted():
    session = session_on(B)
    game = session.stage.game
    while not game.solved:
        ask(session, "H")
        x, y, dx, dy = session.adviser.hint
        with session.stage.changing():
            session.stage.hand.press((x - dx, y - dy))
        session.tick(0)
        walk(session, {(1, 0): "r", (-1, 0): "l", (0, 1): "d", (0, -1): "u"}[dx, dy])
    assert (game.pushes, session.stage.win.is_assisted, session.can(Action.SUBMIT)) == (4, True, False)


def test_a_restart_after_a_hint_drops_it_and_starts_a_clean_line():
    session = session_on(B)
    walk(session, "u")
    ask(session, "H")
    ask(session, "R")
    assert (session.adviser.hint, session.stage.history.is_assisted) == (None, True)
    walk(session, "udRRlldRR")
    assert not session.stage.win.is_assisted


def test_show_solution_fills_the_redo_stack_and_an_outdated_answer_is_dropped():
    session = session_on(B)
    tap(session, "Shift+H")
    walk(session, "R")
    settle(session)
    assert (line(session), session.stage.history.is_assisted) == ("R*", False)
    tap(session, "Shift+H", "Esc")
    settle(session)
    assert line(session) == "R*"
    ask(session, "Shift+H")
    assert (line(session), session.stage.history.is_assisted) == ("R*RlldRR", True)


def test_a_shortened_solution_is_assisted_and_never_hides_the_players_own():
    session = session_on(B)
    walk(session, "udRRlldRR")
    assert ask(session, "I") == "Shortened from 9 moves, 4 pushes. No solution has fewer moves."
    assert SolutionStore().best(B.id) == [(7, 4, B_SOLVED, True)]
    assert [best.moves for best in session.stage.best] == [9]
    assert session.keeper.best_counts() == {B.id: (9, 4, False)}
    tap(session, "M")
    assert (line(session), session.stage.win.is_assisted) == ("udRRlldRR*", False)


@pytest.mark.parametrize(
    ("safety", "position", "words"),
    [
        (Safety(0, 3), "*RRRld", "Back to move 0, from which it can be won. The level is lost by move 3"),
        (Safety(None, 3), "RR*Rld", "could not tell how much earlier. You are now just before"),
        (Safety(1, None), "R*RRld", "Back to move 1, from which it can be won. The solver could not tell"),
        (Safety(None, None), "RRRld*", "could not tell"),
        (Safety(None, 0), "RRRld*", "even from its start"),
    ],
)
def test_undo_to_safety_says_what_it_knows_when_that_is_less(safety, position, words):
    session = session_on(B)
    walk(session, "RRRld")
    session.adviser._use_safety(safety)
    assert line(session) == position
    assert words in session.notices.shown.text
