from puzzle.app.screen import Wheel
from puzzle.ui.root import RootView
from tests.app.harness import answer, app_on, hold, line, paste, resumed, tap, wait, walk
from tests.boards import TWO_BOXES
from tests.ui.layout import WINDOW_SIZE, shown_texts

LONG_WAY = "RRullddRR"


def offer(app):
    app.tick(0)
    return next((text for text in shown_texts(RootView(app, WINDOW_SIZE)) if text.startswith("Rejoins")), "")


def after_a_win():
    app = app_on(TWO_BOXES)
    walk(app, LONG_WAY)
    tap(app, "R")
    return app


def with_a_pasted_solution():
    app = app_on(TWO_BOXES)
    paste(app, LONG_WAY, whose="Mine")
    tap(app, "Esc")
    return app


def test_a_shorter_middle_keeps_its_ending_and_is_the_new_best():
    app = after_a_win()
    walk(app, "RRl")
    assert offer(app) == "Rejoins your best, 2 moves shorter: a win in 7"
    tap(app, "End")
    assert app.screen.open_level.win.verdict == "Your new best by moves."
    assert not offer(app)


def test_lines_are_met_in_a_later_sitting():
    app = after_a_win()
    walk(app, "RRud")
    app.close()
    assert offer(resumed()) == "Rejoins your best, just as long: a win in 9"


def test_a_solution_is_met_when_no_branch_holds_it_until_it_is_deleted():
    app = with_a_pasted_solution()
    walk(app, "RRl")
    assert offer(app) == "Rejoins your best, 2 moves shorter: a win in 7"
    app.screen.delete_solutions([(TWO_BOXES.id, app.screen.open_level.best[0].solution)])
    assert not offer(app)


def test_someone_elses_solution_is_offered_only_once_it_is_taken_over():
    app = app_on(TWO_BOXES)
    paste(app, LONG_WAY)
    tap(app, "Esc")
    assert not offer(app)
    paste(app, LONG_WAY)
    tap(app, "T")
    walk(app, "ud")
    assert offer(app) == "Rejoins a branch, 2 moves longer: a win in 11 (assisted)"
    tap(app, "Y")
    answer(app, "Assisted")
    assert app.screen.open_level.history.is_assisted


def test_held_keys_and_the_wheel_stop_short_of_a_line_that_was_left():
    app = app_on(TWO_BOXES)
    walk(app, "RRR")
    tap(app, "Z")
    walk(app, "ul")
    assert offer(app) == "Rejoins a branch, which goes on for 3 moves and is unfinished"
    for key in "Y", "Shift+Y":
        tap(app, "Z", "Z", "Z")
        hold(app, key)
        wait(app, 2)
        app.services.key_repeat.release(key)
        assert app.screen.open_level.game.moves == len(app.screen.open_level.history.packed_moves) == 4
    app.screen.wheel(Wheel(1, (0, 0), is_over_board=True, is_shift_down=True))
    assert line(app).rstrip("*") == "RRul"
    tap(app, "Shift+Y")
    assert app.screen.open_level.game.pushes == 3


def test_a_click_on_the_rest_follows_it_and_a_drag_from_the_own_line_does_not():
    app = with_a_pasted_solution()
    walk(app, "RRl")
    root = RootView(app, WINDOW_SIZE)
    bar, pixels = root.view.timeline, root.view.frame.pixels

    def at(moves):
        return pixels(bar.left + bar.width * moves / 7), pixels(bar.top + bar.height / 2)

    root.press(at(1))
    assert offer(app)  # so the bar keeps its scale
    root.move(at(6))
    root.release(at(6))
    assert line(app).rstrip("*") == "RRl"
    root.press(at(6))
    assert line(app) == "RRlldR*R"


def test_a_solved_level_that_is_played_afresh_is_not_spoilt():
    app = after_a_win()
    for letter in "udRRu":
        walk(app, letter)
        assert not offer(app)
    tap(app, "Z", "Y")
    assert offer(app) == "Rejoins your best, 2 moves longer: a win in 11"


def test_a_solved_level_offers_nothing_at_move_0():
    assert not offer(with_a_pasted_solution())


def test_a_walk_after_a_restart_is_not_led_back_into_the_attempt_that_was_given_up():
    app = app_on(TWO_BOXES)
    walk(app, "RRR")
    tap(app, "R")
    walk(app, "u")
    assert not offer(app)


def test_a_restart_puts_an_offer_away():
    app = after_a_win()
    walk(app, "RRl")
    assert offer(app)
    tap(app, "R")
    assert not offer(app)
