from types import SimpleNamespace

from pyglet.event import EventDispatcher

from puzzle.ui.window.gamepad import Gamepads
from tests.app.harness import app_on, line, wait, walk
from tests.boards import TWO_BOXES


def pads_for(app):
    return Gamepads(app.key_down, app.services.key_repeat.release)


def test_a_held_gamepad_button_repeats_as_a_key_does():
    app = app_on(TWO_BOXES)
    walk(app, "ud" * 10)
    pads = pads_for(app)
    pads.on_button_press(None, "b")
    wait(app, 1.05)
    pads.on_disconnect(None)
    wait(app, 1)
    assert app.screen.open_level.game.moves == 13


def test_a_pad_that_is_plugged_in_again_sends_each_press_once():
    class Pad(EventDispatcher):
        event_types = ("on_button_press",)

        def open(self):
            pass

    app, pad = app_on(TWO_BOXES), Pad()
    walk(app, "udud")
    pads = pads_for(app)
    pads.on_connect(pad)
    pads.on_disconnect(pad)
    pads.on_connect(pad)
    pad.dispatch_event("on_button_press", pad, "b")
    assert line(app) == "udu*d"


def test_a_trembling_stick_makes_one_step():
    app = app_on(TWO_BOXES)
    pads = pads_for(app)
    for x in (0.2, 0.65, 0.55, 0.7, 0.1):
        pads.on_stick_motion(None, "leftstick", SimpleNamespace(x=x, y=0.1))
    pads.on_dpad_motion(None, SimpleNamespace(x=0, y=1))
    assert line(app) == "Ru*"
