import pytest

from puzzle import Level
from puzzle.app.play.level.open_level import Mode
from puzzle.engine.solution_string import format_lurd
from puzzle.player.saved_games import started_levels
from tests.app.harness import answer, app_on, click, line, notice, paste, resumed, tap, walk
from tests.boards import CORRIDOR, TWO_BOXES

LONG = Level.from_text("##########|#--------#|#@$----.-#|#--------#|##########")


def win(app):
    """The win on the board as LURD, and whether it is assisted."""
    won = app.screen.open_level.win
    return won and (format_lurd(won.score.level.player, won.score.records), won.is_assisted)


def backwards(level, letters=""):
    app = app_on(level)
    tap(app, "F")
    walk(app, letters)
    return app


def copied(app):
    tap(app, "Ctrl+C")
    return app.services.clipboard.text


def test_pulling_the_boxes_to_the_start_wins_with_an_ordinary_solution():
    app = backwards(CORRIDOR, "rrL")
    assert (app.screen.mode, app.screen.open_level.ghosts) == (Mode.BACKWARD, CORRIDOR.boxes)
    walk(app, "L")
    assert (win(app), line(app), "meet" in notice(app)) == (("RR", False), "RR*", True)
    assert [best.moves for best in app.screen.autosave.best(CORRIDOR)] == [2]


def test_one_push_and_one_pull_make_a_solution():
    app = app_on(CORRIDOR)
    tap(app, "Right", "F")
    walk(app, "rrL")
    assert win(app) == ("RR", False)


def test_a_level_that_starts_solved_needs_a_pull():
    app = backwards(Level.from_text("#######|#-----#|#@-*--#|#-----#|#######"), "rLurrrd")
    assert not win(app)
    walk(app, "lR")
    assert win(app) == ("urrrdLrullldR", False)


def test_the_player_must_be_able_to_get_there():
    app = backwards(Level.from_text("########|#@.$---#|########"), "rrR")
    assert (win(app), app.screen.open_level.game.boxes) == (None, {(3, 1)})


@pytest.mark.parametrize("leave", [[], ["R"], ["R", "Up", "Right", "Down"]], ids=["at", "redo", "branch"])
def test_a_pull_meets_any_position_of_any_forward_line(leave):
    app = app_on(LONG)
    walk(app, "RRR")
    tap(app, *leave, "F")
    click(app, (6, 2))
    walk(app, "L")
    assert not win(app)
    walk(app, "L")
    assert win(app) == ("RRRRR", False)


@pytest.mark.parametrize("leave", [[], ["R"], ["R", "Up"]], ids=["at", "redo", "branch"])
def test_a_push_meets_any_position_of_any_backward_line_in_a_later_sitting(leave):
    app = backwards(LONG, "rrrrrLL")
    tap(app, *leave, "F")
    app.screen.autosave.save()
    app = resumed()
    walk(app, "RR")
    assert not win(app)
    walk(app, "R")
    assert win(app) == ("RRRRR", False)


def test_a_dragged_box_stops_where_the_directions_meet():
    app = app_on(LONG)
    walk(app, "RRRurD")
    tap(app, "F")
    click(app, (7, 2), (3, 2))
    assert win(app) == ("RRRRR", False)
    assert app.screen.open_level.ends.backward.game.pushes == 2


@pytest.mark.parametrize(
    ("keys", "pulls"), [(["Left"], 1), (["Shift+Left"], 0), (["Space", "Left"], 0), (["Space", "Shift+A"], 1)]
)
def test_a_step_away_from_a_box_pulls_it_or_not(keys, pulls):
    app = backwards(LONG, "rrrrr")
    tap(app, *keys)
    assert (app.screen.open_level.game.player, app.screen.open_level.game.pushes) == ((5, 2), pulls)


def test_only_before_the_first_pull_can_the_player_jump():
    app = backwards(CORRIDOR)
    click(app, (5, 1))
    assert app.screen.open_level.game.player == (5, 1)
    tap(app, "Z")
    walk(app, "rrL")
    click(app, (5, 1))
    assert notice(app) == "There is no way to walk there."


def test_a_tile_says_why_it_refuses():
    app = backwards(Level.from_text("#######|#@$<.-#|#######"), "rrL")
    assert "spikes point the other way" in notice(app)


def test_the_line_its_branches_and_the_direction_are_saved_and_can_be_cleared():
    app = backwards(LONG, "rrrrrLL")
    tap(app, "Z")
    walk(app, "u")
    tap(app, "Z")
    app.screen.autosave.save()
    app = resumed()
    assert (app.screen.mode, copied(app), started_levels()) == (Mode.BACKWARD, "[rrrrr]L*u", {LONG.id})
    tap(app, "Tab")
    assert copied(app) == "[rrrrr]LL*"
    app.screen.autosave.clear([LONG.id], solutions_too=False)
    assert (resumed().screen.mode, started_levels()) == (Mode.PLAYING, set())


def test_on_a_solved_level_a_meeting_is_only_offered():
    app = app_on(LONG)
    walk(app, "udRRRRR")
    tap(app, "F")
    walk(app, "rrrrrLL")
    app.tick(0)
    assert (app.screen.mode, len(app.screen.open_level.ends.join.codes)) == (Mode.BACKWARD, 7)
    walk(app, "LLL")
    tap(app, "Enter")
    assert win(app) == ("RRRRR", False)


def test_someone_elses_backward_line_is_assisted_and_never_joined_unasked():
    app = app_on(LONG)
    paste(app, "[5r]LL*")
    tap(app, "T")
    assert (app.screen.mode, app.screen.open_level.history.is_assisted) == (Mode.BACKWARD, True)
    tap(app, "F")
    walk(app, "RRR")
    assert not win(app)
    tap(app, "End")
    answer(app, "Assisted")
    assert win(app) == ("RRRRR", True)


def test_a_pasted_backward_solution_is_watched_forwards():
    app = backwards(CORRIDOR)
    paste(app, "[]rrLL")
    tap(app, "End", "T")
    assert win(app) == ("RR", True)


def test_the_copy_menu_offers_the_backward_line():
    app = backwards(TWO_BOXES, "rrL")
    tap(app, "Ctrl+Shift+C")
    answer(app, "Your backward line")
    assert app.services.clipboard.text == "[rr]L"


@pytest.mark.parametrize("key", ["H", "Shift+H", "X", "J"])
def test_the_solver_says_that_it_only_plays_forwards(key):
    app = backwards(LONG, "rrrrrL")
    tap(app, key)
    assert "only plays forwards" in notice(app)


ROOM = Level.from_text("#########|#-------#|#-------#|#@$-.---#|#-------#|#########")


@pytest.mark.parametrize("is_backward", [False, True])
def test_a_backward_line_that_returns_to_the_goals_counts_from_there(is_backward):
    app = app_on(ROOM)
    walk(app, "RR")
    tap(app, "R", "F")
    walk(app, "rrrrR")
    tap(app, "Space")
    walk(app, "ulld")
    tap(app, "Space")
    walk(app, "L")
    assert not app.screen.open_level.ends.find_join()
    walk(app, "L")
    if not is_backward:
        tap(app, "F")
        walk(app, "R")
    assert len(app.screen.open_level.ends.find_join().codes) == 2
