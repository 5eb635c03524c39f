import pytest

from puzzle.app import preferences
from puzzle.app.play.actions import PlayActions
from puzzle.app.play.level.open_level import Mode
from tests.app.harness import app_on, hold, line, paste, resumed, tap, wait, walk, walk_and_restart
from tests.boards import CORRIDOR, CORRIDOR_SOLVED, TWO_BOXES, TWO_BOXES_SOLVED, played, position


def stored(app, level):
    return [each.solution for each in app.autosave.solutions.all(level.id)]


def test_a_win_is_stored_once_however_often_it_is_redone():
    app = app_on(CORRIDOR)
    walk(app, "RR")
    tap(app, "Z")
    assert app.screen.open_level.mode is Mode.PLAYING
    tap(app, "Y")
    assert app.screen.open_level.mode is Mode.WON
    assert stored(app, CORRIDOR) == [CORRIDOR_SOLVED]


def test_a_fresh_undo_takes_a_restart_back():
    app = app_on(TWO_BOXES)
    walk(app, "RRl")
    tap(app, "R", "R", "Left")  # neither a second restart nor a bump forgets it
    assert (app.screen.open_level.game.moves, app.screen.open_level.history.can_undo_restart) == (0, True)
    tap(app, "Z")
    assert position(app.screen.open_level.game) == position(played(TWO_BOXES, "RRl"))
    tap(app, "Z")
    assert app.screen.open_level.game.moves == 2


def test_retracing_after_a_restart_keeps_the_line():
    app = app_on(TWO_BOXES)
    walk(app, "RRl")
    tap(app, "R")
    walk(app, "R")
    tap(app, "End")
    assert position(app.screen.open_level.game) == position(played(TWO_BOXES, "RRl"))


def test_held_undo_stops_at_the_start():
    app = app_on(TWO_BOXES)
    walk(app, "RR")
    tap(app, "R")
    walk(app, "d")
    hold(app, "Z")
    wait(app, 2)
    assert app.screen.open_level.game.moves == 0


def test_held_undo_never_takes_a_restart_back():
    app = app_on(TWO_BOXES)
    walk(app, "RRl")
    hold(app, "Z")
    tap(app, "R")
    wait(app, 2)
    app.screen._repeat(PlayActions.UNDO)
    assert app.screen.open_level.game.moves == 0


@pytest.mark.parametrize(
    "start", [lambda s: (walk(s, "u"), hold(s, "Right")), lambda s: paste(s, TWO_BOXES_SOLVED)]
)
def test_nothing_moves_after_a_restart_in_mid_animation(start):
    app = app_on(TWO_BOXES)
    start(app)
    wait(app, 0.44)
    assert app.screen.open_level.animation.is_moving
    tap(app, "R")
    assert (app.screen.open_level.animation.player, app.screen.open_level.animation.boxes_in_transit) == (
        TWO_BOXES.player,
        {},
    )
    wait(app, 2)
    assert (app.screen.open_level.game.moves, app.screen.open_level.animation.player) == (0, TWO_BOXES.player)


def test_keys_within_one_frame_all_count():
    app = app_on(TWO_BOXES)
    walk(app, "RRlldRR")
    assert (app.screen.open_level.win.score.moves, app.screen.open_level.win.score.pushes) == (7, 4)


def test_a_win_is_stored_though_a_restart_follows_within_the_frame():
    app = app_on(CORRIDOR)
    walk(app, "RR")
    tap(app, "R")
    assert stored(app, CORRIDOR) == [CORRIDOR_SOLVED]


def test_the_best_by_pushes_prefers_fewer_moves():
    app = app_on(TWO_BOXES)
    walk(app, "udRRlldRR")
    tap(app, "R")
    walk(app, "RRlldRR")
    assert [(best.moves, best.pushes) for best in app.screen.open_level.best] == [(7, 4)]
    assert app.screen.open_level.win.verdict == "Your new best by moves."


