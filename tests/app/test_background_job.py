import os
from contextlib import closing
from itertools import count

import pytest

from puzzle.app.background_job import BackgroundJob
from puzzle.engine.errors import UserError
from tests.processes import eventually


def test_only_the_latest_job_is_answered_and_a_killed_worker_is_replaced():
    with closing(BackgroundJob()) as background:
        answers = []
        background.start(answers.append, os._exit, 1)
        with pytest.raises(UserError, match="was killed"):
            eventually(background.tick)
        background.start(answers.append, abs, -1)
        background.start(answers.append, os.getpid)
        eventually(background.tick)
    assert len(answers) == 1
    assert answers[0] not in (1, os.getpid())


def test_a_generator_is_followed_to_its_end_or_until_the_next_job():
    with closing(BackgroundJob()) as background:
        answers = []
        background.follow(answers.append, count, 7)
        eventually(lambda: background.tick() and len(answers) == 2)
        background.follow(answers.append, iter, "ab")
        eventually(lambda: background.tick() and not background.is_busy)
    assert answers == [7, 8, "a", "b"]
