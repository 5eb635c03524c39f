"""What the solver has to say of a draft, ready to be shown. It is worked out in another process."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from puzzle.editor import painting
from puzzle.editor.document import LevelDraft
from puzzle.editor.problems import Finding, inspect, on_draft, origin, wins
from puzzle.engine.level import Level
from puzzle.engine.move import Move, mark_pushes
from puzzle.engine.solutions.export import Notation, export
from puzzle.engine.solutions.score import Metric, Score
from puzzle.engine.symbols import VOID
from puzzle.engine.wording import counted
from puzzle.solver.analysis.analyze import analyses
from puzzle.solver.analysis.findings import Analysis
from puzzle.solver.budget import SearchBudget
from puzzle.solver.diagnosis import diagnose
from puzzle.solver.optimize import optimize_solution
from puzzle.solver.solve import Status
from puzzle.workers import is_cancelled

_SECONDS, _POLISH_SECONDS, MEGABYTES = 20, 1, 512
_SUMMARY_WORK = 100_000  # work and not time, so that a pack sorts the same way on any machine


class Mark(StrEnum):
    """How a finding is shown on the board. Each value stands for it in a report's `shading`."""

    SPARE = "s"
    IDLE = "i"
    FORCED = "f"
    SHORTCUT = "c"


class Watch(NamedTuple):
    """A solution to replay from move `start`, and what to say meanwhile."""

    moves: str
    start: int
    caption: str


class Remark(NamedTuple):
    """One line of the checks. `more` explains it, and a click replays `watch`."""

    text: str
    more: str = ""
    mark: Mark | None = None
    is_problem: bool = False
    is_proof: bool = False
    watch: Watch | None = None


class Summary(NamedTuple):
    """A level as the level list has it."""

    text: str
    is_problem: bool = False
    difficulty: float | None = None


class Report(NamedTuple):
    """What is proved so far. `solutions` are in LURD: the best by moves, then any with fewer pushes."""

    verdict: Finding | None = None
    summary: Summary | None = None
    remarks: tuple[Remark, ...] = ()
    solutions: tuple[str, ...] = ()
    shading: LevelDraft | None = None
    arrows: tuple[tuple[Move, Mark], ...] = ()
    shortest: str = ""
    """A solution that is proved to have the fewest pushes."""
    is_settled: bool = False
    """Whether the summary says all that it is going to."""

    @property
    def has_spare_floor(self) -> bool:
        return any(remark.mark is Mark.SPARE for remark in self.remarks)

    @property
    def is_as_meant(self) -> bool:
        """Whether the level can be won, and the search for a shortcut has ended with none."""
        has_shortcut = any(remark.mark is Mark.SHORTCUT for remark in self.remarks)
        return bool(self.solutions) and self.is_settled and not has_shortcut


def reports(draft: LevelDraft) -> Iterator[Report]:
    """Yields ever fuller reports on a playable draft."""
    level, authors, has_failure = Level(draft.rows), wins(draft), _has_failure(draft)
    if deadlock := diagnose(level, level.boxes, level.player, SearchBudget(1, is_cancelled=is_cancelled)):
        text, cells = f"unsolvable: a marked box {deadlock.cause.value}", on_draft(draft, deadlock.boxes)
        yield Report(Finding(text, cells=cells), Summary("Unsolvable", is_problem=True), is_settled=True)
        return
    quickest, is_fewest, report = None, False, Report()
    for found in analyses(level, SearchBudget(_SECONDS, MEGABYTES, is_cancelled=is_cancelled), authors):
        summary = _summary(found, authors, has_failure)
        if not found.score:
            is_unsolvable = found.status is Status.UNSOLVABLE
            text = "unsolvable: the solver has tried everything" if is_unsolvable else _GAVE_UP
            yield Report(Finding(text, is_unsolvable), summary, is_settled=True)
            return
        if not quickest:
            polish = SearchBudget(_POLISH_SECONDS, MEGABYTES, is_cancelled=is_cancelled)
            best = min([found.score, *authors], key=_by_moves)
            quickest, is_fewest = optimize_solution(best, Metric.MOVES, polish)
        quickest = min(quickest, found.score, key=_by_moves)
        is_fewest |= quickest.moves == found.fewest_moves
        shortest = found.score if found.score.pushes < quickest.pushes else quickest
        text = f"solvable in {quickest.counts}{', the fewest moves' if is_fewest else ''}"
        last, report = (
            report,
            Report(
                Finding(text, is_problem=False),
                summary,
                (*_against_authors(found, quickest, authors), *_on_design(found)),
                tuple(dict.fromkeys(map(_lurd, (quickest, shortest)))),
                *_marks(draft, found),
                shortest=_lurd(shortest) if found.fewest_pushes else "",
                is_settled=bool(found.fewest_pushes),
            ),
        )
        if report != last:
            yield report
    if found.unsettled:
        text, more = f"Not settled: {', '.join(found.unsettled)}.", "The level is too large for the time."
        report = report._replace(remarks=(*report.remarks, Remark(text, more)))
    yield report._replace(is_settled=True)


