import os
from contextlib import closing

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
