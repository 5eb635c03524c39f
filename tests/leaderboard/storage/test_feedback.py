"""What a publisher hears back, and what becomes of their proof."""

import pytest

from puzzle.engine.errors import UserError
from tests.boards import CORRIDOR, PLAYER_ON_GOAL
from tests.leaderboard.contests import add_contest
from tests.leaderboard.harness import hall, sent_hall

LONG_WAY = sent_hall(3, solution="RlrRR")


def counts(site):
    (level,) = site.http.get("/api/v1/me/packs/halls", headers=site.headers("ann")).json()["levels"]
    return level["started"], level["solvers"], level["is_par_beaten"]


def start(site, level):
    return site.http.post(f"/api/v1/levels/{level.id}/starts").status_code


def test_starts_solvers_and_par_are_counted_and_solved_never_passes_started(site):
    site.publish_pack("ann", LONG_WAY)
    assert counts(site) == (0, 0, False)
    site.submit("bob", hall(3), "RlrRR")
    assert counts(site) == (1, 1, False)
    assert [start(site, level) for level in (hall(3), hall(3), hall(3), hall(4))] == [204, 204, 204, 404]
    site.submit("cy", hall(3), "RRR")
    assert counts(site) == (3, 2, True)


def test_only_its_publisher_sees_a_lone_levels_counts(site):
    site.publish("ann")
    start(site, PLAYER_ON_GOAL)
    path = f"/api/v1/me/levels/{PLAYER_ON_GOAL.id}"
    ann, bob = (site.http.get(path, headers=site.headers(name)) for name in ("ann", "bob"))
    assert (ann.json()["started"], bob.status_code) == (1, 403)


def test_a_proof_is_par_and_its_publisher_is_ranked_only_for_beating_it(site):
    site.publish_pack("ann", LONG_WAY)
    assert (site.get(f"/levels/{hall(3).id}").json()["par"], site.get("/solutions/1").status_code) == (5, 404)
    for solution in ("RlrRR", "RRlrR", "RlrlrRR"):
        assert site.submit("ann", hall(3), solution).json()["code"] == "own_level"
    assert (site.ranking(hall(3)), site.standings("ann.halls")) == ([], [])
    site.submit("ann", hall(3), "RRR")
    assert site.ranking(hall(3)) == [("ann", 3, 3)]


def test_publishing_a_copy_does_not_keep_a_player_out_of_its_ranking(site):
    site.publish_pack("ann", {"board": list(CORRIDOR.rows), "solution": "RR"})
    site.submit("ann", CORRIDOR, "RR")
    assert site.ranking(CORRIDOR) == [("ann", 2, 2)]


def test_a_proved_board_cannot_go_into_a_contest_even_after_it_has_left_its_pack(site, set_hour):
    site.publish_pack("ann", 3, 4)
    site.publish_pack("ann", 4)
    with pytest.raises(UserError, match="already has solutions"):
        add_contest(site, "week", hall(3))
