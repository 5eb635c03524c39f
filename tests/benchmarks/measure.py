"""What the benchmarks share. Each compares two things measured in the same run."""

import time
from multiprocessing import get_context


def best_seconds(*works, rounds=5):
    """The shortest time of each piece of work. They take turns, so that a busy moment hits all alike."""
    best = [float("inf")] * len(works)
    for _ in range(rounds):
        for index, work in enumerate(works):
            start = time.perf_counter()
            work()
            best[index] = min(best[index], time.perf_counter() - start)
    return best


def in_parallel(work, jobs):
    with get_context("fork").Pool(2) as pool:
        return pool.starmap(work, jobs, 1)


def report(what, value, *, at_least=None, at_most=None):
    is_met = value >= at_least if at_least is not None else value <= at_most
    target = f"at least {at_least}" if at_least is not None else f"at most {at_most}"
    print(f"{what}: {value:.2f} (target {target}: {'met' if is_met else 'MISSED'})")
