"""The jobs here run in other processes, which import this module."""

import os
import signal
import subprocess
import sys
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing

import pytest

from puzzle.workers import Workers, in_order, is_cancelled
from tests.processes import eventually, running

PARENT = """
import os, threading
from puzzle.workers import Workers
workers = Workers()
print(workers.submit(os.getpid).result(), flush=True)
threading.Event().wait()
"""


def wait_until_cancelled():
    return eventually(is_cancelled)


@pytest.fixture
def workers():
    with closing(Workers()) as workers:
        yield workers


def test_a_job_runs_in_another_process_and_its_result_or_error_comes_back(workers):
    assert workers.submit(os.getpid).result() != os.getpid()
    assert workers.submit(divmod, 7, 2).result() == (3, 1)
    with pytest.raises(ZeroDivisionError):
        workers.submit(divmod, 7, 0).result()


def test_cancelling_reaches_the_jobs_so_far_and_no_later_one(workers):
    earlier = [workers.submit(wait_until_cancelled) for _ in range(2)]
    workers.cancel()
    later = workers.submit(is_cancelled)
    assert [job.result() for job in (*earlier, later)] == [True, True, False]
    assert not is_cancelled()


def test_a_dead_worker_fails_its_job_and_is_replaced(workers):
    with pytest.raises(BrokenProcessPool):
        workers.submit(os._exit, 1).result()
    assert workers.submit(abs, -1).result() == 1


@pytest.mark.skipif(not hasattr(os, "nice"), reason="needs os.nice")
def test_a_worker_can_be_nice_and_leaves_ctrl_c_to_its_parent():
    with closing(Workers(niceness=3)) as workers:
        assert workers.submit(os.nice, 0).result() == min(os.nice(0) + 3, 19)
        assert workers.submit(signal.getsignal, signal.SIGINT).result() == signal.SIG_IGN


def test_a_worker_ends_when_its_parent_is_killed():
    with running([sys.executable, "-c", PARENT], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as parent:
        worker = int(parent.stdout.readline())
        parent.kill()
        try:
            # The worker shares the pipe, which therefore ends only when the worker does.
            parent.communicate(timeout=30)
        except subprocess.TimeoutExpired:
            os.kill(worker, signal.SIGTERM)
            pytest.fail("the worker outlived its parent")


@pytest.mark.parametrize("count", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_results_keep_their_order_and_inputs_are_read_only_a_little_ahead(count):
    inputs = iter(range(100))
    with closing(in_order(str, inputs, count)) as results:
        assert [next(results) for _ in range(20)] == list(map(str, range(20)))
    assert next(inputs) <= 20 + 4 * count
    assert list(in_order(str, range(3), count)) == ["0", "1", "2"]


def test_one_job_at_a_time_needs_no_other_process():
    assert list(in_order(lambda _: os.getpid(), [None], 1)) == [os.getpid()]
