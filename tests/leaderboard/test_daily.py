from datetime import timedelta

import pytest

from puzzle.leaderboard.features import Feature
from puzzle.leaderboard.storage import closed_features, days, moderation
from tests.leaderboard.contests import START, add_days, at, operate
from tests.leaderboard.harness import hall


def todays(site, name=None):
    return site.http.get("/api/v1/daily", headers=site.headers(name) if name else {}).json()


def solve(site, name, day):
    assert site.submit(name, hall(day + 10), "R" * (day + 10)).status_code == 200


def test_todays_level_has_its_par_and_tomorrows_is_hidden(site, set_hour):
    add_days(site, 2)
    set_hour(23)
    assert todays(site) == {
        "date": "2027-01-04",
        "id": hall(10).id,
        "pack": "daily-2027-01-04",
        "title": "Mon 4 Jan 2027",
        "par": 10,
        "closes": at(24),
        "players": 0,
        "moves": None,
        "is_solved_on_its_day": False,
        "streak": None,
        "seconds_left": 3600,
        "histogram": [],
    }
    assert site.get("/days").json()["total"] == 1
    for path in (f"/levels/{hall(11).id}", "/packs/daily-2027-01-05", "/contests/daily-2027-01-05"):
        assert site.get(path).status_code == 404
    set_hour(24)
    assert todays(site)["id"] == hall(11).id
    assert [day["date"] for day in site.get("/days").json()["days"]] == ["2027-01-05", "2027-01-04"]


def test_a_streak_lasts_until_a_day_is_missed_and_a_late_win_does_not_mend_it(site, set_hour):
    add_days(site, 5)
    for day in (0, 1):
        set_hour(24 * day + 23.99)
        assert todays(site, "ann")["streak"] == day
        solve(site, "ann", day)
        assert todays(site, "ann")["streak"] == day + 1
    set_hour(24 * 3)
    solve(site, "ann", 2)
    assert todays(site, "ann")["streak"] == 0
    solve(site, "ann", 3)
    assert (todays(site, "ann")["streak"], todays(site, "bob")["streak"]) == (1, 0)
    listed = site.http.get("/api/v1/days?offset=1&limit=2", headers=site.headers("ann")).json()["days"]
    assert [(day["moves"], day["is_solved_on_its_day"]) for day in listed] == [(12, False), (11, True)]


def test_a_level_that_is_not_made_yet_is_worth_asking_for_again(site):
    answer = site.get("/daily")
    assert (answer.status_code, answer.json()["code"]) == (503, "not_ready")
    assert answer.headers["retry-after"]


def test_a_removed_level_is_not_promised_again(site, set_hour):
    add_days(site, 1)
    operate(site, moderation.set_level_removed, hall(10).id, True)
    assert todays(site)["detail"] == "the operator has removed today's level"


@pytest.mark.parametrize("hides_solutions", [False, True])
def test_there_are_none_when_turned_off_or_when_all_solutions_are_hidden(start, set_hour, hides_solutions):
    site = start(hides_solutions=hides_solutions)
    add_days(site, 1)
    operate(site, closed_features.set_open, Feature.DAILY, hides_solutions)
    assert site.get("/daily").status_code == site.get("/days").status_code == 404
    tomorrow = START.date() + timedelta(1)
    assert operate(site, days.first_missing, tomorrow, tomorrow) == (tomorrow if hides_solutions else None)
