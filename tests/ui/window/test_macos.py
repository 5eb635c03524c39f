"""pyglet's own event loop for macOS, with stand-ins for AppKit."""

import importlib.util
import signal
import sys
from types import SimpleNamespace
from unittest.mock import MagicMock

import pyglet
import pytest

from puzzle.editor.document import PackDraft
from puzzle.ui.window import macos
from tests.app.harness import app_on, line, resumed, walk
from tests.boards import TWO_BOXES


@pytest.fixture
def mac(monkeypatch):
    """Gives the application delegate's methods by selector, and the loop that M1 chips use."""
    methods, darwin = {}, MagicMock(PyObjectEncoding=b"")
    darwin.ObjCSubclass().method = lambda _: lambda f: methods.setdefault(f.__name__.replace("_", ":"), f)
    monkeypatch.setitem(sys.modules, "pyglet.libs.darwin", darwin)
    spec = importlib.util.find_spec("pyglet.app.cocoa")
    cocoa = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(cocoa)
    cocoa.NSDate = SimpleNamespace(dateWithTimeIntervalSinceNow_=lambda seconds: seconds)
    monkeypatch.setitem(sys.modules, spec.name, cocoa)
    monkeypatch.setattr(signal, "signal", MagicMock())
    monkeypatch.setattr("pyglet.clock._default", pyglet.clock.Clock(lambda: 0.0))
    monkeypatch.setattr("pyglet.app.platform_event_loop", cocoa.CocoaPlatformEventLoop())
    monkeypatch.setattr("pyglet.app.event_loop", cocoa.CocoaAlternateEventLoop())
    return SimpleNamespace(methods=methods, loop=pyglet.app.platform_event_loop)


def terminates(mac, app):
    def close_window():
        app.quit()
        if app.has_quit:
            pyglet.app.exit()

    macos.ask_before_terminating(close_window, app.close)
    return mac.methods["applicationShouldTerminate:"](None, None) == 1


def test_cmd_q_saves_the_game(mac):
    app = app_on(TWO_BOXES)
    walk(app, "RR")
    assert terminates(mac, app)
    assert line(resumed()) == "RR*"


def test_cmd_q_asks_about_unsaved_edits(mac):
    app = app_on(TWO_BOXES)
    app.edit(PackDraft(), None)
    app.key_down("N", "N")
    assert not terminates(mac, app)
    assert app.dialog.title == "Save your changes?"


def test_the_loop_sleeps_until_the_clock_is_due_and_wakes_for_a_sooner_tick(mac):
    mac.loop.appdelegate = None
    macos.sleep_between_ticks()
    mac.loop.nsapp_start(0)
    pyglet.clock.schedule_interval(print, 0.75)
    mac.methods["updatePyglet:"](SimpleNamespace(_pyglet_loop=mac.loop))
    pyglet.clock.schedule_interval(print, 0.25)
    macos.time_next_tick()
    assert [call.args for call in mac.loop._timer.setFireDate_.call_args_list] == [(0.75,), (0.25,)]
