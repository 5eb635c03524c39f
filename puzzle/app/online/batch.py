"""Counting what became of many solutions that were submitted at once."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from puzzle.engine.wording import counted, duration
from puzzle.protocol.errors import RefusedError
from puzzle.protocol.shapes import Outcome, Receipt

Key = tuple[str, str]
"""A level's id and a solution's string."""


@dataclass
class Batch:
    """Solutions sent together. A server's rate limit may spread them over several rounds."""

    waiting: set[Key]
    when_sent: Callable[[], None]
    outcomes: Counter[Outcome] = field(default_factory=Counter)
    refusals: list[RefusedError] = field(default_factory=list)
    last_report: str = ""

    def record(self, answers: Mapping[Key, Receipt | RefusedError]) -> None:
        for key, answer in answers.items():
            if key not in self.waiting:
                continue
            self.waiting.remove(key)
            if isinstance(answer, RefusedError):
                self.refusals.append(answer)
            else:
                self.outcomes[answer.outcome[answer.best_metric]] += 1

    def has_problem(self, stop: RefusedError | None) -> bool:
        return bool(self.refusals) or (stop is not None and stop.status != 429)

    def report(self, stop: RefusedError | None) -> str:
        """Says what has happened so far. `stop` is the refusal that ended the last round early."""
        sentences = []
        if self.outcomes:
            parts = [
                f"{number:,} no better" if outcome is Outcome.NO_BETTER else counted(number, outcome)
                for outcome in Outcome
                if (number := self.outcomes[outcome])
            ]
            sentences.append(f"Sent {counted(self.outcomes.total(), 'solution')}: {', '.join(parts)}.")
        if self.refusals:
            sentences.append(f"{len(self.refusals):,} not accepted: {self.refusals[0]}.")
        if stop and self.waiting:
            left = counted(len(self.waiting), "solution")
            if stop.status == 429 and stop.retry_after:
                sentences.append(f"{left} will go in {duration(stop.retry_after)}, as the server asks.")
            elif stop.is_temporary:
                sentences.append(f"{left} kept, to be sent later: {stop}.")
            else:
                sentences.append(f"{left} not sent: {stop}.")
        return " ".join(sentences)
