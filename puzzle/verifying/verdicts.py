"""Judging a level by all of its solutions."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from puzzle.engine.errors import LevelError, PuzzleError
from puzzle.engine.solutions.replay import verify
from puzzle.engine.solutions.score import Score
from puzzle.engine.wording import printable
from puzzle.formats.files import read_text
from puzzle.formats.pack import Entry, Recording
from puzzle.verifying.solution_files import SolutionFolder


class Failure(NamedTuple):
    """A solution that did not verify. `source` is its title or its file's name."""

    source: str
    error: PuzzleError
    line: int = 0


@dataclass
class Verdict:
    """How each of a level's solutions fared."""

    entry: Entry
    successes: list[tuple[str, Score]] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)

    @property
    def scores(self) -> list[Score]:
        return [score for _, score in self.successes]

    @property
    def is_valid(self) -> bool:
        return bool(self.scores) and not self.failures

    @property
    def is_missing(self) -> bool:
        return not self.scores and not self.failures

    @property
    def best(self) -> Score | None:
        return min(self.scores, key=lambda score: (score.moves, score.pushes), default=None)


def judge(entry: Entry, solutions: Iterable[Recording], *, strict: bool = False) -> Verdict:
    verdict = Verdict(entry)
    if entry.level is None:
        verdict.failures.append(Failure("", LevelError("not playable: " + "; ".join(entry.problems))))
        return verdict
    for solution in solutions:
        try:
            score = verify(entry.level, solution.text)
            if strict:
                score.check_exact()
            verdict.successes.append((solution.title, score))
        except PuzzleError as error:
            verdict.failures.append(Failure(solution.title, error, solution.line))
    return verdict


def judge_stored(entry: Entry, folder: SolutionFolder | None, *, strict: bool = False) -> Verdict:
    """Judges a level by its files in `folder`, or with no folder by the solutions inside its pack."""
    if folder is None:
        return judge(entry, filter(entry.is_solution, entry.recordings), strict=strict)
    texts, unreadable = [], []
    for path in folder.files_for(entry):
        try:
            texts.append(Recording(read_text(path), printable(path.name)))
        except PuzzleError as error:
            unreadable.append(Failure("", error))
    verdict = judge(entry, texts, strict=strict)
    verdict.failures += unreadable
    return verdict
