"""All that is sent under the player's name, for the game and the commands. It blocks on the network."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeVar

from puzzle.leaderboard.client import Client, Receipt, checked_token, server_address
from puzzle.leaderboard.errors import RefusedError
from puzzle.leaderboard.links import PackLink, SignInLink
from puzzle.leaderboard.names import LONGEST_NAME, clean, name_key
from puzzle.library.outbox import Account, Outbox, PendingSubmission
from puzzle.library.solution_store import SolutionStore

Answer = TypeVar("Answer")


def choose_account(outbox: Outbox, server: str, name: str, token: str | None) -> Account:
    """Makes what the player typed their account. Another spelling of a name they hold is that name."""
    address, name = server_address(server), clean(name, "name", LONGEST_NAME)
    held = (each.name for each in outbox.accounts() if each.server == address and each.token)
    name = next((each for each in held if name_key(each) == name_key(name)), name)
    return outbox.choose_account(address, name, checked_token(token) if token else None)


def sign_in(outbox: Outbox, link: SignInLink) -> Account:
    """Asks the link's server whose token it holds, and makes that the player's account."""
    with Client(server_address(link.server), checked_token(link.token)) as client:
        try:
            return outbox.choose_account(client.server, client.own_name(), client.token)
        except RefusedError as refusal:
            if refusal.status != 401:
                raise
    raise RefusedError(401, "unauthorized", f"{client.server} does not know that sign-in link: copy it again")


def withdraw_pack(account: Account, key: str) -> PackLink:
    if not account.token:
        raise RefusedError(404, "not_found", f"you have published nothing as {account.name} from here")
    with Client(account.server, account.token) as client:
        return client.withdraw_pack(key)


def queue_bests(outbox: Outbox, account: Account) -> list[tuple[str, str]]:
    """Queues the player's unassisted bests for the levels that the server has, and returns them."""
    with Client(account.server) as client:
        # Reading its lists tells the server nothing of the other levels that the player has solved.
        level_ids = {each for pack in client.served_packs() for each in client.level_ids(pack.name)}
    bests = SolutionStore(outbox.path).clean_bests(level_ids)
    outbox.add(account, bests)
    return bests


def with_token(client: Client, outbox: Outbox, account: Account, request: Callable[[], Answer]) -> Answer:
    """Makes the request, registering the name if it has no token or the server has forgotten it."""
    client.token = next((each.token for each in outbox.accounts() if each.id == account.id), None)
    if had_token := bool(client.token):
        try:
            return request()
        except RefusedError as refusal:
            if refusal.status != 401:
                raise
    try:
        outbox.set_token(account, client.register(account.name))
    except RefusedError as refusal:
        if had_token and refusal.status == 409:
            cause = f"the server does not know this token for {account.name}: ask its operator for a new one"
            raise RefusedError(401, "unauthorized", cause) from None
        raise
    return request()


def send_waiting(
    outbox: Outbox, account: Account
) -> Iterator[tuple[PendingSubmission, Receipt | RefusedError]]:
    """Yields each submission with its final answer. A temporary refusal is raised, and the rest wait."""
    if not (queue := outbox.waiting(account)):
        return
    with Client(account.server) as client:
        for waiting in queue:
            submit = partial(client.submit, waiting.level_id, waiting.solution)
            answer = with_token(client, outbox, account, partial(result_or_final_refusal, submit))
            outbox.remove(waiting)
            yield waiting, answer


def result_or_final_refusal(request: Callable[[], Answer]) -> Answer | RefusedError:
    """Makes the request. A refusal that sending again would not change is returned, not raised."""
    try:
        return request()
    except RefusedError as refusal:
        if refusal.is_temporary or refusal.status == 401:
            raise
        return refusal
