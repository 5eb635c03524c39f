"""Asking which leaderboard to submit to, and under what name."""

from puzzle.app.online import Online
from puzzle.app.overlays.form import Field, Form
from puzzle.engine.score import Score
from puzzle.leaderboard.names import LONGEST_NAME, clean


def account_form(online: Online, score: Score) -> Form:
    def accept(server: str, name: str, token: str) -> None:
        from puzzle.leaderboard.client import checked_token, server_address

        address, shown_name = server_address(server), clean(name, "name", LONGEST_NAME)
        online.submit(
            online.outbox.choose_account(address, shown_name, checked_token(token) if token else None), score
        )

    known = online.account()
    fields = [
        Field("Server", known.server if known else "", "localhost:8000"),
        Field("Your name", known.name if known else ""),
        Field("Token", "", "only if the name is already yours there"),
    ]
    note = "Your name and this solution will be public. Nothing else is sent."
    return Form("Submit to a leaderboard", note, fields, "Submit", accept)
