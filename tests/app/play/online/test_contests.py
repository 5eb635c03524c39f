from puzzle.app.play.online.online_browser import Tab
from puzzle.engine.solutions.score import Metric
from puzzle.player.outbox import Outbox
from tests.app.harness import app_on, fill_in, finish_work, tap
from tests.boards import CORRIDOR
from tests.leaderboard.contests import add_contest, add_days
from tests.leaderboard.harness import hall


def done(app, *keys):
    tap(app, *keys)
    finish_work(app)
    return app


def test_a_contest_is_listed_played_entered_and_ranked(serve, set_hour):
    site, app = serve(), app_on(CORRIDOR)
    add_days(site, 1)
    add_contest(site, "now", hall(3), opens=0, by=Metric.PUSHES)
    add_contest(site, "next", hall(4))
    Outbox().choose_server(site.url)
    assert [row.name for row in done(app, "G", "Tab").dialog.listing.rows] == [
        "daily-2027-01-04",
        "next",
        "now",
    ]
    assert done(app, "Down", "Enter").dialog.tab is Tab.CONTESTS
    assert done(app, "Down", "Enter").screen.place.level == hall(3)
    tap(app, "Right", "Right", "Right", "M")
    fill_in(app, "ann")
    assert done(app).screen.online.status.text.endswith("In time for now.")
    listing = done(app, "G", "Tab", "Tab").dialog.listing
    assert (listing.contest.by, [(row.player, row.pushes) for row in listing.rows]) == (
        "pushes",
        [("ann", 3)],
    )


def test_today_s_level_gives_a_streak_a_histogram_and_a_line_to_share(serve, set_hour):
    site, app = serve(), app_on(CORRIDOR)
    add_days(site, 1)
    tap(app, "Shift+G")
    fill_in(app, site.url)
    assert done(app).screen.place.level == hall(10)
    tap(app, *["Right"] * 10, "M")
    fill_in(app, "ann")
    daily = done(app).screen.online.status.daily
    assert (daily.streak, daily.histogram[0].players, daily.histogram[0].is_own) == (1, 1, True)
    tap(app, "Ctrl+Shift+G")
    line = app.services.clipboard.get_clipboard_text()
    assert line == f"Pushback 2027-01-04 ★★★ 10 moves (par 10) {site.url}/daily/2027-01-04"
