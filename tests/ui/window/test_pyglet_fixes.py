from types import SimpleNamespace

import pytest

from puzzle.ui.window.pyglet_fixes import size_on_screen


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
