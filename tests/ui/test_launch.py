import sys
from types import SimpleNamespace

import pytest

from puzzle.ui.launch import NoWindowError, run_window


@pytest.mark.parametrize(
    ("platform", "advice"), [("linux", ["Debian"]), ("win32", ["driver"]), ("darwin", [])]
)
def test_a_failed_start_gives_the_advice_for_its_platform(monkeypatch, platform, advice):
    monkeypatch.setitem(sys.modules, "arcade", SimpleNamespace())
    monkeypatch.setitem(sys.modules, "puzzle.ui.window.window", None)
    monkeypatch.setattr("puzzle.ui.launch.sys", SimpleNamespace(platform=platform))
    with pytest.raises(NoWindowError, match="library is missing") as raised:
        run_window(None)
    assert [word for word in ("Debian", "driver") if word in str(raised.value)] == advice


def test_an_install_without_the_window_says_how_to_add_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "arcade", None)
    with pytest.raises(NoWindowError, match=r"pip install \"\.\[window\]"):
        run_window(None)
