"""The one thread in which the window talks to servers, so that no frame ever waits."""

import threading
from collections.abc import Callable
from functools import partial
from queue import SimpleQueue
from typing import Any, TypeVar

from puzzle.app.notices import Notices
from puzzle.client.accounts import sign_in
from puzzle.client.api import Client
from puzzle.engine.errors import UserError
from puzzle.engine.wording import excerpt
from puzzle.player.outbox import Account, Outbox
from puzzle.protocol.links import SignInLink

Answer = TypeVar("Answer")
Fail = Callable[[str], None]
"""What is told the cause when a job fails."""


class Network:
    """Runs jobs one after another in a thread, and gives their results to the window's."""

    def __init__(self, notices: Notices) -> None:
        self.outbox = Outbox()
        self._notices = notices
        self._jobs: SimpleQueue[tuple[Callable[[], Any], Callable[[Any], object], Fail]] = SimpleQueue()
        self._finished: SimpleQueue[Callable[[], object]] = SimpleQueue()
        self._thread: threading.Thread | None = None
        self._unfinished = 0

    @property
    def is_busy(self) -> bool:
        return self._unfinished > 0

    def account(self) -> Account | None:
        """Returns the player's account on the server chosen last."""
        return self.outbox.account_on(self.outbox.server())

    def run(self, work: Callable[[], Answer], use: Callable[[Answer], object], fail: Fail) -> None:
        """Does `work` in the thread. `tick` then gives its result to `use`, or the cause to `fail`."""
        self._unfinished += 1
        self._jobs.put((work, use, fail))
        if not self._thread:
            # A daemon, so that quitting never waits for a server. The outbox keeps what was not answered.
            self._thread = threading.Thread(target=self._work, daemon=True)
            self._thread.start()

    def ask(
        self, server: str, request: Callable[[Client], Answer], use: Callable[[Answer], object], fail: Fail
    ) -> None:
        """Runs a request that is given a connection to the server."""

        def work() -> Answer:
            with Client(server) as client:
                return request(client)

        self.run(work, use, fail)

    def sign_in(self, link: SignInLink, then: Callable[[Account], object], name: str = "") -> None:
        def use(account: Account) -> None:
            self._notices.say(f"Signed in as {account.name} at {account.server}")
            then(account)

        self._notices.say("Signing in")
        self.run(partial(sign_in, self.outbox, link, name), use, self.saying("Not signed in"))

    def saying(self, heading: str) -> Fail:
        """Returns a `fail` that shows the cause as a notice."""
        return lambda cause: self._notices.say(f"{heading}: {cause}", is_problem=True)

    def tick(self) -> bool:
        """Uses the results that have come, and returns whether there were any."""
        has_news = not self._finished.empty()
        while not self._finished.empty():
            self._unfinished -= 1
            with self._notices.showing_errors():
                self._finished.get()()
        return has_news

    def _work(self) -> None:
        while True:
            work, use, fail = self._jobs.get()
            try:
                self._finished.put(partial(use, work()))
            except UserError as error:
                self._finished.put(partial(fail, str(error)))
            except Exception as error:  # if the thread died, every later job would wait for ever
                self._finished.put(partial(fail, excerpt(f"{type(error).__name__}: {error}", 200)))
