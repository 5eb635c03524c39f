import pytest

from puzzle.app.play.actions import PlayActions
from tests.app.harness import app_on, hold, wait, walk
from tests.boards import TWO_BOXES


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
