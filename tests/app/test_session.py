import pytest

from puzzle.app.play.actions import Action, Mode
from tests.app.harness import hold, paste, session_on, tap, wait, walk
from tests.boards import CORRIDOR, CORRIDOR_SOLVED, TWO_BOXES, TWO_BOXES_SOLVED, played, position


def stored(session, level):
    return [each.solution for each in session.autosave.solutions.all(level.id)]


def test_a_win_is_stored_once_however_often_it_is_redone():
    session = session_on(CORRIDOR)
    walk(session, "RR")
    tap(session, "Z")
    assert session.open_level.mode is Mode.PLAYING
    tap(session, "Y")
    assert session.open_level.mode is Mode.WON
    assert stored(session, CORRIDOR) == [CORRIDOR_SOLVED]


def test_a_fresh_undo_takes_a_restart_back():
    session = session_on(TWO_BOXES)
    walk(session, "RRl")
    tap(session, "R", "R", "Left")  # neither a second restart nor a bump forgets it
    assert (session.open_level.game.moves, session.open_level.can_undo_restart) == (0, True)
    tap(session, "Z")
    assert position(session.open_level.game) == position(played(TWO_BOXES, "RRl"))
    tap(session, "Z")
    assert session.open_level.game.moves == 2


def test_retracing_after_a_restart_keeps_the_line():
    session = session_on(TWO_BOXES)
    walk(session, "RRl")
    tap(session, "R")
    walk(session, "R")
    tap(session, "End")
    assert position(session.open_level.game) == position(played(TWO_BOXES, "RRl"))


def test_held_undo_stops_at_the_start():
    session = session_on(TWO_BOXES)
    walk(session, "RR")
    tap(session, "R")
    walk(session, "d")
    hold(session, "Z")
    wait(session, 2)
    assert session.open_level.game.moves == 0


def test_held_undo_never_takes_a_restart_back():
    session = session_on(TWO_BOXES)
    walk(session, "RRl")
    hold(session, "Z")
    tap(session, "R")
    wait(session, 2)
    session.perform(Action.UNDO, is_repeat=True)
    assert session.open_level.game.moves == 0


@pytest.mark.parametrize(
    "start", [lambda s: (walk(s, "u"), hold(s, "Right")), lambda s: paste(s, TWO_BOXES_SOLVED)]
)
def test_nothing_moves_after_a_restart_in_mid_animation(start):
    session = session_on(TWO_BOXES)
    start(session)
    wait(session, 0.44)
    assert session.open_level.animation.is_moving
    tap(session, "R")
    assert (session.open_level.animation.player, session.open_level.animation.boxes_in_transit) == (
        TWO_BOXES.player,
        {},
    )
    wait(session, 2)
    assert (session.open_level.game.moves, session.open_level.animation.player) == (0, TWO_BOXES.player)


def test_keys_within_one_frame_all_count():
    session = session_on(TWO_BOXES)
    walk(session, "RRlldRR")
    assert (session.open_level.win.score.moves, session.open_level.win.score.pushes) == (7, 4)


def test_a_win_is_stored_though_a_restart_follows_within_the_frame():
    session = session_on(CORRIDOR)
    walk(session, "RR")
    tap(session, "R")
    assert stored(session, CORRIDOR) == [CORRIDOR_SOLVED]


def test_no_step_follows_the_release_of_an_arrow():
    session = session_on("20#|#@16-.#|#-$16-#|20#")
    hold(session, "Right")
    wait(session, 0.6)
    session.key_repeat.release("Right")
    assert session.open_level.game.moves == 4
    wait(session, 2)
    assert session.open_level.game.moves == 4
    assert not session.needs_ticks


def test_a_stalled_frame_does_not_turn_a_tap_into_two_steps():
    session = session_on(TWO_BOXES)
    hold(session, "Right")
    session.tick(3)
    assert session.open_level.game.moves == 1


