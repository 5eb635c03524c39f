"""The two edits that need the solver: walling off spare floor, and sorting by difficulty."""

from contextlib import suppress

from puzzle.app.editor.report import MEGABYTES, Summary, summary_of
from puzzle.app.editor.screen import EditorScreen
from puzzle.editor import commands
from puzzle.editor.document import LevelDraft
from puzzle.editor.problems import cells_played, origin
from puzzle.engine.errors import UserError
from puzzle.engine.level import Level
from puzzle.engine.move import Cell
from puzzle.engine.progress import WATCHED, tracked
from puzzle.engine.solutions.replay import verify
from puzzle.engine.wording import counted
from puzzle.solver.analysis.walls import spare_walls
from puzzle.solver.budget import OutOfBudgetError, SearchBudget

_SECONDS = 20


def wall_off(editor: EditorScreen) -> None:
    draft, shortest = editor.draft, editor.report.shortest

    def build(found: tuple[list[Cell], bool]) -> None:
        walls, is_all = found
        if not ((now := editor.history.document.find(draft.key)) and now.plays_as(draft)):
            raise UserError("the level has changed meanwhile")
        editor.history.execute(commands.by_key(draft.key, commands.wall_off(0, walls)))
        if not is_all:
            rest = "The solver could not settle the rest."
        elif draft.attachments:
            rest = "The level, or a solution of yours, needs the rest."
        else:
            rest = "The level needs the rest."
        done = f"Walled off {counted(len(walls), 'cell')}" if walls else "Nothing was walled off"
        editor.notices.say(f"{done}. {rest}")

    editor.mouse.cancel()
    editor.services.wait_for("Walling off", lambda: _walls(draft, shortest), build)


def sort_by_difficulty(editor: EditorScreen) -> None:
    checks = editor.checks
    unknown = [each for each in editor.history.document.levels if not checks.summary_of(each)]

    def estimate() -> list[Summary]:
        return list(map(summary_of, tracked(unknown, "levels estimated")))

    def difficulty(draft: LevelDraft) -> float | None:
        summary = checks.summary_of(draft)
        return summary and summary.difficulty

    def sort(summaries: list[Summary]) -> None:
        for draft, summary in zip(unknown, summaries, strict=True):
            checks.keep_summary(draft, summary)
        before = editor.history.document
        editor.history.execute(commands.sort_levels(difficulty))
        editor.follow_outside_edits()
        text = "Already in order" if editor.history.document is before else "Sorted"
        left = sum(difficulty(each) is None for each in before.levels)
        last = f" {counted(left, 'level')} with no estimate went last." if left else ""
        editor.notices.say(f"{text}, easiest first.{last}")

    editor.mouse.cancel()
    editor.services.wait_for("Sorting by difficulty", estimate, sort)


def _walls(draft: LevelDraft, shortest: str) -> tuple[list[Cell], bool]:
    """Returns the draft's cells that can all become walls, and whether no other can."""
    progress, (left, top), walls = WATCHED.get(), origin(draft), []
    budget = SearchBudget(_SECONDS, MEGABYTES, is_cancelled=lambda: bool(progress and progress.is_stopped))
    with suppress(OutOfBudgetError):
        for x, y in spare_walls(verify(Level(draft.rows), shortest), cells_played(draft), budget):
            walls.append((x + left, y + top))
        return walls, True
    return walls, False
