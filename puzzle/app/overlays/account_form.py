"""Asking which leaderboard to submit to, and under what name."""

from puzzle.app.online import Online
from puzzle.app.overlays.form import Field, Form
from puzzle.engine.score import Score


def account_form(online: Online, score: Score) -> Form:
    def accept(server: str, name: str, token: str) -> None:
        from puzzle.app.sending import choose_account

        online.submit(choose_account(online.outbox, server, name, token), score)

    known = online.account()
    fields = [
        Field("Server", known.server if known else "", "for example localhost:8000"),
        Field("Your name", known.name if known else ""),
        Field("Token", "", "only if the name is already yours there"),
    ]
    note = "Your name and this solution will be public. Nothing else is sent."
    return Form("Submit to a leaderboard", note, fields, "Submit", accept)
