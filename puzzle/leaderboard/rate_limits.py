"""Rate limits."""

import ipaddress
import logging
import math
import threading
import time
from enum import Enum

from limits import parse
from limits.errors import ConfigurationError, StorageError
from limits.storage import MemoryStorage, storage_from_string
from limits.strategies import FixedWindowRateLimiter

from puzzle.engine.errors import UserError
from puzzle.engine.wording import counted, duration
from puzzle.leaderboard.outage import Outage
from puzzle.protocol.errors import RefusedError

_log = logging.getLogger(__name__)
_ANSWER_SECONDS = 1
_OUTAGE_SECONDS = 5
_WARNINGS = parse("1/hour")


class Rate(Enum):
    """Each thing that is counted: how much is allowed, and its name in a refusal.

    An address's limits leave room for a class of 40.
    """

    REQUESTS_BY_ADDRESS = "12000/minute", "requests from one address"
    WRITES_BY_ADDRESS = "2400/minute", "writes from one address"
    TIME_BY_ADDRESS = "600000/10 minutes", "milliseconds of work for one address"
    HELP_BY_ADDRESS = "300000/10 minutes", "milliseconds of the solver for one address"
    BYTES_BY_ADDRESS = f"{128 << 20}/day", "bytes stored from one address"
    UPLOADS_BY_ADDRESS = f"{256 << 20}/minute", "bytes of large requests from one address"
    NAMES_BY_ADDRESS = "120/hour", "new names from one address"
    PUBLICATIONS_BY_ADDRESS = "600/hour", "publications from one address"
    STARTS_BY_ADDRESS = "2400/hour", "starts of levels from one address"
    REPORTS_BY_ADDRESS = "120/day", "reports from one address"
    SHARES_BY_ADDRESS = "200/hour", "shared packs from one address"
    BYTES_BY_TOKEN = f"{16 << 20}/day", "bytes stored under one name"
    SOLUTIONS_BY_TOKEN = "60/minute", "solutions under one name"
    PUBLICATIONS_BY_TOKEN = "30/hour", "publications under one name"

    def __str__(self) -> str:
        limit = _LIMITS[self]
        return f"{limit.amount:,} {self.value[1]} in {counted(limit.multiples, limit.GRANULARITY.name)}"


_LIMITS = {rate: parse(rate.value[0]) for rate in Rate}


class RateLimiter:
    """Counts requests, and refuses those over their rate. With no storage there are no limits."""

    def __init__(self, storage_url: str | None) -> None:
        self.is_on = bool(storage_url)
        self._shared = None
        self._own = FixedWindowRateLimiter(MemoryStorage())  # also serves while a shared storage is down
        self._own_lock = threading.Lock()  # its storage fails when two threads count at once
        self._outage = Outage(_OUTAGE_SECONDS)
        if storage_url and storage_url != "memory://":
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
            self._shared = FixedWindowRateLimiter(storage)

    def spend(self, rate: Rate, who: str, cost: int = 1) -> None:
        """Counts a cost, and refuses if that passes the limit. A cost of 0 asks whether it was passed."""
        if not (self.is_on and (seconds := self._wait_after(rate, who, cost))):
            return
        with self._own_lock:
            is_news = rate.name.endswith("ADDRESS") and self._own.hit(_WARNINGS, who)
        if is_news:
            _log.warning("%s passed the limit of %s. If it is your proxy, give --trusted-proxy", who, rate)
        message = f"too many requests (the limit is {rate}): try again in {duration(seconds)}"
        raise RefusedError(429, "rate_limited", message, retry_after=seconds)

    def _wait_after(self, rate: Rate, who: str, cost: int) -> int:
        if self._shared and not self._outage.is_on:
            try:
                return _count(self._shared, rate, who, cost)
            except StorageError as error:
                self._outage.begin()
                _log.warning("this process applies the rate limits by itself: %s", error.storage_error)
        with self._own_lock:
            return _count(self._own, rate, who, cost)


def _count(limiter: FixedWindowRateLimiter, rate: Rate, who: str, cost: int) -> int:
    """Counts a cost. Returns the seconds to wait if that passes the limit, or else 0."""
    if limiter.hit(_LIMITS[rate], rate.name, who, cost=cost):
        return 0
    return max(1, math.ceil(limiter.get_window_stats(_LIMITS[rate], rate.name, who).reset_time - time.time()))


def network_of(client: tuple[str, int] | None) -> str:
    """Returns the address that a client is counted under. For IPv6 that is its whole /64."""
    host = client[0] if client else ""
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
