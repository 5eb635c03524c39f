"""Sending solutions under the player's name, for the game and the commands. It blocks on the network."""

from collections.abc import Iterator
from functools import partial

from puzzle.client.accounts import ask_as, follow_renaming
from puzzle.client.api import Client
from puzzle.client.contests import today_and_contests
from puzzle.player.outbox import Account, Outbox, PendingSubmission
from puzzle.player.solution_store import SolutionStore
from puzzle.protocol.errors import RefusedError
from puzzle.protocol.shapes import ContestState, Receipt


def queue_bests(outbox: Outbox, account: Account) -> list[tuple[str, str]]:
    """Queues the player's unassisted bests for the levels that the server has, and returns them."""
    with Client(account.server) as client:
        # Reading its lists tells the server nothing of the other levels that the player has solved.
        names = [pack.name for pack in client.served_packs()]
        names += [each.name for each in today_and_contests(client, 100)[0] if each.state is ContestState.OPEN]
        level_ids = {each for name in names for each in client.level_ids(name).values()}
    bests = SolutionStore(outbox.path).clean_bests(level_ids)
    outbox.add(account, bests)
    return bests


def send_waiting(
    outbox: Outbox, account: Account
) -> Iterator[tuple[PendingSubmission, Receipt | RefusedError]]:
    """Yields each submission with its final answer. A temporary refusal is raised, and the rest wait."""
    if not (queue := outbox.waiting(account)):
        return
    with Client(account.server) as client:
        for waiting in queue:
            submit = partial(Client.submit, level_id=waiting.level_id, solution=waiting.solution)
            answer = ask_as(client, outbox, account, submit)
            outbox.remove(waiting)
            yield waiting, answer
        follow_renaming(client, outbox, account)
