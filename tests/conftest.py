import gc
import json
import os
from typing import NamedTuple

import pytest
from hypothesis import settings

from puzzle.cli.main import main
from tests.corpus import CORPUS

pytest_plugins = ["tests.servers", "tests.browsers", "tests.leaderboard.contests"]

gc.set_threshold(50_000)  # or the collector keeps walking the many libraries that the tests import
settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=200)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keeps every test away from the real player's data."""
    monkeypatch.setenv("PUZZLE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def _all_work_is_quick(monkeypatch):
    """Keeps the machine's load from deciding whether a dialog shows progress."""
    monkeypatch.setattr("puzzle.app.dialogs.waiting.PATIENCE", None)


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def puzzle(capsys, tmp_path, monkeypatch):
    """Runs the command in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        with pytest.raises(SystemExit) as raised:
            main(list(map(str, arguments)))
        return Outcome(raised.value.code, *capsys.readouterr())

    return run


def pytest_itemcollected(item):
    if item.get_closest_marker("corpus") or item.get_closest_marker("browser"):
        item.add_marker("slow")


def lacks_corpus(item):
    return item.get_closest_marker("corpus") and not CORPUS.is_dir()


def pytest_runtest_setup(item):
    if lacks_corpus(item):
        pytest.skip("the folder ../shared/corpus is absent")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """CI installs all that the tests need, so there a skip hides a fault."""
    report = yield
    if report.skipped and os.environ.get("PUZZLE_FORBID_SKIPS") and not lacks_corpus(item):
        report.outcome = "failed"
        report.longrepr = f"skipped, but PUZZLE_FORBID_SKIPS is set: {report.longrepr}"
    return report
