from concurrent.futures import Future

import pytest

from tests.app.harness import app_on, tap
from tests.boards import CORRIDOR, TWO_BOXES


class InlineWorkers:
    """Does each job at once. Its answer is still only used on the next tick."""

    def __init__(self, **_):
        pass

    def submit(self, job, *arguments):
        future = Future()
        future.set_result(job(*arguments))
        return future

    def cancel(self):
        pass

    def close(self):
        pass


@pytest.fixture(autouse=True)
def _no_worker_process(request, monkeypatch):
    if request.path.name != "test_background_job.py":
        monkeypatch.setattr("puzzle.app.background_job.Workers", InlineWorkers)


@pytest.fixture
def editing():
    app = app_on(CORRIDOR, TWO_BOXES)
    tap(app, "E")
    return app


@pytest.fixture
def five_levels():
    """The editor on levels whose titles are A to E."""
    app = app_on(*(f"{CORRIDOR}\nTitle: {title}" for title in "ABCDE"))
    tap(app, "E")
    return app
