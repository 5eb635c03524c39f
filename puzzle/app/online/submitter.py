"""The leaderboard as the game sees it. One background thread does the talking, so no frame ever waits."""

import threading
from collections.abc import Callable
from functools import partial
from queue import SimpleQueue
from typing import NamedTuple, TypeVar

from puzzle.app.notices import Notices
from puzzle.app.online.batch import Batch, Key
from puzzle.client.accounts import sign_in, with_token
from puzzle.client.api import Client, Ranking, Receipt
from puzzle.client.sending import queue_bests, send_waiting
from puzzle.engine.errors import UserError
from puzzle.engine.solutions.score import Metric, Score
from puzzle.engine.wording import counted, excerpt
from puzzle.player.outbox import Account, Outbox
from puzzle.protocol.errors import RefusedError
from puzzle.protocol.links import SignInLink
from puzzle.protocol.outcome import Outcome

TOP_ENTRIES = 4
_RETRY_SECONDS, _LONGEST_WAIT = 30, 3600

Answer = TypeVar("Answer")
MainThreadCallback = Callable[[], object]
"""What a job leaves for the main thread to do."""
Job = Callable[[], MainThreadCallback]


class SubmissionStatus(NamedTuple):
    """What became of a submission."""

    text: str
    is_problem: bool = False
    ranking: Ranking | None = None
    is_pending: bool = False
    server: str = ""
    """Where the ranking came from."""


