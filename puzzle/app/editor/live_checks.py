"""The live checks: first what is wrong with the level, then all that the solver can prove of it.

Both run elsewhere. The level list is told from here too, so the two cannot disagree.
"""

from collections.abc import Iterable
from functools import partial

from puzzle.app.background_job import BackgroundJob
from puzzle.app.editor.report import NOT_PLAYABLE, Report, Summary, reports, summary_of
from puzzle.editor.document import Attachment, LevelDraft
from puzzle.editor.problems import Finding, Inspection, inspect


class LiveChecks:
    """What worker processes have found out: all about the open level, and a summary of those in the list."""

    def __init__(self, background: BackgroundJob) -> None:
        self._background = background
        self._listing = BackgroundJob()  # the shared one may be with the open level for many seconds
        self._listed: LevelDraft | None = None
        self._summaries: dict[str, tuple[LevelDraft, Summary]] = {}
        """By a level's key, with the draft that it is true of."""
        self.forget()

    def forget(self) -> None:
        self._subject: LevelDraft | None = None
        self._report = Report()
        self.inspection: Inspection | None = None
        """The latest problems. They may be from before the last edit, which flickers less than none."""
        self.first_shown = 0
        """The line that the panel starts at, if it has no room for all."""

    @property
    def is_listing(self) -> bool:
        return self._listing.is_busy

    def close(self) -> None:
        self._listing.close()

    def tick(self, draft: LevelDraft, in_view: Iterable[LevelDraft]) -> bool:
        """Starts checking the open level if it has changed, and returns whether there is news."""
        has_news = self._tick_list([each for each in in_view if each is not draft])
        if self._is_subject(draft):
            return self._background.tick() or has_news
        self._subject, self._report, self.first_shown = draft, Report(), 0
        self._background.start(partial(self._use_inspection, draft), inspect, draft)
        return True

    def report_on(self, draft: LevelDraft) -> Report:
        """Returns what is proved of the open level, which is nothing if it has changed since."""
        return self._report if self._is_subject(draft) else Report()

    def summary_of(self, draft: LevelDraft) -> Summary | None:
        return self.report_on(draft).summary or self._kept_summary(draft)

    def keep_summary(self, draft: LevelDraft, summary: Summary) -> None:
        """Keeps what a short search has found, unless the longer one of an open level has been there."""
        if not self._kept_summary(draft):
            self._summaries[draft.key] = draft, summary

    def finding_for(self, number: int, attachments: tuple[Attachment, ...]) -> Finding | None:
        is_current = self.inspection and self.inspection.enclosed.attachments == attachments
        return self.inspection.attachments[number] if self.inspection and is_current else None

    def _is_subject(self, draft: LevelDraft) -> bool:
        return bool(self._subject and self._subject.key == draft.key and self._subject.plays_as(draft))

    def _kept_summary(self, draft: LevelDraft) -> Summary | None:
        kept = self._summaries.get(draft.key)
        return kept[1] if kept and kept[0].plays_as(draft) else None

    def _tick_list(self, in_view: list[LevelDraft]) -> bool:
        has_news = self._listing.tick()
        draft = next((each for each in in_view if not self._kept_summary(each)), None)
        if draft and draft is not self._listed:
            self._listed = draft
            self._listing.start(partial(self.keep_summary, draft), summary_of, draft)
        return has_news

    def _use_inspection(self, draft: LevelDraft, inspection: Inspection) -> None:
        self.inspection = inspection
        if inspection.is_playable:
            self._background.follow(partial(self._use_report, draft), reports, draft)
        else:
            self._use_report(draft, Report(summary=NOT_PLAYABLE, is_settled=True))

    def _use_report(self, draft: LevelDraft, report: Report) -> None:
        self._report = report
        if report.summary and report.is_settled:
            self._summaries[draft.key] = draft, report.summary
