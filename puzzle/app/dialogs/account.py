"""Asking which leaderboard to send something to, and under what name."""

from collections.abc import Callable

from puzzle.app.dialogs.form import Field, Form
from puzzle.app.online.submitter import Submitter
from puzzle.library.outbox import Account


def account_form(online: Submitter, verb: str, note: str, send: Callable[[Account], None]) -> Form:
    def accept(server: str, name: str, token: str) -> None:
        from puzzle.app.online.sending import choose_account

        send(choose_account(online.outbox, server, name, token))

    known = online.account()
    fields = [
        Field("Server", known.server if known else "", "for example localhost:8000"),
        Field("Your name", known.name if known else ""),
        Field("Token", "", "only if the name is already yours there"),
    ]
    return Form(f"{verb} to a leaderboard", note, fields, verb, accept)
