"""How solutions compare. Between equals, the earlier submission stays ahead."""

from enum import StrEnum

Key = tuple[int, int]
"""From `Metric.key`."""


class Outcome(StrEnum):
    RECORD = "record"
    PERSONAL_BEST = "personal best"
    NO_BETTER = "no better"


def outcome(submitted: Key, own_best: Key | None, record: Key | None) -> Outcome:
    if record is None or submitted < record:
        return Outcome.RECORD
    if own_best is None or submitted < own_best:
        return Outcome.PERSONAL_BEST
    return Outcome.NO_BETTER
