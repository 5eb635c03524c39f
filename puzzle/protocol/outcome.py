"""How solutions compare. Between equals, the earlier submission stays ahead."""

from enum import StrEnum

Key = tuple[int, int]
"""A solution's two counts as `Metric.key` orders them. Lower is better."""


class Outcome(StrEnum):
    """What a submission achieved in one ranking."""

    RECORD = "record"
    PERSONAL_BEST = "personal best"
    NO_BETTER = "no better"


def outcome(submitted: Key, own_best: Key | None, record: Key | None) -> Outcome:
    if record is None or submitted < record:
        return Outcome.RECORD
    if own_best is None or submitted < own_best:
        return Outcome.PERSONAL_BEST
    return Outcome.NO_BETTER
