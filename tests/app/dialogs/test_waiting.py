from threading import Event

import pytest

from puzzle.engine.errors import UserError
from puzzle.engine.progress import tracked
from tests.app.harness import app_on, finish_work, notice, tap
from tests.boards import CORRIDOR
from tests.processes import eventually


class SlowWork:
    """Adds up five numbers, and stays at the fourth until it may go on."""

    def __init__(self, monkeypatch):
        self.app, self.go_on, self.has_ended = app_on(CORRIDOR), Event(), Event()
        self.added, self.used = [], []
        monkeypatch.setattr("puzzle.app.dialogs.waiting.PATIENCE", 0)
        self.app.services.wait_for("Adding", self.add, self.used.append)
        eventually(lambda: self.app.dialog.progress.done == 3)

    def add(self):
        try:
            for number in tracked(range(5), "numbers"):
                if number == 3:
                    self.go_on.wait()
                self.added.append(number)
            return sum(self.added)
        finally:
            self.has_ended.set()


def test_slow_work_shows_how_far_it_is_while_frames_go_on(monkeypatch):
    work = SlowWork(monkeypatch)
    assert work.app.tick(1)
    assert work.app.needs_ticks
    progress = work.app.dialog.progress
    assert (progress.done, progress.total, progress.what, work.used) == (3, 5, "numbers", [])
    work.go_on.set()
    finish_work(work.app)
    assert (work.used, work.app.dialog) == ([10], None)


def test_esc_stops_slow_work(monkeypatch):
    work = SlowWork(monkeypatch)
    tap(work.app, "Esc")
    work.go_on.set()
    assert work.has_ended.wait(30)
    finish_work(work.app)
    assert (work.added, work.used, work.app.dialog) == ([0, 1, 2, 3], [], None)


def test_quick_work_raises_its_error_and_slow_work_shows_it(monkeypatch):
    app, go_on = app_on(CORRIDOR), Event()

    def fail():
        go_on.wait()
        raise UserError("no such thing")

    with monkeypatch.context() as patch:
        patch.setattr("puzzle.app.dialogs.waiting.PATIENCE", 0)
        app.services.wait_for("Adding", fail, print)
    go_on.set()
    assert notice(app) == "Adding failed: no such thing"
    with pytest.raises(UserError, match="no such thing"):
        app.services.wait_for("Adding", fail, print)
