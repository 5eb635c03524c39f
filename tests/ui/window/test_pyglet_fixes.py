import sys
from types import SimpleNamespace

import pytest

from puzzle.engine.errors import UserError
from puzzle.ui.window.pyglet_fixes import PatchedWindow, notches_up, size_on_screen


@pytest.mark.parametrize(
    ("platform", "width", "height", "scale", "size"),
    [
        ("win32", 1920, 1080, 1.0, (1100, 720)),
        ("win32", 1920, 1080, 1.5, (1100, 600)),
        ("linux", 1920, 1080, 1.75, (1057, 497)),
        ("linux", 1366, 768, 1.0, (1100, 648)),
        ("darwin", 1440, 900, 2.0, (1100, 720)),
    ],
)
def test_the_window_fits_the_screen(monkeypatch, platform, width, height, scale, size):
    screen = SimpleNamespace(width=width, height=height, get_scale=lambda: scale)
    monkeypatch.setattr(
        "pyglet.display.get_display", lambda: SimpleNamespace(get_default_screen=lambda: screen)
    )
    monkeypatch.setattr("puzzle.ui.window.pyglet_fixes.sys", SimpleNamespace(platform=platform))
    assert size_on_screen((1100, 720)) == size


def on(monkeypatch, platform):
    monkeypatch.setattr("puzzle.ui.window.pyglet_fixes.sys", SimpleNamespace(platform=platform))


@pytest.mark.parametrize(("platform", "point"), [("win32", (200, 100)), ("linux", (300, 150))])
def test_the_wheel_acts_where_the_pointer_is_on_a_dense_screen(monkeypatch, platform, point):
    on(monkeypatch, platform)
    assert PatchedWindow.wheel_point(SimpleNamespace(_mouse_scale=1.5), 300, 150) == point


@pytest.mark.parametrize(
    ("platform", "scroll", "is_shift_down", "notches"),
    [
        ("darwin", (0, -1), False, 1),
        ("darwin", (1, 0), True, 1),
        ("darwin", (0.1, 2), True, -2),
        ("darwin", (1, 0), False, 0),
        ("win32", (0, 1), True, 1),
    ],
)
def test_the_wheel_turns_the_same_way_everywhere(monkeypatch, platform, scroll, is_shift_down, notches):
    on(monkeypatch, platform)
    assert notches_up(*scroll, is_shift_down) == notches


def test_copying_on_windows_waits_for_the_clipboard_and_says_if_it_stays_held(monkeypatch):
    answers, copied = iter([0, 0, 1]), []
    user32 = SimpleNamespace(OpenClipboard=lambda _: next(answers, 0))
    on(monkeypatch, "win32")
    monkeypatch.setitem(sys.modules, "pyglet.libs.win32", SimpleNamespace(_user32=user32))
    monkeypatch.setattr("arcade.Window.set_clipboard_text", lambda _, text: copied.append(text))
    monkeypatch.setattr(PatchedWindow, "__del__", lambda _: None)
    window = object.__new__(PatchedWindow)
    window._view_hwnd = 1
    monkeypatch.setattr("puzzle.ui.window.pyglet_fixes._CLIPBOARD_SECONDS", 60)
    window.set_clipboard_text("RR \U0001f600")
    monkeypatch.setattr("puzzle.ui.window.pyglet_fixes._CLIPBOARD_SECONDS", 0)
    with pytest.raises(UserError, match="another program"):
        window.set_clipboard_text("LL")
    assert copied == ["RR \U0001f600\0"]
