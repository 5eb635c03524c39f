"""Submitting the player's solutions, trying again while a server is down, and saying what became of them."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from puzzle.app.notices import Notices
from puzzle.app.online.batch import Batch, Key
from puzzle.app.online.network import Network
from puzzle.client.accounts import ask_as
from puzzle.client.api import Client
from puzzle.client.sending import queue_bests, send_waiting
from puzzle.engine.solutions.score import Score
from puzzle.engine.wording import counted, sentence
from puzzle.player.outbox import Account, Outbox
from puzzle.protocol.errors import RefusedError
from puzzle.protocol.links import DAILY_PREFIX
from puzzle.protocol.shapes import Daily, Ranking, Receipt

TOP_ENTRIES = 4
_RETRY_SECONDS, _LONGEST_WAIT = 30, 3600


class SubmissionStatus(NamedTuple):
    """What became of a submission."""

    text: str
    is_problem: bool = False
    ranking: Ranking | None = None
    is_pending: bool = False
    server: str = ""
    """Where the ranking came from."""
    daily: Daily | None = None
    """Today's level with the player's result, if that is what was solved."""


class _Round(NamedTuple):
    """One try at sending all that waits. `stop` is the refusal that ended it early."""

    statuses: dict[Key, SubmissionStatus]
    answers: dict[Key, Receipt | RefusedError]
    stop: RefusedError | None = None


class Submitter:
    """Sends what is in the outbox. `statuses` are of the account that submitted last."""

    def __init__(self, network: Network, notices: Notices) -> None:
        self._network, self._outbox, self._notices = network, network.outbox, notices
        self.statuses: dict[Key, SubmissionStatus] = {}
        self._shown_account = 0
        self._batches: dict[int, Batch] = {}  # by the account's id
        self._retry_in: float | None = 1.0  # for what was left waiting last time

    def status_of(self, score: Score) -> SubmissionStatus | None:
        return self.statuses.get((score.level.id, score.solution))

    def submit(self, account: Account, score: Score) -> None:
        key = score.level.id, score.solution
        self._outbox.add(account, [key])
        self._show_statuses_of(account)
        self.statuses[key] = SubmissionStatus(f"Sending to {account.server}", is_pending=True)
        self._start_round(account)

    def submit_bests(self, account: Account, when_sent: Callable[[], None]) -> None:
        """Sends every unassisted best that the server has the level for, and says how they fared."""

        def send(bests: list[Key]) -> None:
            if bests:
                self._batches[account.id] = Batch(set(bests), when_sent)
                self._notices.say(f"Sending {counted(len(bests), 'solution')} to {account.server}")
                self._start_round(account)
            else:
                self._notices.say(f"You have no unassisted solution to a level that {account.server} has.")

        self._notices.say(f"Asking {account.server} which levels it has")
        self._show_statuses_of(account)
        self._network.run(
            partial(queue_bests, self._outbox, account), send, self._network.saying("Nothing is sent")
        )

    def send_waiting(self) -> None:
        self._retry_in = 0.0

    def tick(self, seconds: float) -> None:
        if self._retry_in is not None and not self._network.is_busy:
            self._retry_in -= seconds
            if self._retry_in <= 0:
                self._retry_in = None
                with self._notices.showing_errors("Your waiting submissions cannot be read"):
                    for account in filter(self._outbox.waiting, self._outbox.accounts()):
                        self._start_round(account)

    def _show_statuses_of(self, account: Account) -> None:
        if account.id != self._shown_account:
            self._shown_account, self.statuses = account.id, {}

    def _start_round(self, account: Account) -> None:
        self._network.run(partial(self._send, account), partial(self._finish, account), self._fail)

    def _fail(self, cause: str) -> None:
        text = f"Leaderboard: {cause}"
        self._notices.say(text, is_problem=True)
        for key, report in self.statuses.items():
            if report.is_pending:
                self.statuses[key] = SubmissionStatus(text, is_problem=True)

    def _send(self, account: Account) -> _Round:
        statuses: dict[Key, SubmissionStatus] = {}
        answers: dict[Key, Receipt | RefusedError] = {}
        try:
            for waiting, answer in send_waiting(self._outbox, account):
                key = waiting.level_id, waiting.solution
                answers[key] = answer
                if isinstance(answer, RefusedError):
                    statuses[key] = SubmissionStatus(f"Not accepted: {answer}.", is_problem=True)
                elif key in self.statuses:
                    statuses[key] = _accepted(self._outbox, account, waiting.level_id, answer)
        except RefusedError as refusal:
            text = f"{'Kept, to be sent later' if refusal.is_temporary else 'Not sent'}: {refusal}."
            for waiting in self._outbox.waiting(account):
                statuses[waiting.level_id, waiting.solution] = SubmissionStatus(text, is_problem=True)
            return _Round(statuses, answers, refusal)
        return _Round(statuses, answers)

    def _finish(self, account: Account, sent: _Round) -> None:
        statuses, answers, stop = sent
        batch = self._batches.get(account.id)
        # A status costs a request for its ranking, so a batch's solutions get none of their own.
        quiet = batch.waiting - self.statuses.keys() if batch else set()
        is_shown = account.id == self._shown_account
        for key, answer in answers.items():
            if isinstance(answer, RefusedError) and not (key in quiet or (is_shown and key in self.statuses)):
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


def _accepted(outbox: Outbox, account: Account, level_id: str, receipt: Receipt) -> SubmissionStatus:
    outcome = receipt.outcome[metric := receipt.best_metric]
    is_todays = (receipt.contest or "").startswith(DAILY_PREFIX) and not receipt.is_late
    news = f" {sentence(receipt.contest_news)}" if receipt.contest and not is_todays else ""
    try:
        with Client(account.server) as client:
            ranking = client.ranking(level_id, metric, TOP_ENTRIES, account.name)
            daily = ask_as(client, outbox, account, Client.daily) if is_todays else None
    except RefusedError:
        return SubmissionStatus(f"Accepted: {outcome} by {metric}.{news}")
    place = f"Rank {own.rank:,} of {ranking.total:,}" if (own := ranking.player_entry) else "Accepted"
    text = f"{place} by {metric}: {outcome}.{news}"
    todays = daily if isinstance(daily, Daily) and daily.id == level_id else None
    return SubmissionStatus(text, ranking=ranking, server=account.server, daily=todays)
