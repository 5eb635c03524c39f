"""Emptying the outbox, for the game and the command line alike. All of it blocks on the network."""

from collections.abc import Iterator

from puzzle.leaderboard.client import Client, Receipt
from puzzle.leaderboard.refusals import RefusedError
from puzzle.library.outbox import Account, Outbox, Waiting


def sign_in(client: Client, outbox: Outbox, account: Account) -> None:
    """Registers the name, the first time that the server can be reached."""
    stored = next((each.token for each in outbox.accounts() if each.id == account.id), None)
    client.token = stored or outbox.set_token(account, client.register(account.name)).token


def send_waiting(outbox: Outbox, account: Account) -> Iterator[tuple[Waiting, Receipt | RefusedError]]:
    """Each submission with the server's last word on it. Other refusals are raised, and the rest wait."""
    if not (queue := outbox.waiting(account)):
        return
    with Client(account.server) as client:
        sign_in(client, outbox, account)
        for waiting in queue:
            try:
                answer: Receipt | RefusedError = client.submit(waiting.level_id, waiting.solution)
            except RefusedError as refusal:
                if refusal.is_temporary or refusal.status == 401:
                    raise
                answer = refusal
            outbox.remove(waiting)
            yield waiting, answer
