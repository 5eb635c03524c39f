import pytest

from puzzle.app.play.actions import Action
from puzzle.library.solution_store import SolutionStore
from puzzle.solver.advice import WinnableRange
from puzzle.solver.diagnosis import Cause
from tests.app.harness import line, session_on, tap, walk
from tests.boards import TWO_BOXES, TWO_BOXES_SOLVED
from tests.processes import eventually


def settle(session):
    session.tick(0)
    eventually(lambda: session.tick(0) is not None and not session.background.is_busy)


def ask(session, key):
    tap(session, key)
    settle(session)
    return session.notices.shown and session.notices.shown.text


def test_a_warning_marks_the_box_and_undo_to_safety_leaves_the_rest_to_redo():
    session = session_on(TWO_BOXES)
    walk(session, "RRRld")
    settle(session)
    assert session.solver_help.deadlock == (Cause.DEAD_SQUARE, [(5, 2)])
    assert not session.open_level.history.is_assisted
    assert "Move 3" in ask(session, "X")
    assert (line(session), session.solver_help.fatal_move, session.solver_help.deadlock) == (
        "RR*Rld",
        3,
        None,
    )
    assert session.open_level.history.is_assisted
    assert "can still be won" in ask(session, "X")
    walk(session, "u")
    assert session.solver_help.fatal_move is None

    session.preferences.change("Deadlock warnings")
    walk(session, "dR")
    settle(session)
    assert session.solver_help.deadlock is None


def test_following_hints_from_move_0_wins_and_is_assisted():
    session = session_on(TWO_BOXES)
    game = session.open_level.game
    while not game.solved:
        ask(session, "H")
        x, y, dx, dy = session.solver_help.hint
        with session.open_level.changing():
            session.open_level.mouse.press((x - dx, y - dy))
        session.tick(0)
        walk(session, {(1, 0): "r", (-1, 0): "l", (0, 1): "d", (0, -1): "u"}[dx, dy])
    assert (game.pushes, session.open_level.win.is_assisted, session.can(Action.SUBMIT)) == (4, True, False)


def test_a_restart_after_a_hint_drops_it_and_starts_a_clean_line():
    session = session_on(TWO_BOXES)
    walk(session, "u")
    ask(session, "H")
    ask(session, "R")
    assert (session.solver_help.hint, session.open_level.history.is_assisted) == (None, True)
    walk(session, "udRRlldRR")
    assert not session.open_level.win.is_assisted


def test_show_solution_fills_the_redo_stack_and_an_outdated_answer_is_dropped():
    session = session_on(TWO_BOXES)
    tap(session, "Shift+H")
    walk(session, "R")
    settle(session)
    assert (line(session), session.open_level.history.is_assisted) == ("R*", False)
    tap(session, "Shift+H", "Esc")
    settle(session)
    assert line(session) == "R*"
    ask(session, "Shift+H")
    assert (line(session), session.open_level.history.is_assisted) == ("R*RlldRR", True)


def test_a_shortened_solution_is_assisted_and_never_hides_the_players_own():
    session = session_on(TWO_BOXES)
    walk(session, "udRRlldRR")
    assert ask(session, "I") == "Shortened from 9 moves, 4 pushes. No solution has fewer moves."
    assert SolutionStore().best(TWO_BOXES.id) == [(7, 4, TWO_BOXES_SOLVED, True)]
    assert [best.moves for best in session.open_level.best] == [9]
    assert session.autosave.best_counts() == {TWO_BOXES.id: (9, 4, False)}
    tap(session, "M")
    assert (line(session), session.open_level.win.is_assisted) == ("udRRlldRR*", False)


@pytest.mark.parametrize(
    ("safety", "position", "words"),
    [
        (
            WinnableRange(0, 3),
            "*RRRld",
            "Back to move 0, from which it can be won. The level is lost by move 3",
        ),
        (WinnableRange(None, 3), "RR*Rld", "could not tell how much earlier. You are now just before"),
        (
            WinnableRange(1, None),
            "R*RRld",
            "Back to move 1, from which it can be won. The solver could not tell",
        ),
        (WinnableRange(None, None), "RRRld*", "could not tell"),
        (WinnableRange(None, 0), "RRRld*", "even from its start"),
    ],
)
def test_undo_to_safety_says_what_it_knows_when_that_is_less(safety, position, words):
    session = session_on(TWO_BOXES)
    walk(session, "RRRld")
    session.solver_help._use_safety(safety)
    assert line(session) == position
    assert words in session.notices.shown.text
