"""Running a search for each level of a pack, on one core or several."""

from collections.abc import Callable, Mapping
from concurrent.futures import BrokenExecutor
from contextlib import closing, suppress
from typing import TypeVar

from puzzle.cli.output import warn, with_progress
from puzzle.engine.wording import counted
from puzzle.workers import as_finished

Result = TypeVar("Result")


def search_each(searches: Mapping[int, Callable[[], Result]], jobs: int, doing: str) -> dict[int, Result]:
    """Returns the results by level number. After Ctrl+C or a killed worker, it returns those so far."""
    found: dict[int, Result] = {}
    try:
        with suppress(KeyboardInterrupt), closing(as_finished(searches, jobs)) as results:
            for _, (number, result) in zip(with_progress(searches, doing), results, strict=True):
                found[number] = result
    except BrokenExecutor:
        warn("A worker was killed, perhaps for want of memory: try fewer --jobs or --megabytes.")
    if len(found) < len(searches):
        warn(f"Stopped with {counted(len(searches) - len(found), 'level')} left.")
    return found
