"""The leaderboard as the game sees it. One background thread does the talking, so no frame ever waits."""

from __future__ import annotations

import threading
from collections.abc import Callable
from functools import partial
from queue import SimpleQueue
from typing import TYPE_CHECKING, NamedTuple

from puzzle.app.notices import Notices
from puzzle.engine.errors import UserError
from puzzle.engine.solutions.score import Metric, Score
from puzzle.engine.wording import excerpt
from puzzle.leaderboard.errors import RefusedError
from puzzle.leaderboard.outcome import Outcome
from puzzle.library.outbox import Account, Outbox

if TYPE_CHECKING:
    from puzzle.leaderboard.client import Ranking, Receipt

TOP_ENTRIES = 4
_RETRY_SECONDS = 30.0

MainThreadCallback = Callable[[], None]
"""What a job leaves for the main thread to do."""


class SubmissionStatus(NamedTuple):
    """What became of a submission."""

    text: str
    is_problem: bool = False
    ranking: Ranking | None = None
    is_pending: bool = False


class Submitter:
    """Sends submissions and fetches rankings in a thread, and gives their results to the main one."""

    def __init__(self, notices: Notices) -> None:
        self.outbox = Outbox()
        self.statuses: dict[tuple[str, str], SubmissionStatus] = {}
        self._notices = notices
        self._jobs: SimpleQueue[Callable[[], MainThreadCallback]] = SimpleQueue()
        self._finished: SimpleQueue[MainThreadCallback] = SimpleQueue()
        self._thread: threading.Thread | None = None
        self._unfinished = 0
        self._retry_in: float | None = 1.0  # for what was left waiting last time

    @property
    def is_busy(self) -> bool:
        return self._unfinished > 0

    def account(self) -> Account | None:
        return next(iter(self.outbox.accounts()), None)

    def status_of(self, score: Score) -> SubmissionStatus | None:
        return self.statuses.get((score.level.id, score.solution))

    def submit(self, account: Account, score: Score) -> None:
        key = score.level.id, score.solution
        self.outbox.add(account, [key])
        self.statuses[key] = SubmissionStatus(f"Sending to {account.server}", is_pending=True)
        self._start(partial(self._send, account))

    def publish(self, account: Account, title: str, proof: Score) -> None:
        def job() -> MainThreadCallback:
            from puzzle.app.online.sending import with_token
            from puzzle.leaderboard.client import Client

            with Client(account.server) as client:
                request = partial(client.publish, title, proof.level.rows, proof.solution)
                level_id = with_token(client, self.outbox, account, request)
            return partial(self._notices.say, f"Published at {account.server}/levels/{level_id}")

        self._notices.say(f"Sending to {account.server}")
        self._start(job)

    def fetch(self, solution_id: int, use: Callable[[str], None]) -> None:
        def job() -> MainThreadCallback:
            from puzzle.leaderboard.client import Client

            if not (account := self.account()):
                raise UserError("no leaderboard is chosen")
            with Client(account.server) as client:
                return partial(use, client.solution(solution_id))

        self._start(job)

    def tick(self, seconds: float) -> bool:
        """Returns whether there is news."""
        if self._retry_in is not None and not self.is_busy:
            self._retry_in -= seconds
            if self._retry_in <= 0:
                self._retry_in = None
                with self._notices.showing_errors("Your waiting submissions cannot be read"):
                    for account in filter(self.outbox.waiting, self.outbox.accounts()):
                        self._start(partial(self._send, account))
        has_news = not self._finished.empty()
        while not self._finished.empty():
            self._unfinished -= 1
            with self._notices.showing_errors():
                self._finished.get()()
        return has_news

    def _start(self, job: Callable[[], MainThreadCallback]) -> None:
        self._unfinished += 1
        self._jobs.put(job)
        if not self._thread:
            # A daemon, so that quitting never waits for a server. The outbox keeps what was not answered.
            self._thread = threading.Thread(target=self._work, daemon=True)
            self._thread.start()

    def _work(self) -> None:
        while True:
            job = self._jobs.get()
            try:
                self._finished.put(job())
            except UserError as error:
                self._finished.put(partial(self._fail, str(error)))
            except Exception as error:  # if the thread died, every later job would wait for ever
                self._finished.put(partial(self._fail, excerpt(f"{type(error).__name__}: {error}", 200)))

    def _fail(self, cause: str) -> None:
        text = f"Leaderboard: {cause}"
        self._notices.say(text, is_problem=True)
        for key, report in self.statuses.items():
            if report.is_pending:
                self.statuses[key] = SubmissionStatus(text, is_problem=True)

    def _send(self, account: Account) -> MainThreadCallback:
        from puzzle.app.online.sending import send_waiting

        statuses: dict[tuple[str, str], SubmissionStatus] = {}
        will_retry = False
        try:
            for waiting, answer in send_waiting(self.outbox, account):
                key = waiting.level_id, waiting.solution
                if isinstance(answer, RefusedError):
                    statuses[key] = SubmissionStatus(f"Not accepted: {answer}.", is_problem=True)
                elif key in self.statuses:
                    statuses[key] = _accepted(account, waiting.level_id, answer)
        except RefusedError as refusal:
            will_retry = refusal.is_temporary
            text = f"{'Kept, to be sent later' if will_retry else 'Not sent'}: {refusal}."
            for waiting in self.outbox.waiting(account):
                statuses[waiting.level_id, waiting.solution] = SubmissionStatus(text, is_problem=True)

        def finish() -> None:
            self.statuses.update(statuses)
            if will_retry:
                self._retry_in = _RETRY_SECONDS

        return finish


def _accepted(account: Account, level_id: str, receipt: Receipt) -> SubmissionStatus:
    from puzzle.leaderboard.client import Client

    best_first = list(Outcome)
    is_about_pushes = best_first.index(receipt.by_pushes) < best_first.index(receipt.by_moves)
    metric, outcome = (
        (Metric.PUSHES, receipt.by_pushes) if is_about_pushes else (Metric.MOVES, receipt.by_moves)
    )
    try:
        with Client(account.server) as client:
            ranking = client.ranking(level_id, metric, TOP_ENTRIES, account.name)
    except RefusedError:
        return SubmissionStatus(f"Accepted: {outcome} by {metric}.")
    place = f"Rank {ranking.own.rank:,} of {ranking.total:,}" if ranking.own else "Accepted"
    return SubmissionStatus(f"{place} by {metric}: {outcome}.", ranking=ranking)
