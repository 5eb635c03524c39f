import pytest

from puzzle.app import preferences
from puzzle.app.play.actions import PlayActions
from puzzle.app.play.solver import solver_jobs
from puzzle.player.solution_store import SolutionStore
from puzzle.solver.advice import WinnableRange
from puzzle.solver.budget import SearchBudget
from puzzle.solver.diagnosis import Cause
from puzzle.solver.solve import Solver
from tests.app.harness import app_on, click, finish_work, line, notice, tap, walk
from tests.boards import TWO_BOXES, TWO_BOXES_SOLVED


def ask(app, key):
    tap(app, key)
    if (shown := app.services.notices.shown) and shown.text.endswith("again to go on."):
        tap(app, key)
    finish_work(app)
    return app.services.notices.shown and app.services.notices.shown.text


def test_a_warning_marks_the_box_and_undo_to_safety_leaves_the_rest_to_redo():
    app = app_on(TWO_BOXES)
    walk(app, "RRRld")
    finish_work(app)
    assert app.screen.solver_help.deadlock == (Cause.DEAD_SQUARE, [(5, 2)])
    assert not app.screen.open_level.history.is_assisted
    assert "Move 3" in ask(app, "X")
    assert (line(app), app.screen.solver_help.fatal_move, app.screen.solver_help.deadlock) == (
        "RR*Rld",
        3,
        None,
    )
    assert "can still be won" in ask(app, "X")
    walk(app, "u")
    assert app.screen.solver_help.fatal_move is None

    app.services.preferences.change(preferences.WARNINGS)
    walk(app, "dR")
    finish_work(app)
    assert app.screen.solver_help.deadlock is None


def test_following_hints_from_move_0_wins_and_is_assisted():
    app = app_on(TWO_BOXES)
    game = app.screen.open_level.game
    while not game.solved:
        ask(app, "H")
        x, y, dx, dy = app.screen.solver_help.hint
        click(app, (x - dx, y - dy))
        app.tick(0)
        walk(app, {(1, 0): "r", (-1, 0): "l", (0, 1): "d", (0, -1): "u"}[dx, dy])
    assert (game.pushes, app.screen.open_level.win.is_assisted, app.screen.can(PlayActions.SUBMIT)) == (
        4,
        True,
        False,
    )


def test_a_restart_after_a_hint_drops_it_and_starts_a_clean_line():
    app = app_on(TWO_BOXES)
    walk(app, "u")
    ask(app, "H")
    ask(app, "R")
    assert (app.screen.solver_help.hint, app.screen.open_level.history.is_assisted) == (None, True)
    walk(app, "udRRlldRR")
    assert not app.screen.open_level.win.is_assisted


def test_show_solution_fills_the_redo_stack_and_an_outdated_answer_is_dropped():
    app = app_on(TWO_BOXES)
    tap(app, "Shift+H", "Shift+H")
    walk(app, "R")
    finish_work(app)
    assert (line(app), app.screen.open_level.history.is_assisted) == ("R*", False)
    tap(app, "Shift+H", "Shift+H", "Esc")
    finish_work(app)
    assert line(app) == "R*"
    ask(app, "Shift+H")
    assert (line(app), app.screen.open_level.history.is_assisted) == ("R*RlldRR", True)


def test_shortening_keeps_the_players_line_once_and_as_their_own():
    app = app_on(TWO_BOXES)
    walk(app, "udRRlldRR")
    ask(app, "I")
    branches = app.screen.open_level.history.branches.by_id.values()
    assert [(each.length, each.is_assisted) for each in branches] == [(9, False)]


def test_a_shortened_solution_is_assisted_and_never_hides_the_players_own():
    app = app_on(TWO_BOXES)
    walk(app, "udRRlldRR")
    assert ask(app, "I") == "Shortened from 9 moves, 4 pushes. No solution has fewer moves."
    assert SolutionStore().best(TWO_BOXES.id) == [(7, 4, TWO_BOXES_SOLVED, True)]
    assert [best.moves for best in app.screen.open_level.best] == [9]
    assert app.autosave.best_counts() == {TWO_BOXES.id: (9, 4, False)}
    tap(app, "M")
    assert (line(app), app.screen.open_level.submitted.moves) == ("RRlldRR*", 9)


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
    app = app_on(TWO_BOXES)
    walk(app, "RRRld")
    app.screen.solver_help._use_safety(safety)
    assert line(app) == position
    assert words in app.services.notices.shown.text


def test_a_step_over_spikes_is_warned_of_and_undo_to_safety_finds_it():
    app = app_on("10#|#.$@->---#|10#")
    assert "Hint" in ask(app, "H")
    walk(app, "rr")
    finish_work(app)
    assert (app.screen.solver_help.hint, app.screen.solver_help.deadlock) == ((2, 1, -1, 0), None)
    walk(app, "rr")
    finish_work(app)
    assert (app.screen.solver_help.hint, app.screen.solver_help.deadlock) == (
        None,
        (Cause.OUT_OF_REACH, [(2, 1)]),
    )
    assert "Move 3, marked on the timeline, is the step that" in ask(app, "X")
    assert (line(app), app.screen.solver_help.deadlock) == ("rr*rr", None)


