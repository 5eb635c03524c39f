"""Running a search for each level of a pack, on one core or several."""

from collections.abc import Callable, Generator, Mapping
from concurrent.futures import BrokenExecutor, as_completed
from contextlib import closing, suppress
from typing import TypeVar

from puzzle.cli.output import warn, with_progress
from puzzle.engine.wording import counted
from puzzle.workers import Workers

Result = TypeVar("Result")
Searches = Mapping[int, Callable[[], Result]]


def search_each(searches: Searches[Result], jobs: int, doing: str) -> dict[int, Result]:
    """Returns the results by level number. After Ctrl+C or a killed worker, it returns those so far."""
    found: dict[int, Result] = {}
    try:
        with suppress(KeyboardInterrupt), closing(_results(searches, jobs)) as results:
            for _, (number, result) in zip(with_progress(searches, doing), results, strict=True):
                found[number] = result
    except BrokenExecutor:
        warn("A worker was killed, perhaps for want of memory: try fewer --jobs or --megabytes.")
    if len(found) < len(searches):
        warn(f"Stopped with {counted(len(searches) - len(found), 'level')} left.")
    return found


def _results(searches: Searches[Result], jobs: int) -> Generator[tuple[int, Result]]:
    if (count := min(jobs, len(searches))) <= 1:
        yield from ((number, search()) for number, search in searches.items())
        return
    with closing(Workers(count)) as workers:
        numbers = {workers.submit(search): number for number, search in searches.items()}
        yield from ((numbers[future], future.result()) for future in as_completed(numbers))
