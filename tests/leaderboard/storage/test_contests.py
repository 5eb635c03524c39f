import random

import pytest

from puzzle import Level
from puzzle.engine.errors import UserError
from puzzle.engine.solutions.score import Metric
from puzzle.formats.reading import parse_pack
from puzzle.leaderboard.storage import contest_standings as stored_standings
from puzzle.leaderboard.storage import moderation, scheduling
from puzzle.leaderboard.verifier import Verifier
from tests.boards import CORRIDOR, TWO_BOXES
from tests.leaderboard.contests import add_contest, at, contest_standings, operate
from tests.leaderboard.harness import OPEN, hall, sent_hall

ROOM = Level.from_text("8#|#6-#|#@$-.--#|#6-#|8#")
ROUND_THE_BOX = "RurrdLulldRR"  # 12 moves and 4 pushes
pytestmark = pytest.mark.usefixtures("set_hour")


def states(site):
    return {each["name"]: each["state"] for each in site.get("/contests").json()["contests"]}


def test_a_contest_opens_closes_and_reveals_by_the_clock_alone(start, set_hour):
    site = start()
    add_contest(site, "one", f"{ROOM}\n\nSolution\nRR\n")
    assert states(site) == {"one": "coming"}
    assert {site.get(path).status_code for path in ("/packs/one", f"/levels/{ROOM.id}")} == {404}
    assert site.submit("ann", ROOM, "RR").json() == site.submit("ann", hall(9), "RR").json()

    set_hour(1)
    tokens, site = site.tokens, start()  # nothing of it is in a process
    site.tokens = tokens
    solution = f"/api/v1/solutions/{site.submit('ann', ROOM, 'udRR').json()['solution_id']}"
    assert states(site) == {"one": "open"}
    assert site.get(f"/levels/{ROOM.id}").json()["par"] is None
    assert site.get("/packs/one").json()["levels"][0]["par"] is None
    askers = {}, site.headers("bob"), site.headers("ann")
    assert [site.http.get(solution, headers=each).status_code for each in askers] == [403, 403, 200]

    set_hour(2)
    assert states(site) == {"one": "closed"}
    assert site.http.get(solution).status_code == 200
    assert site.get(f"/levels/{ROOM.id}").json()["par"] == 2


def test_a_late_solution_is_ranked_on_its_level_and_changes_no_result(site, set_hour):
    add_contest(site, "one", ROOM, opens=0)
    add_contest(site, "two", hall(3), opens=2, closes=3)
    entry = site.submit("ann", ROOM, "40(ud)RR").json()["solution_id"]
    set_hour(2)
    for length in range(30, -1, -1):  # more beaten solutions than are kept
        site.submit("ann", ROOM, "ud" * length + "RR")
    site.submit("bob", ROOM, "RR")
    assert site.ranking(ROOM) == [("ann", 2, 2), ("bob", 2, 2)]
    assert contest_standings(site, "one") == [("ann", 1, 82, 2)]
    assert site.standings("one") == [("ann", 1, 82)]
    assert site.get(f"/solutions/{entry}").json()["moves"] == 82


@pytest.mark.parametrize("late_copy_comes_first", [False, True])
def test_a_solution_counts_if_the_deadline_passes_during_its_replay(
    site, set_hour, monkeypatch, late_copy_comes_first
):
    add_contest(site, "one", ROOM, opens=0)
    verify = Verifier.verify

    def slowly(*arguments):
        set_hour(2)
        monkeypatch.setattr(Verifier, "verify", verify)
        if late_copy_comes_first:
            site.submit("ann", ROOM, "RR")
        return verify(*arguments)

    monkeypatch.setattr(Verifier, "verify", slowly)
    site.submit("ann", ROOM, "RR")
    assert contest_standings(site, "one") == [("ann", 1, 2, 2)]


@pytest.mark.parametrize("by", Metric)
def test_standings_agree_with_adding_up_every_solution(site, set_hour, by):
    levels = [ROOM, Level.from_text("9#|#7-#|#@$-.---#|#7-#|9#")]
    add_contest(site, "one", *levels, opens=0, closes=25, by=by)
    chance, bests = random.Random(1), {}
    for hour in range(30):
        set_hour(hour)
        name, level = chance.choice("abcde"), chance.choice(levels)
        moves = "ud" * chance.randrange(3) + chance.choice(["7(ud)RR", ROUND_THE_BOX])
        receipt = site.submit(name, level, moves).json()
        entry = (*by.key(receipt["moves"], receipt["pushes"]), hour)
        if hour < 25:
            own = bests.setdefault(name, {})
            own[level] = min(entry, own.get(level, entry))
    totals = []
    for name, own in bests.items():
        majors, minors, hours = zip(*own.values(), strict=True)
        totals.append((-len(own), sum(majors), sum(minors), max(hours), name))
    expected = [(name, -solved, *by.key(major, minor)) for solved, major, minor, _, name in sorted(totals)]
    assert contest_standings(site, "one") == expected
    operate(site, stored_standings.rebuild, "one", by)
    assert contest_standings(site, "one") == expected
    operate(site, moderation.remove_player, expected[0][0])
    assert contest_standings(site, "one") == expected[1:]


