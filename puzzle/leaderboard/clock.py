"""The server's time, as it is stored and sent: UTC to the second, in a text that sorts."""

import math
import time
from datetime import UTC, date, datetime


def now() -> str:
    return stamp(datetime.fromtimestamp(time.time(), UTC))


def today() -> date:
    return datetime.fromtimestamp(time.time(), UTC).date()


def seconds_until(stamped: str) -> int:
    """Returns 0 for a time that has come."""
    return max(0, math.ceil(datetime.fromisoformat(stamped).timestamp() - time.time()))


def stamp(moment: datetime) -> str:
    """Returns a moment as in "2027-01-08T18:00:00Z"."""
    return moment.astimezone(UTC).isoformat(timespec="seconds").replace("+00:00", "Z")
