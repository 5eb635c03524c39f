"""A server's contests, as the game and the commands tell of them."""

from contextlib import suppress
from datetime import datetime

from puzzle.client.api import Client
from puzzle.protocol.errors import RefusedError
from puzzle.protocol.shapes import Contest, ContestState


def today_and_contests(client: Client, limit: int, offset: int = 0) -> tuple[list[Contest], int]:
    """Returns a page of the contests, after today's level on the first, and how many there are with that."""
    page, today = client.contests(limit, offset), []
    with suppress(RefusedError):  # it may be turned off, or still being made
        today = [contest] if (contest := client.contest(client.daily().pack)) else []
    return page.contests if offset else today + page.contests, page.total + len(today)


def state_in_words(contest: Contest) -> str:
    """Says when a contest opens or closes, in this computer's zone: "Open until 8 Jan 2027, 19:00"."""
    words, time = {
        ContestState.COMING: ("Opens on", contest.opens),
        ContestState.OPEN: ("Open until", contest.closes),
        ContestState.CLOSED: ("Closed on", contest.closes),
    }[contest.state]
    with suppress(ValueError, OverflowError, OSError):
        moment = datetime.fromisoformat(time).astimezone()
        time = f"{moment.day} {moment:%b %Y, %H:%M}"
    return f"{words} {time}"
