import multiprocessing
import time
from contextlib import closing
from datetime import date, timedelta

import pytest

from puzzle import Level
from puzzle.engine.solutions.replay import verify
from puzzle.engine.solutions.score import Metric
from puzzle.leaderboard import daily_maker
from puzzle.leaderboard.daily_levels import WEEK, Made, make_level
from puzzle.leaderboard.daily_maker import DAYS_AHEAD, DailyMaker
from puzzle.leaderboard.storage import backup, days
from puzzle.leaderboard.storage.database import Database
from tests.leaderboard.contests import START, add_days, operate
from tests.leaderboard.harness import hall
from tests.processes import eventually, real_server
from tests.servers import site_at
from tests.solver.brute_force import best_counts

MONDAY = START.date()


@pytest.fixture
def asked(monkeypatch):
    """Makes halls at once in place of real levels. Returns the days that they were made for."""
    asked = []

    def made_in_worker(_, day):
        asked.append(day)
        return Made(hall(len(asked)).rows, "R" * len(asked))

    monkeypatch.setattr(DailyMaker, "_made_in_worker", made_in_worker)
    monkeypatch.setattr(daily_maker, "_LOOK_SECONDS", 0.01)
    monkeypatch.setattr(daily_maker, "_REST_SECONDS", (0, 0))
    return asked


def has_week_from(site, day):
    return not operate(site, days.first_missing, day, day + timedelta(DAYS_AHEAD))


def test_a_server_that_was_down_for_days_starts_with_today(site, set_hour, asked):
    set_hour(24 * 30)
    today = MONDAY + timedelta(30)
    with DailyMaker(site.database).running():
        eventually(lambda: has_week_from(site, today))
    assert asked == [today + timedelta(ahead) for ahead in range(DAYS_AHEAD + 1)]
    assert [day["id"] for day in site.get("/days").json()["days"]] == [hall(1).id]


def test_a_level_that_another_process_stored_first_stands(site, set_hour, asked, monkeypatch, caplog):
    make = DailyMaker._made_in_worker

    def overtaken(maker, day):
        if day == MONDAY:
            operate(site, days.add, day, hall(50).rows, "R" * 50)
        return make(maker, day)

    monkeypatch.setattr(DailyMaker, "_made_in_worker", overtaken)
    with DailyMaker(site.database).running():
        eventually(lambda: has_week_from(site, MONDAY))
    assert (site.get("/daily").json()["id"], caplog.text) == (hall(50).id, "")


def test_a_failure_is_logged_and_tried_again(site, set_hour, asked, caplog):
    operate(site, days.add, MONDAY + timedelta(1), hall(1).rows, "R")  # the board that is made first
    with DailyMaker(site.database).running():
        eventually(lambda: site.get("/daily").status_code == 200)
    assert asked[:2] == [MONDAY, MONDAY]
    assert "no daily level was made" in caplog.text


def test_a_restored_backup_keeps_its_days_and_streaks(site, start, new_database, set_hour, tmp_path):
    add_days(site, 2)
    site.submit("ann", hall(10), "R" * 10)
    backup.back_up(site.database, tmp_path / "backup")
    with closing(Database(url := new_database())) as target:
        backup.restore(tmp_path / "backup", target)
    set_hour(24)
    todays = start(url=url).http.get("/api/v1/daily", headers=site.headers("ann")).json()
    assert (todays["id"], todays["streak"]) == (hall(11).id, 1)


def never_ends(*_):
    time.sleep(600)


@pytest.mark.slow
def test_stopping_does_not_wait_for_a_level(site, monkeypatch):
    monkeypatch.setattr(daily_maker, "make_level", never_ends)
    others = set(multiprocessing.active_children())
    with DailyMaker(site.database).running():
        (worker,) = eventually(lambda: set(multiprocessing.active_children()) - others)
    eventually(lambda: not worker.is_alive())


@pytest.mark.slow
def test_mondays_level_is_easy_and_no_solution_beats_its_par():
    made = make_level(date(2027, 1, 4), "a seed", False)
    score = verify(Level(made.board), made.solution)
    assert score.box_changes <= WEEK[0].most_changes
    assert best_counts(score.level, Metric.MOVES)[0] == score.moves


@pytest.mark.slow
def test_two_new_servers_come_to_one_level(database_url):
    arguments = "--no-bundled", "--database", database_url
    with (
        real_server(*arguments, makes_daily_levels=True) as one,
        real_server(*arguments, makes_daily_levels=True) as other,
        site_at(one.url) as first,
        site_at(other.url) as second,
    ):
        todays = eventually(lambda: (answer := first.get("/daily")).is_success and answer.json(), 120)
        assert second.get(f"/packs/{todays['pack']}").json()["levels"][0]["id"] == todays["id"]
        assert first.get("/packs").json() == []