class Submitter:
    """Makes every request to a server in a thread, and gives their results to the main one."""

    def __init__(self, notices: Notices) -> None:
        self.outbox = Outbox()
        self.statuses: dict[Key, SubmissionStatus] = {}
        self._shown_account = 0  # the id of the account that the statuses are of
        self._batches: dict[int, Batch] = {}  # by the account's id
        self._notices = notices
        self._jobs: SimpleQueue[tuple[Job, Callable[[str], None]]] = SimpleQueue()
        self._finished: SimpleQueue[MainThreadCallback] = SimpleQueue()
        self._thread: threading.Thread | None = None
        self._unfinished = 0
        self._retry_in: float | None = 1.0  # for what was left waiting last time

    @property
    def is_busy(self) -> bool:
        return self._unfinished > 0

    def account(self) -> Account | None:
        """Returns the player's account on the server chosen last."""
        return self.outbox.account_on(self.outbox.server())

    def status_of(self, score: Score) -> SubmissionStatus | None:
        return self.statuses.get((score.level.id, score.solution))

    def submit(self, account: Account, score: Score) -> None:
        key = score.level.id, score.solution
        self.outbox.add(account, [key])
        self._show_statuses_of(account)
        self.statuses[key] = SubmissionStatus(f"Sending to {account.server}", is_pending=True)
        self._start(partial(self._send, account))

    def submit_bests(self, account: Account, when_sent: Callable[[], None]) -> None:
        """Sends every unassisted best that the server has the level for, and says how they fared."""

        def send(bests: list[Key]) -> None:
            if bests:
                self._batches[account.id] = Batch(set(bests), when_sent)
                self._notices.say(f"Sending {counted(len(bests), 'solution')} to {account.server}")
                self._start(partial(self._send, account))
            else:
                self._notices.say(f"You have no unassisted solution to a level that {account.server} has.")

        self._notices.say(f"Asking {account.server} which levels it has")
        self._show_statuses_of(account)
        self.run(partial(queue_bests, self.outbox, account), send, self.saying("Nothing is sent"))

    def run(
        self,
        work: Callable[[], Answer],
        use: Callable[[Answer], object],
        fail: Callable[[str], None] | None = None,
    ) -> None:
        """Does `work` in the thread. The main one then gives its result to `use`, or the cause to `fail`."""
        self._start(lambda: partial(use, work()), fail)

    def ask(
        self,
        server: str,
        request: Callable[[Client], Answer],
        use: Callable[[Answer], object],
        fail: Callable[[str], None] | None = None,
    ) -> None:
        """Runs a request that is given a connection to the server."""

        def work() -> Answer:
            with Client(server) as client:
                return request(client)

        self.run(work, use, fail)

    def ask_as(
        self,
        account: Account,
        request: Callable[[Client], Answer],
        use: Callable[[Answer], object],
        fail: Callable[[str], None],
    ) -> None:
        """Runs a request under the account's name, which is registered if need be."""

        def signed(client: Client) -> Answer:
            return with_token(client, self.outbox, account, partial(request, client))

        self._notices.say(f"Sending to {account.server}")
        self.ask(account.server, signed, use, fail)

    def sign_in(self, link: SignInLink, then: Callable[[Account], object], name: str = "") -> None:
        def use(account: Account) -> None:
            self._show_statuses_of(account)
            self._notices.say(f"Signed in as {account.name} at {account.server}")
            then(account)

        self._notices.say("Signing in")
        self.run(partial(sign_in, self.outbox, link, name), use, self.saying("Not signed in"))

    def saying(self, heading: str) -> Callable[[str], None]:
        """Returns a `fail` that shows the cause as a notice."""
        return lambda cause: self._notices.say(f"{heading}: {cause}", is_problem=True)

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

    def _show_statuses_of(self, account: Account) -> None:
        if account.id != self._shown_account:
            self._shown_account, self.statuses = account.id, {}

    def _start(self, job: Job, fail: Callable[[str], None] | None = None) -> None:
        self._unfinished += 1
        self._jobs.put((job, fail or self._fail))
        if not self._thread:
            # A daemon, so that quitting never waits for a server. The outbox keeps what was not answered.
            self._thread = threading.Thread(target=self._work, daemon=True)
            self._thread.start()

    def _work(self) -> None:
        while True:
            job, fail = self._jobs.get()
            try:
                self._finished.put(job())
            except UserError as error:
                self._finished.put(partial(fail, str(error)))
            except Exception as error:  # if the thread died, every later job would wait for ever
                self._finished.put(partial(fail, excerpt(f"{type(error).__name__}: {error}", 200)))

    def _fail(self, cause: str) -> None:
        text = f"Leaderboard: {cause}"
        self._notices.say(text, is_problem=True)
        for key, report in self.statuses.items():
            if report.is_pending:
                self.statuses[key] = SubmissionStatus(text, is_problem=True)

    def _send(self, account: Account) -> MainThreadCallback:
        statuses: dict[Key, SubmissionStatus] = {}
        answers: dict[Key, Receipt | RefusedError] = {}
        stop: RefusedError | None = None
        try:
            for waiting, answer in send_waiting(self.outbox, account):
                key = waiting.level_id, waiting.solution
                answers[key] = answer
                if isinstance(answer, RefusedError):
                    statuses[key] = SubmissionStatus(f"Not accepted: {answer}.", is_problem=True)
                elif key in self.statuses:
                    statuses[key] = _accepted(account, waiting.level_id, answer)
        except RefusedError as refusal:
            stop = refusal
            text = f"{'Kept, to be sent later' if refusal.is_temporary else 'Not sent'}: {refusal}."
            for waiting in self.outbox.waiting(account):
                statuses[waiting.level_id, waiting.solution] = SubmissionStatus(text, is_problem=True)

        def finish() -> None:
            batch = self._batches.get(account.id)
            # A status costs a request for its ranking, so a batch's solutions get none of their own.
            quiet = batch.waiting - self.statuses.keys() if batch else set()
            is_shown = account.id == self._shown_account
            for key, answer in answers.items():
                if isinstance(answer, RefusedError) and not (
                    key in quiet or (is_shown and key in self.statuses)
                ):
                    text = f"{account.server} did not accept a solution that was waiting: {answer}."
                    self._notices.say(text, is_problem=True)
            if is_shown:
                self.statuses.update({key: status for key, status in statuses.items() if key not in quiet})
            if stop and stop.is_temporary:
                self._retry_in = min(stop.retry_after or _RETRY_SECONDS, _LONGEST_WAIT)
            if batch:
                batch.record(answers)
                # A server that stays down is tried again and again, and that is no news.
                if (report := batch.report(stop)) != batch.last_report:
                    batch.last_report = report
                    self._notices.say(report, is_problem=batch.has_problem(stop))
                if not batch.waiting:
                    del self._batches[account.id]
                if answers:
                    batch.when_sent()

        return finish


def _accepted(account: Account, level_id: str, receipt: Receipt) -> SubmissionStatus:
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
    return SubmissionStatus(f"{place} by {metric}: {outcome}.", ranking=ranking, server=account.server)
