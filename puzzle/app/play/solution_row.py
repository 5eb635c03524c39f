"""What the list and the comparison show of one solution."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from puzzle.engine.errors import PuzzleError
from puzzle.engine.level import Level
from puzzle.engine.solutions.replay import verify
from puzzle.engine.wording import printable
from puzzle.player.solution_store import StoredSolution

METRICS = ("Moves", "Pushes", "Box lines", "Box changes", "Pushing sessions", "Player lines")
_DATE_IN_NOTES = re.compile(r"^Date\b[^:\n]{0,20}: *(\d{4}-\d\d-\d\d)", re.MULTILINE | re.IGNORECASE)


@dataclass
class SolutionRow:
    """A solution, with each title and notes that it came under. It is replayed only when it is looked at."""

    level: Level
    stored: StoredSolution
    captions: list[tuple[str, str]]
    is_own: bool
    found_at: str = ""

    @cached_property
    def title(self) -> str:
        titles = dict.fromkeys(title for title, _ in self.captions if title)
        return printable(" · ".join(titles)) or "Solution"

    @cached_property
    def notes(self) -> str:
        return "\n".join(dict.fromkeys(notes for _, notes in self.captions if notes))

    @cached_property
    def date(self) -> str:
        """The day that its notes give, or else the local day on which it was stored."""
        if written := _DATE_IN_NOTES.search(self.notes):
            return written[1]
        with suppress(ValueError, OverflowError, OSError):
            return datetime.fromisoformat(self.found_at).astimezone().date().isoformat()
        return ""

    @property
    def byline(self) -> str:
        whose = "Yours, assisted" if self.stored.is_assisted else "Yours" if self.is_own else "From the pack"
        return f"{whose} · {self.date}" if self.date else whose

    @cached_property
    def metrics(self) -> tuple[int, ...]:
        """The counts that `METRICS` names, or none if it does not solve the level."""
        with suppress(PuzzleError):
            score = verify(self.level, self.stored.solution)
            others = score.box_lines, score.box_changes, score.pushing_sessions, score.player_lines
            return score.moves, score.pushes, *others
        return ()
