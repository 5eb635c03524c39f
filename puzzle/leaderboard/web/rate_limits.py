"""Rate limits."""

import ipaddress
import logging
import math
import time
from enum import Enum, unique

from limits import parse
from limits.errors import ConfigurationError, StorageError
from limits.storage import storage_from_string
from limits.strategies import FixedWindowRateLimiter

from puzzle.engine.errors import UserError
from puzzle.engine.wording import counted
from puzzle.leaderboard.errors import RefusedError
from puzzle.leaderboard.outage import Outage
from puzzle.leaderboard.sharing.limits import SHARES_BY_ADDRESS

_log = logging.getLogger(__name__)
_ANSWER_SECONDS = 1
_OUTAGE_SECONDS = 5


@unique  # a repeated value would be another name for the first, and share its count
class Rate(Enum):
    """Each thing that is counted, and how many of it are allowed."""

    REQUESTS_BY_ADDRESS = "1200/minute"
    WRITES_BY_ADDRESS = "240/minute"
    NAMES_BY_ADDRESS = "20/hour"
    SOLUTIONS_BY_TOKEN = "60/minute"
    LEVELS_BY_TOKEN = "30/hour"
    SHARES_BY_ADDRESS = SHARES_BY_ADDRESS


_LIMITS = {rate: parse(rate.value) for rate in Rate}


class RateLimiter:
    """Counts requests, and refuses those over their rate. With no storage there are no limits."""

    def __init__(self, storage_url: str | None) -> None:
        self._limiter = None
        self._outage = Outage(_OUTAGE_SECONDS)
        if storage_url:
            try:
                storage = storage_from_string(
                    storage_url,
                    wrap_exceptions=True,
                    socket_timeout=_ANSWER_SECONDS,
                    socket_connect_timeout=_ANSWER_SECONDS,
                )
            except (ConfigurationError, ValueError):
                raise UserError("the rate limit storage needs a redis:// URL and the `redis` extra") from None
            if not storage.check():
                raise UserError("the rate limit storage cannot be reached")
            self._limiter = FixedWindowRateLimiter(storage)

    @property
    def is_on(self) -> bool:
        return self._limiter is not None

    def spend(self, rate: Rate, who: str) -> None:
        try:
            if not self._limiter or self._outage.is_on or self._limiter.hit(_LIMITS[rate], rate.name, who):
                return
            reset_time = self._limiter.get_window_stats(_LIMITS[rate], rate.name, who).reset_time
        except StorageError as error:
            # An outage of the counters should not take the leaderboard down too.
            self._outage.begin()
            _log.warning("rate limits are not being applied: %s", error.storage_error)
            return
        seconds = max(1, math.ceil(reset_time - time.time()))
        wait = counted(math.ceil(seconds / 60), "minute")
        message = f"too many requests (the limit is {rate.value}): try again in {wait}"
        raise RefusedError(429, "rate_limited", message, retry_after=seconds)


def network_of(client: tuple[str, int] | None) -> str:
    """Returns the address that a client is counted under. For IPv6 that is its whole /64."""
    host = client[0] if client else ""
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