def test_watching_leaves_the_players_game_alone_and_stores_nothing():
    app = app_on(TWO_BOXES)
    walk(app, "u")
    paste(app, TWO_BOXES_SOLVED)
    wait(app, 2)
    assert app.screen.open_level.game.solved
    assert not app.needs_ticks
    tap(app, "Esc")
    assert position(app.screen.open_level.game) == position(played(TWO_BOXES, "u"))
    assert stored(app, TWO_BOXES) == []


def test_taking_over_goes_on_from_the_replay():
    app = app_on(TWO_BOXES)
    paste(app, TWO_BOXES_SOLVED)
    tap(app, "Right", "Right", "T")
    assert (
        app.screen.open_level.mode,
        app.screen.open_level.game.moves,
        len(app.screen.open_level.game.redo_stack),
    ) == (
        Mode.PLAYING,
        2,
        5,
    )


def test_a_tile_says_why_it_refuses_a_step_and_a_wall_does_not():
    app = app_on("7#|#@$!=.#|7#")
    walk(app, "uR")
    assert not app.services.notices.shown
    walk(app, "R")
    assert app.services.notices.shown.text == "Blocked: the drawbridge is up."


def lines_after(app, keys):
    return [tap(app, key) or line(app) for key in keys]


def test_undo_crosses_restarts_after_other_moves_and_after_quitting_and_redo_crosses_back():
    app = app_on(TWO_BOXES)
    walk_and_restart(app, "RR", "u")
    walk(app, "d")
    app.close()
    app = resumed()
    assert lines_after(app, "ZZZZ") == ["*d", "u*", "*u", "RR*"]
    assert lines_after(app, "YYYY") == ["*u", "u*", "*d", "d*"]
    assert lines_after(app, "ZZZZZZZ") == ["*d", "u*", "*u", "RR*", "R*R", "*RR", "*RR"]


def test_a_restart_leads_back_to_the_move_that_it_was_made_from():
    app = app_on(TWO_BOXES)
    walk(app, "RRll")
    tap(app, "Z", "Z", "R")
    walk(app, "d")
    assert lines_after(app, "ZZ") == ["*d", "RR*ll"]


@pytest.mark.parametrize(
    ("board", "letters", "result"),
    [
        (TWO_BOXES, "urld", "*ur"),
        (TWO_BOXES, "Rl", "Rl*"),
        ("9#|#@>--$.#|9#", "rrl", "rr*"),  # the spikes refuse that step
    ],
)
def test_a_setting_makes_a_step_straight_back_an_undo(board, letters, result):
    app = app_on(board)
    app.services.preferences.change(preferences.STEP_BACK)
    walk(app, letters)
    assert line(app) == result


def test_tab_switches_between_the_two_latest_lines_and_shift_tab_visits_all():
    app = app_on(TWO_BOXES)
    tap(app, "Tab")
    assert "no other line" in app.services.notices.shown.text
    walk_and_restart(app, "RR", "dR")
    walk(app, "ur")
    tap(app, "Z")
    assert lines_after(app, ["Tab"] * 2) == ["dR*", "u*r"]
    assert lines_after(app, ["Shift+Tab"] * 3) == ["RR*", "dR*", "u*r"]


def test_the_celebration_is_short_holds_up_nothing_and_can_be_turned_off():
    app = app_on(CORRIDOR)
    walk(app, "RR")
    assert app.screen.open_level.celebration
    tap(app, "Z")
    assert (line(app), app.screen.open_level.celebration) == ("R*R", None)
    walk(app, "R")
    wait(app, 2)
    assert not app.screen.is_moving
    app.services.preferences.change(preferences.REDUCE_MOTION)
    tap(app, "Z")
    walk(app, "R")
    assert not app.screen.is_moving


def test_a_walk_after_a_restart_outlasts_undoing_that_restart_and_quitting():
    app = app_on(TWO_BOXES)
    walk_and_restart(app, "RR")
    walk(app, "ur")
    tap(app, "Z", "Z", "Z")
    app.close()
    tap(app := resumed(), "Tab")
    assert line(app) == "ur*"


def test_taking_over_a_replay_keeps_a_line_with_no_push():
    app = app_on(TWO_BOXES)
    walk(app, "ur")
    paste(app, "RRlldRR")
    tap(app, "T", "Tab")
    assert line(app) == "ur*"
