import sys
from types import SimpleNamespace

import pytest

from puzzle.ui.launch import NoWindowError, run_window


@pytest.mark.parametrize(
    ("platform", "advice"), [("linux", ["Debian"]), ("win32", ["driver"]), ("darwin", [])]
)
def test_a_failed_start_gives_the_advice_for_its_platform(monkeypatch, platform, advice):
    monkeypatch.setitem(sys.modules, "arcade", None)
    monkeypatch.setattr("puzzle.ui.launch.sys", SimpleNamespace(platform=platform))
    with pytest.raises(NoWindowError, match="library is missing") as raised:
        run_window(None)
    assert [word for word in ("Debian", "driver") if word in str(raised.value)] == advice