def test_a_hint_stays_on_the_way_to_it_over_spikes():
    app = app_on("9#|#@->--$.#|9#")
    ask(app, "H")
    walk(app, "rrrr")
    finish_work(app)
    assert app.screen.solver_help.hint == (6, 1, 1, 0)


def test_a_search_that_runs_out_of_time_offers_more_until_the_next_push(monkeypatch):
    app = app_on(TWO_BOXES)
    app.services.preferences.change(preferences.WARNINGS)
    allowed = []

    def budget(seconds):
        allowed.append(seconds)
        return SearchBudget(-1 if seconds < 100 else 10)

    level = app.screen.open_level.level
    monkeypatch.setattr(solver_jobs, "_budget", budget)
    monkeypatch.setattr(solver_jobs, "_solver", lambda _, seconds: Solver(level, budget(seconds)))
    assert (
        ask(app, "H")
        == "The solver ran out of time after 10 seconds. Press H to keep going, for up to 1 minute."
    )
    assert (
        ask(app, "H")
        == "The solver ran out of time after 1 minute. Press H to keep going, for up to 6 minutes."
    )
    assert ask(app, "H").startswith("Hint")
    walk(app, "R")
    assert ask(app, "X").endswith("Press X to keep going, for up to 1 minute.")
    walk(app, "RlldRR")
    assert ask(app, "I").endswith("fewer moves. Press I to keep going, for up to 1 minute.")
    assert allowed == [10, 60, 360, 10, 10, 1.5, 4]  # the last two are the review's


def test_the_time_spent_looking_is_shown_and_counts_on_when_the_search_keeps_going(monkeypatch):
    app = app_on(TWO_BOXES)
    solver_help, out_of_time = app.screen.solver_help, Solver(app.screen.open_level.level, SearchBudget(-1))
    monkeypatch.setattr(solver_jobs, "_solver", lambda *_: out_of_time)
    for start, limit in ("0:00", "0:10"), ("0:10", "1:10"):
        with monkeypatch.context() as waiting:
            waiting.setattr(app.services.background, "tick", lambda: False)
            solver_help.ask_for_safety()
            assert solver_help.search_note == f"The solver is looking: {start} of {limit}. Esc stops it."
            assert [solver_help.tick(seconds) for seconds in (0.2, 0.2, 9.7)] == [False, False, True]
        finish_work(app)


def test_more_time_is_not_offered_for_want_of_memory(monkeypatch):
    monkeypatch.setattr(solver_jobs, "_MEGABYTES", 0)
    monkeypatch.setattr(solver_jobs, "_kept_solver", solver_jobs._kept_solver.__wrapped__)
    assert ask(app_on(TWO_BOXES), "H") == "The solver ran out of memory. There may still be a way on."


@pytest.mark.parametrize("key", ["H", "Shift+H"])
def test_one_stray_key_only_says_what_help_costs(key):
    app = app_on(TWO_BOXES)
    for letters in ("R", "RR"):  # a move withdraws the first press
        walk(app, letters)
        tap(app, key)
        assert "earns no medal or rank" in notice(app)
        assert not app.screen.open_level.history.is_assisted
    assert line(app) == "RRR*"


def test_undo_to_safety_takes_one_press_and_leaves_the_win_unassisted():
    app = app_on(TWO_BOXES)
    walk(app, "RRR")
    tap(app, "X")
    finish_work(app)
    assert (line(app), app.screen.open_level.history.branches.by_id) == ("RR*R", {})
    walk(app, "lldRR")
    assert not app.screen.open_level.win.is_assisted
    assert app.screen.can(PlayActions.SUBMIT)


@pytest.mark.parametrize(("key", "letters"), [("H", "ud"), ("Shift+H", "R")])
def test_the_clean_line_is_kept_where_help_began(key, letters):
    app = app_on(TWO_BOXES)
    walk(app, letters)
    ask(app, key)
    assert app.screen.open_level.history.is_assisted
    tap(app, "Tab")
    assert (line(app), app.screen.open_level.history.is_assisted) == (f"{letters}*", False)


def test_a_hint_does_not_follow_the_player_to_the_clean_line():
    app = app_on(TWO_BOXES)
    walk(app, "R")
    ask(app, "H")
    tap(app, "Tab")
    assert app.screen.solver_help.hint is None


def test_a_restart_straight_after_a_hint_at_move_0_starts_a_clean_line():
    app = app_on(TWO_BOXES)
    ask(app, "H")
    tap(app, "R")
    assert app.screen.solver_help.hint is None
    walk(app, "RRlldRR")
    assert not app.screen.open_level.win.is_assisted


def test_help_says_its_cost_again_where_a_step_would_start_a_clean_line():
    app = app_on(TWO_BOXES)
    walk(app, "R")
    ask(app, "H")
    tap(app, "R", "H")
    assert notice(app).endswith("Press H again to go on.")
    walk(app, "RRlldRR")
    assert not app.screen.open_level.win.is_assisted