def test_a_contest_hides_its_board_in_every_pack_that_holds_it(site, set_hour):
    add_contest(site, "one", CORRIDOR, hall(3))
    assert site.titles("samples") == ["Second", "Third"]
    assert site.get(f"/levels/{TWO_BOXES.id}").json()["number"] == 1
    assert site.publish_pack("ann", 3).json()["code"] == "reserved"
    set_hour(1)
    name = site.publish_pack("ann", sent_hall(3)).json()["name"]
    assert site.titles("samples") == ["First", "Second", "Third"]
    assert site.get(f"/levels/{hall(3).id}", pack=name).json()["par"] is None


def test_only_new_playable_boards_go_in(site):
    add_contest(site, "one", ROOM)
    site.submit("ann", OPEN, "RR")
    site.publish_pack("ann", 5)
    for name, levels, terms, cause in [
        ("two", [hall(3), OPEN], {}, "level 2 cannot go into a contest: its board already has solutions"),
        ("two", [hall(5)], {}, "already has solutions"),
        ("two", [ROOM], {}, "its board is in the contest one"),
        ("two", [hall(3), hall(3)], {}, "level 2 has the same board as level 1"),
        ("two", ["#####\n#@$ #\n#####"], {}, "level 1 cannot be played"),
        ("two", [hall(3)], {"opens": 3}, "not after it opens"),
        ("two", [hall(3)], {"opens": -2, "closes": -1}, "it is already 2027-01-04T00:00:00Z"),
        ("two", [hall(3)], {"season": "a/b"}, "a season's name .* such as a-b"),
        ("Week 2", [hall(3)], {}, "such as week-2"),
        ("daily-2", [hall(3)], {}, "kept for the daily levels"),
        *((name, [hall(3)], {}, "already a contest or a pack") for name in ("one", "samples", "tutorial")),
    ]:
        with pytest.raises(UserError, match=cause):
            add_contest(site, name, *levels, **terms)
    assert states(site) == {"one": "coming"}


def test_no_served_pack_takes_a_contest_s_place(start):
    add_contest(start(), "one", ROOM)
    with pytest.raises(UserError, match="there is a contest named one"):
        start({"one": parse_pack(str(ROOM).encode())})


def test_a_contest_can_be_changed_until_it_closes(site, set_hour):
    add_contest(site, "one", ROOM)
    operate(site, scheduling.change, "one", opens=at(0), by=Metric.PUSHES, description="Try udududududududRR")
    with pytest.raises(UserError, match="opened at"):
        operate(site, scheduling.change, "one", opens=at(1))
    changed = operate(site, scheduling.change, "one", closes=at(5), title="First")
    assert (changed.title, changed.description, changed.by, changed.closes) == (
        "First",
        "Try …",
        "pushes",
        at(5),
    )
    set_hour(5)
    with pytest.raises(UserError, match="closed at"):
        operate(site, scheduling.change, "one", closes=at(9))


def test_cancelling_loses_no_solution(site):
    add_contest(site, "one", ROOM)
    operate(site, scheduling.cancel, "one")
    add_contest(site, "one", ROOM, opens=0)
    site.submit("ann", ROOM, "RR")
    operate(site, scheduling.cancel, "one")
    assert (states(site), site.shown(ROOM), site.get("/solutions/1").status_code) == ({}, None, 404)
    operate(site, scheduling.bring_back, "one")
    assert contest_standings(site, "one") == [("ann", 1, 2, 2)]


def test_a_season_gives_points_for_players_beaten_and_so_few_for_an_easy_contest(site, set_hour):
    def season():
        return [tuple(each.values()) for each in site.get("/seasons/spring/standings").json()["entries"]]

    add_contest(site, "easy", hall(3), opens=0, closes=1, season="spring")
    add_contest(site, "hard", ROOM, opens=0, closes=2, season="spring")
    for name in ("ann", "bob", "cy", "di"):
        site.submit(name, hall(3), "RRR")
    site.submit("cy", ROOM, "udRR")
    site.submit("di", ROOM, "RR")
    assert season() == []
    set_hour(1)
    assert season() == [(1, name, 1) for name in ("ann", "bob", "cy", "di")]
    set_hour(2)
    assert season() == [(1, "di", 5), (2, "cy", 4), (3, "ann", 1), (3, "bob", 1)]
    operate(site, moderation.remove_player, "di")
    assert season() == [(1, "cy", 4), (2, "ann", 1), (2, "bob", 1)]
    assert site.get("/seasons/autumn/standings").status_code == 404