@pytest.mark.parametrize("source", ["a key", "a button"])
def test_keys_and_buttons_repeat_alike(source):
    session = session_on(TWO_BOXES)
    walk(session, "ud" * 10)
    session.press(source, Action.UNDO)
    wait(session, 1.05)
    assert session.open_level.game.moves == 13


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
    session = session_on(TWO_BOXES)
    walk(session, "RRll")
    tap(session, "Z", "Z", key)
    assert session.open_level.game.moves == moves


def test_the_best_by_pushes_prefers_fewer_moves():
    session = session_on(TWO_BOXES)
    walk(session, "udRRlldRR")
    tap(session, "R")
    walk(session, "RRlldRR")
    assert [(best.moves, best.pushes) for best in session.open_level.best] == [(7, 4)]
    assert session.open_level.win.verdict == "Your new best by moves."


def test_a_saved_game_is_copied_and_opens_at_its_mark():
    session = session_on(TWO_BOXES)
    walk(session, "RRlld")
    tap(session, "Z", "Z", "Ctrl+C")
    assert session.clipboard.text == "RRl*ld"
    other = session_on(TWO_BOXES)
    paste(other, "RRl*ld")
    wait(other, 1)
    assert (other.open_level.game.moves, len(other.open_level.game.redo_stack)) == (3, 2)


def test_the_solution_is_copied_and_saved_without_overwriting(home):
    session = session_on(TWO_BOXES)
    for letters in ("RRlldRR", "RRlldRR", "dRRlluRR"):
        tap(session, "R")
        walk(session, letters)
        tap(session, "Ctrl+C", "Ctrl+S")
    saved = {path.name: path.read_text() for path in (home / "exports").iterdir()}
    assert saved == {"sample-level-1.txt": TWO_BOXES_SOLVED, "sample-level-1-2.txt": session.clipboard.text}


def test_watching_leaves_the_players_game_alone_and_stores_nothing():
    session = session_on(TWO_BOXES)
    walk(session, "u")
    paste(session, TWO_BOXES_SOLVED)
    wait(session, 2)
    assert session.open_level.game.solved
    assert not session.needs_ticks
    tap(session, "Esc")
    assert position(session.open_level.game) == position(played(TWO_BOXES, "u"))
    assert stored(session, TWO_BOXES) == []


def test_a_replay_pauses_steps_and_changes_speed():
    session = session_on(TWO_BOXES)
    paste(session, "50(ud)")
    tap(session, "Space", "Right", "Right", "Left")
    wait(session, 1)
    assert session.open_level.game.moves == 1
    tap(session, "Up", "Up", "Space")
    wait(session, 1)
    assert session.open_level.game.moves == 31


def test_taking_over_goes_on_from_the_replay():
    session = session_on(TWO_BOXES)
    paste(session, TWO_BOXES_SOLVED)
    tap(session, "Right", "Right", "T")
    assert (
        session.open_level.mode,
        session.open_level.game.moves,
        len(session.open_level.game.redo_stack),
    ) == (
        Mode.PLAYING,
        2,
        5,
    )


@pytest.mark.parametrize(("text", "cause"), [("l", "would walk into a wall"), ("", "no moves")])
def test_a_bad_paste_is_explained_and_changes_nothing(text, cause):
    session = session_on(TWO_BOXES)
    walk(session, "R")
    paste(session, text)
    assert cause in session.notices.shown.text
    assert (session.open_level.mode, session.open_level.game.moves) == (Mode.PLAYING, 1)


def test_changing_level_skips_unplayable_ones_and_keeps_each_game():
    session = session_on(CORRIDOR, "#####|#@$-#|#####", TWO_BOXES)
    walk(session, "R")
    tap(session, "PgDn")
    assert (session.place.entry.number, session.can(Action.NEXT_LEVEL)) == (3, False)
    tap(session, "PgUp")
    assert session.open_level.game.moves == 1


def test_a_win_that_cannot_be_stored_is_still_shown(home):
    home.write_text("a file where the folder should be")
    session = session_on(CORRIDOR)
    walk(session, "RR")
    assert session.notices.shown.is_problem
    assert session.open_level.win.score.solution == CORRIDOR_SOLVED
