import pytest

from puzzle.app.play.actions import PlayActions
from puzzle.app.play.open_level import Mode
from tests.app.harness import app_on, hold, paste, tap, wait, walk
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
    assert (app.screen.open_level.game.moves, app.screen.open_level.can_undo_restart) == (0, True)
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


def test_no_step_follows_the_release_of_an_arrow():
    app = app_on("20#|#@16-.#|#-$16-#|20#")
    hold(app, "Right")
    wait(app, 0.6)
    app.services.key_repeat.release("Right")
    assert app.screen.open_level.game.moves == 4
    wait(app, 2)
    assert app.screen.open_level.game.moves == 4
    assert not app.needs_ticks


def test_a_stalled_frame_does_not_turn_a_tap_into_two_steps():
    app = app_on(TWO_BOXES)
    hold(app, "Right")
    app.tick(3)
    assert app.screen.open_level.game.moves == 1


@pytest.mark.parametrize("source", ["a key", "a button"])
def test_keys_and_buttons_repeat_alike(source):
    app = app_on(TWO_BOXES)
    walk(app, "ud" * 10)
    app.screen.press(source, PlayActions.UNDO)
    wait(app, 1.05)
    assert app.screen.open_level.game.moves == 13


@pytest.mark.parametrize(
    ("key", "moves"),
    [
        *((key, 1) for key in ("Z", "U", "Backspace", "Ctrl+Z")),
        *((key, 3) for key in ("Y", "Ctrl+Y", "Ctrl+Shift+Z", "A")),
        *((key, 0) for key in ("R", "Home")),
        ("End", 4),
        ("Ctrl+S", 2),
    ],
)
def test_the_keys_that_players_expect(key, moves):
    app = app_on(TWO_BOXES)
    walk(app, "RRll")
    tap(app, "Z", "Z", key)
    assert app.screen.open_level.game.moves == moves


def test_the_best_by_pushes_prefers_fewer_moves():
    app = app_on(TWO_BOXES)
    walk(app, "udRRlldRR")
    tap(app, "R")
    walk(app, "RRlldRR")
    assert [(best.moves, best.pushes) for best in app.screen.open_level.best] == [(7, 4)]
    assert app.screen.open_level.win.verdict == "Your new best by moves."


def test_a_saved_game_is_copied_and_opens_at_its_mark():
    app = app_on(TWO_BOXES)
    walk(app, "RRlld")
    tap(app, "Z", "Z", "Ctrl+C")
    assert app.services.clipboard.text == "RRl*ld"
    other = app_on(TWO_BOXES)
    paste(other, "RRl*ld")
    wait(other, 1)
    assert (other.screen.open_level.game.moves, len(other.screen.open_level.game.redo_stack)) == (3, 2)


def test_the_solution_is_copied_and_saved_without_overwriting(home):
    app = app_on(TWO_BOXES)
    for letters in ("RRlldRR", "RRlldRR", "dRRlluRR"):
        tap(app, "R")
        walk(app, letters)
        tap(app, "Ctrl+C", "Ctrl+S")
    saved = {path.name: path.read_text() for path in (home / "exports").iterdir()}
    assert saved == {
        "sample-level-1.txt": TWO_BOXES_SOLVED,
        "sample-level-1-2.txt": app.services.clipboard.text,
    }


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


def test_a_replay_pauses_steps_and_changes_speed():
    app = app_on(TWO_BOXES)
    paste(app, "50(ud)")
    tap(app, "Space", "Right", "Right", "Left")
    wait(app, 1)
    assert app.screen.open_level.game.moves == 1
    tap(app, "Up", "Up", "Space")
    wait(app, 1)
    assert app.screen.open_level.game.moves == 31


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


@pytest.mark.parametrize(("text", "cause"), [("l", "would walk into a wall"), ("", "no moves")])
def test_a_bad_paste_is_explained_and_changes_nothing(text, cause):
    app = app_on(TWO_BOXES)
    walk(app, "R")
    paste(app, text)
    assert cause in app.services.notices.shown.text
    assert (app.screen.open_level.mode, app.screen.open_level.game.moves) == (Mode.PLAYING, 1)


def test_changing_level_skips_unplayable_ones_and_keeps_each_game():
    app = app_on(CORRIDOR, "#####|#@$-#|#####", TWO_BOXES)
    walk(app, "R")
    tap(app, "PgDn")
    assert (app.screen.place.entry.number, app.screen.can(PlayActions.NEXT_LEVEL)) == (3, False)
    tap(app, "PgUp")
    assert app.screen.open_level.game.moves == 1


def test_a_win_that_cannot_be_stored_is_still_shown(home):
    home.write_text("a file where the folder should be")
    app = app_on(CORRIDOR)
    walk(app, "RR")
    assert app.services.notices.shown.is_problem
    assert app.screen.open_level.win.score.solution == CORRIDOR_SOLVED
