"""The player's name on a server, and its tokens. A token is stored only once the server has accepted it."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TypeVar

from puzzle.client.api import Client, checked_token, server_address
from puzzle.player.outbox import Account, Outbox, new_token
from puzzle.protocol.errors import RefusedError, suppress_status
from puzzle.protocol.links import SignInLink
from puzzle.protocol.names import LONGEST_NAME, clean, name_key
from puzzle.protocol.shapes import Identity

Answer = TypeVar("Answer")
Request = Callable[[Client], Answer]


def choose_account(outbox: Outbox, server: str, name: str) -> Account:
    """Makes what the player typed their account. Another spelling of a name they hold is that name."""
    address, name = server_address(server), clean(name, "name", LONGEST_NAME)
    if held := account_named(outbox, address, name):
        name = held.name if held.token else name
        outbox.respell(held, name)
    return outbox.choose_account(address, name)


def sign_in(outbox: Outbox, link: SignInLink, name: str = "") -> Account:
    """Asks the server whose token it is, and makes that the player's account. Any `name` must agree."""
    with Client(server_address(link.server), checked_token(link.token)) as client:
        owner = _owner(client)
    if not owner:
        cause = f"{client.server} does not know that sign-in link or token: copy it again"
        raise RefusedError(401, "unauthorized", f"{cause}, or ask its operator for a new one")
    if name and not _goes_by(owner, name):
        raise RefusedError(
            401, "unauthorized", f"that token is for the name {owner.name}, and not for {name}"
        )
    for each in (owner.name, *owner.former_names):
        if held := account_named(outbox, client.server, each):
            outbox.respell(held, owner.name)
    return outbox.choose_account(client.server, owner.name, client.token)


def follow_renaming(client: Client, outbox: Outbox, account: Account) -> None:
    """Gives the account the name that the operator has changed it to, if the server says so now."""
    with suppress(RefusedError):
        if (owner := client.identity()).name != account.name and _goes_by(owner, account.name):
            outbox.respell(account, owner.name)


def sign_in_link(outbox: Outbox, account: Account) -> SignInLink:
    """Returns the account's link. The server is asked only if there are several tokens to choose from."""
    token = account.token
    if outbox.spare_tokens(account):
        with suppress(RefusedError), Client(account.server) as client:
            token = client.token if find_token(client, outbox, account) else token
    if not token:
        raise RefusedError(401, "unauthorized", f"{account.name} has no token yet: submit a solution first")
    return SignInLink(account.server, token)


def ask_as(
    client: Client, outbox: Outbox, account: Account, request: Request[Answer]
) -> Answer | RefusedError:
    """Makes the request under the account's name, which is registered if the server knows none of its tokens.

    A refusal of the request that sending it again would not change is returned, and any other is raised.
    So is a ban, which may be undone.
    """
    client.token = outbox.token(account)
    if client.token:
        with suppress_status(401):
            return _answer(client, request)
    outbox.prepare_to_register(account)
    if not find_token(client, outbox, account):
        _register(client, outbox, account)
    return _answer(client, request)


def _answer(client: Client, request: Request[Answer]) -> Answer | RefusedError:
    try:
        return request(client)
    except RefusedError as refusal:
        if refusal.is_temporary or refusal.status == 401 or refusal.code == "banned":
            raise
        return refusal


def find_token(client: Client, outbox: Outbox, account: Account) -> bool:
    """Gives the client and the account whichever of its tokens the server knows. Returns whether one is."""
    # A server that has moved from http to https is still the one that gave the token.
    plain = account_named(outbox, account.server.replace("https:", "http:", 1), account.name)
    tokens = [outbox.token(account), *outbox.spare_tokens(account), plain and plain.token]
    return _try_tokens(client, outbox, account, tokens)


def _try_tokens(client: Client, outbox: Outbox, account: Account, tokens: Iterable[str | None]) -> bool:
    for token in filter(None, dict.fromkeys(tokens)):
        client.token = token
        if (owner := _owner(client)) and _goes_by(owner, account.name):
            outbox.set_token(account, token)
            return True
    return False


def _register(client: Client, outbox: Outbox, account: Account) -> None:
    """Offers a token that is stored already, so that the name survives an answer that never arrives."""
    had_token = bool(outbox.token(account))
    offered = new_token() if had_token else outbox.spare_tokens(account)[0]
    outbox.add_spare_token(account, offered)
    try:
        outbox.set_token(account, client.register(account.name, offered))
    except RefusedError as refusal:
        if not refusal.is_temporary:
            outbox.drop_spare_token(account, offered)
        if refusal.status == 409:  # it may be the old or the new name of another account here
            others = (
                each.token
                for each in outbox.accounts()
                if each.server == account.server and each.id != account.id
            )
            with suppress_status(403):
                if _try_tokens(client, outbox, account, others):
                    return
        if had_token and refusal.status == 409:
            cause = f"the server does not know this token for {account.name}: ask its operator for a new one"
            raise RefusedError(401, "unauthorized", cause) from None
        raise


def _owner(client: Client) -> Identity | None:
    """Returns whom the client's token belongs to, if the server knows it."""
    with suppress_status(401):
        return client.identity()
    return None


def _goes_by(owner: Identity, name: str) -> bool:
    return name_key(name) in map(name_key, (owner.name, *owner.former_names))


def account_named(outbox: Outbox, server: str, name: str) -> Account | None:
    there = (each for each in outbox.accounts() if each.server == server)
    return next((each for each in there if name_key(each.name) == name_key(name)), None)
