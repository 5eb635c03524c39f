"""The live checks: first what is wrong with the level, then whether it can be solved. Both run elsewhere."""

from functools import partial

from puzzle.app.background_job import BackgroundJob
from puzzle.editor.conversion import entry_of
from puzzle.editor.document import Attachment, LevelDraft
from puzzle.editor.problems import Finding, Inspection, inspect, on_draft
from puzzle.engine.level import Level
from puzzle.engine.solutions.export import Notation, export
from puzzle.engine.solutions.score import Metric
from puzzle.solver.budget import SearchBudget
from puzzle.solver.diagnosis import diagnose
from puzzle.solver.optimize import optimize_solution
from puzzle.solver.solve import Status, solve
from puzzle.workers import is_cancelled

_SECONDS, _POLISH_SECONDS, _MEGABYTES = 20, 1, 512


class LiveChecks:
    """What the worker process has found out about the open level."""

    def __init__(self, background: BackgroundJob) -> None:
        self._background = background
        self.forget()

    def forget(self) -> None:
        self._subject: LevelDraft | None = None
        self._solved_rows: tuple[str, ...] = ()
        self.inspection: Inspection | None = None
        """The latest findings. They may be from before the last edit, which flickers less than none."""
        self.verdict: Finding | None = None
        self.solution = ""

    def tick(self, draft: LevelDraft) -> bool:
        """Starts checking the level if it has changed, and returns whether there is news."""
        bare = LevelDraft(rows=draft.rows, left=draft.left, top=draft.top, attachments=draft.attachments)
        if bare == self._subject:
            return self._background.tick()
        self._subject = bare
        if draft.rows != self._solved_rows:
            self._solved_rows, self.verdict, self.solution = (), None, ""
        self._background.start(partial(self._use_inspection, bare), inspect, bare)
        return True

    def finding_for(self, number: int, attachments: tuple[Attachment, ...]) -> Finding | None:
        is_current = self.inspection and self.inspection.enclosed.attachments == attachments
        return self.inspection.attachments[number] if self.inspection and is_current else None

    def _use_inspection(self, draft: LevelDraft, inspection: Inspection) -> None:
        self.inspection = inspection
        if inspection.is_playable and not self.verdict:
            self._background.start(partial(self._use_verdict, draft), _verdict, draft)

    def _use_verdict(self, draft: LevelDraft, answer: tuple[Finding, str]) -> None:
        self.verdict, self.solution = answer
        self._solved_rows = draft.rows


def _verdict(draft: LevelDraft) -> tuple[Finding, str]:
    level = Level(draft.rows)
    if deadlock := diagnose(level, level.boxes, level.player, SearchBudget(1, is_cancelled=is_cancelled)):
        return Finding(
            f"unsolvable: a marked box {deadlock.cause.value}", cells=on_draft(draft, deadlock.boxes)
        ), ""
    status, score = Status.SOLVED, entry_of(draft, 1).par
    if not score:
        status, score, _ = solve(level, SearchBudget(_SECONDS, _MEGABYTES, is_cancelled=is_cancelled))
    if status is Status.UNSOLVABLE:
        return Finding("unsolvable: the solver has tried everything"), ""
    if not score:
        return Finding("unknown: the solver gave up", is_problem=False), ""
    score, is_optimal = optimize_solution(
        score, Metric.MOVES, SearchBudget(_POLISH_SECONDS, _MEGABYTES, is_cancelled=is_cancelled)
    )
    text = f"solvable in {score.counts}{', the fewest moves' if is_optimal else ''}"
    return Finding(text, is_problem=False), export(score, Notation.LURD)
