"""The server's time, as it is stored and sent: UTC to the second, in a text that sorts."""

import time
from datetime import UTC, datetime


def now() -> str:
    return stamp(datetime.fromtimestamp(time.time(), UTC))


def stamp(moment: datetime) -> str:
    """Returns a moment as in "2027-01-08T18:00:00Z"."""
    return moment.astimezone(UTC).isoformat(timespec="seconds").replace("+00:00", "Z")
