"""Asking which leaderboard to use, and under what name."""

from collections.abc import Callable

from puzzle.app.dialogs.form import Field, Form
from puzzle.app.online.network import Network
from puzzle.client.accounts import choose_account
from puzzle.client.api import server_address
from puzzle.player.outbox import Account
from puzzle.protocol.links import SignInLink, read_sign_in_link

_EXAMPLE = "for example localhost:8000"


def account_form(
    network: Network, verb: str, note: str, send: Callable[[Account], None], title: str = ""
) -> Form:
    def accept(server: str, name: str, token: str) -> None:
        if link := read_sign_in_link(token) or read_sign_in_link(server):
            network.sign_in(link, send)
        elif token:
            network.sign_in(SignInLink(server, token), send, name)
        else:
            send(choose_account(network.outbox, server, name))

    known = network.account()
    fields = [
        Field("Server", network.outbox.server() or "", _EXAMPLE),
        Field("Your name", known.name if known else ""),
        Field("Sign-in link or token", "", "only if you already have a name there"),
    ]
    form = Form(title or f"{verb} to a leaderboard", note, fields, verb, accept)
    if fields[0].text and not known:
        form.focus(1)
    return form


def server_form(network: Network, suggested: str, then: Callable[[], None]) -> Form:
    """Returns a form that asks for a server alone. A link to one of its pages serves too."""

    def accept(typed: str) -> None:
        if sign_in_link := read_sign_in_link(typed):
            network.sign_in(sign_in_link, lambda _: then())
        else:
            network.outbox.choose_server(server_address(typed))
            then()

    note = "Looking needs no name. If you have one on the server's site, paste its sign-in link here instead."
    field = Field("Server", suggested, _EXAMPLE)
    form = Form("Choose a server", note, [field], "Connect", accept)
    field.is_all_selected = bool(suggested)  # so that typing or pasting replaces it
    return form