def summary_of(draft: LevelDraft) -> Summary:
    """Returns what `reports` would say in the level list, if a short search can tell."""
    if not inspect(draft).is_playable:
        return NOT_PLAYABLE
    level, authors = Level(draft.rows), wins(draft)
    budget = SearchBudget(megabytes=MEGABYTES, work=_SUMMARY_WORK, is_cancelled=is_cancelled)
    for found in analyses(level, budget, authors):
        if found.fewest_pushes:
            break
    return _summary(found, authors, _has_failure(draft))


NOT_PLAYABLE = Summary("Not playable", is_problem=True)
_GAVE_UP = "unknown: the solver gave up"


def _has_failure(draft: LevelDraft) -> bool:
    return any(each.is_problem for each in inspect(draft).attachments)


def _summary(found: Analysis, authors: list[Score], has_failure: bool) -> Summary:
    if found.status is Status.UNSOLVABLE:
        return Summary("Unsolvable", is_problem=True)
    if has_failure or found.shortcut:
        return Summary("A solution fails" if has_failure else "Has a shortcut", True, found.difficulty)
    if not found.score:
        return Summary("Not proved")
    return Summary(counted(len(authors), "solution") if authors else "Solvable", False, found.difficulty)


def _against_authors(found: Analysis, quickest: Score, authors: list[Score]) -> Iterator[Remark]:
    if found.shortcut and found.score and (parts_at := found.shortcut_parts_at):
        pushes, theirs = counted(found.score.pushes, "push"), min(each.pushes for each in authors)
        text = f"Shortcut: {pushes} to your {theirs:,}. It parts from yours at push {parts_at:,}."
        start = [0, *(number for number, _ in _pushes(found.score))][parts_at - 1]
        caption = f"{text} The replay starts there." if start else text
        more = "Click to watch it. The red arrow is its first push that yours does not make."
        watch = Watch(_lurd(found.score), start, caption)
        yield Remark(text, more, Mark.SHORTCUT, is_problem=True, watch=watch)
    elif authors and quickest.moves < (theirs := min(each.moves for each in authors)):
        text = f"It takes fewer moves than yours: {quickest.moves:,} to your {theirs:,}."
        yield Remark(text, "Click to watch it.", watch=Watch(_lurd(quickest), 0, text))


def _on_design(found: Analysis) -> Iterator[Remark]:
    for kind in found.avoidable_tiles or ():
        text = f"Can be won with no {kind}."
        yield Remark(text, "Some solution never uses one, though it may be longer.", is_problem=True)
    if found.idle_tiles:
        more = "Each could alone become floor, and the level would take as many moves."
        yield Remark(f"{counted(len(found.idle_tiles), 'idle tile')}.", more, Mark.IDLE, is_problem=True)
    if found.idle_boxes:
        text = f"{counted(len(found.idle_boxes), 'box')} need never move."
        yield Remark(text, "Some solution leaves each on its goal from start to end.", Mark.IDLE)
    if found.spare_floor:
        more = "Each could alone become a wall, and the level would take as many pushes. Try Wall off."
        yield Remark(f"{counted(len(found.spare_floor), 'cell')} of spare floor.", more, Mark.SPARE)
    if found.forced_pushes:
        more = "Every solution makes each push that has a blue arrow, however long it is."
        yield Remark(f"{counted(len(found.forced_pushes), 'forced push')}.", more, Mark.FORCED)
    if found.difficulty:
        more = "An estimate, from the solution with the fewest pushes that is known."
        yield Remark(f"Difficulty: about {found.difficulty:.1f} of 10.", more)
    if found.pushes_away:
        more = "No solution with the fewest pushes takes a box further from its nearest goal less often."
        yield Remark(f"{counted(len(found.pushes_away), 'push')} away from the goals.", more)
    if found.losing_first_pushes and found.first_pushes:
        text = f"First pushes that lose: {len(found.losing_first_pushes)} of {len(found.first_pushes)}."
        yield Remark(text, "After such a push the level can no longer be won.")


def _marks(draft: LevelDraft, found: Analysis) -> tuple[LevelDraft, tuple[tuple[Move, Mark], ...]]:
    left, top = origin(draft)
    cells = {Mark.SPARE: found.spare_floor, Mark.IDLE: (found.idle_tiles or []) + (found.idle_boxes or [])}
    shaded = {(x + left, y + top): mark.value for mark, each in cells.items() for x, y in each or ()}
    blank = LevelDraft(rows=(VOID * draft.width,) * draft.height, left=draft.left, top=draft.top)
    pushes = dict.fromkeys(found.forced_pushes or (), Mark.FORCED)
    if found.shortcut and found.score and found.shortcut_parts_at:
        pushes[_pushes(found.score)[found.shortcut_parts_at - 1][1]] = Mark.SHORTCUT
    arrows = tuple(((x + left, y + top, dx, dy), mark) for (x, y, dx, dy), mark in pushes.items())
    return painting.with_symbols(blank, shaded), arrows


def _pushes(score: Score) -> list[tuple[int, Move]]:
    """Returns each push with its number among the moves."""
    marked = enumerate(mark_pushes(score.level.player, score.records), 1)
    return [(number, move) for number, (move, is_push) in marked if is_push]


def _lurd(score: Score) -> str:
    return export(score, Notation.LURD)


def _by_moves(score: Score) -> tuple[int, int]:
    return score.moves, score.pushes
