from tests.leaderboard.contests import add_days
from tests.leaderboard.harness import hall


def test_a_visitor_is_told_that_todays_level_is_being_made(site):
    page = site.http.get("/daily")
    assert "being made" in page.text
    assert page.headers["refresh"]


def test_only_days_that_have_begun_can_be_played(site, set_hour):
    add_days(site, 3)
    set_hour(25)
    for path, shown in {"/": {1}, "/days": {0, 1}, "/daily": {0, 1}, "/daily/2027-01-06": set()}.items():
        text = site.http.get(path).text
        assert {day for day in range(3) if hall(day + 10).id in text} == shown
    assert 'id="hint"' not in site.http.get("/daily").text
    assert 'id="hint"' in site.http.get("/daily/2027-01-04").text
    for day in ("2027-01-06", "2027-01-03", "2027-02-30", "0000-01-01", "soon"):
        assert site.http.get(f"/daily/{day}").status_code == 404


def test_a_replay_is_offered_once_its_day_is_over(site, set_hour):
    add_days(site, 1)
    site.submit("ann", hall(10), "R" * 10)
    assert "/solutions/" not in site.http.get("/daily").text
    set_hour(24)
    assert "/solutions/" in site.http.get("/daily/2027-01-04").text


def test_daily_levels_take_one_line_of_a_players_page_and_none_of_the_list_of_packs(site, set_hour):
    listed = site.get("/packs").json()
    add_days(site, 2)
    for day in (0, 1):
        set_hour(24 * day)
        site.submit("ann", hall(day + 10), "R" * (day + 10))
    text = site.http.get("/player?name=ann").text
    assert "2 won on their day. Streak: 2 days." in text
    assert "daily-2027" not in text
    assert site.get("/packs").json() == listed
