"""Short words for running contests on a test's server, by a clock that the test sets."""

from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from puzzle.formats.reading import parse_pack
from puzzle.leaderboard import clock
from tests.leaderboard.harness import hall

START = datetime(2027, 1, 4, tzinfo=UTC)  # a Monday


def at(hours):
    return clock.stamp(START + timedelta(hours=hours))


@pytest.fixture
def set_hour(monkeypatch):
    """Sets the clock of every server in this process to some hours after `START`, and at first to that."""

    def set_hour(hours):
        monkeypatch.setattr(clock, "time", SimpleNamespace(time=(START + timedelta(hours=hours)).timestamp))

    set_hour(0)
    return set_hour


def add_contest(site, name, *levels, opens=1, closes=2, **terms):
    """Each level is a `Level`, or its text in a file. The times are in hours."""
    from puzzle.leaderboard.storage import scheduling

    pack = parse_pack("\n\n".join(map(str, levels)).encode())
    return operate(site, scheduling.add, name, pack, opens=at(opens), closes=at(closes), **terms)


def add_days(site, count):
    """Stores daily levels from `START`: `hall(10)`, `hall(11)` and so on."""
    from puzzle.leaderboard.storage import days

    for day in range(count):
        operate(site, days.add, START.date() + timedelta(day), hall(day + 10).rows, "R" * (day + 10))


def operate(site, operation, *arguments, **options):
    with site.database.writing(alone=True) as connection:
        return operation(connection, *arguments, **options)


def contest_standings(site, name):
    page = site.get(f"/contests/{name}/standings").json()
    assert page["total"] == len(page["entries"])
    return [(entry["player"], entry["solved"], entry["moves"], entry["pushes"]) for entry in page["entries"]]
