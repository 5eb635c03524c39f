"""Publishing a pack again after its boards were edited."""

import pytest
from sqlalchemy import func, select

from puzzle import Level
from puzzle.engine.solutions.replay import verify
from puzzle.leaderboard import carrying
from puzzle.leaderboard.storage import edits, moderation, rebuild, schema
from puzzle.leaderboard.verifier import Verifier
from tests.leaderboard.contests import add_contest, operate
from tests.leaderboard.harness import OPEN, hall, sent_hall

ROOM = Level.from_text("7#|#5-#|#-@$-.#|#5-#|7#")
CORNER = Level.from_text("7#|#4-##|#-@$-.#|#5-#|7#")
NO_TOP = Level.from_text("7#|#-@$-.#|#5-#|7#")  # every coordinate shifts
BY_THE_TOP, BY_THE_BOTTOM = "udRR", "duRR"


def sent(level, title="Room", solution="lrlrRR"):
    return {"title": title, "board": list(level.rows), "solution": solution}


def entries(site, level):
    return site.get(f"/levels/{level.id}/ranking").json()["entries"]


def names(site, level):
    return [entry["player"] for entry in entries(site, level)]


def leads_to(site, level):
    answer = site.http.get(f"/levels/{level.id}", follow_redirects=False)
    return answer.headers.get("location", "").removeprefix("/levels/")


def stored(site):
    with site.database.reading() as connection:
        return connection.scalar(select(func.count()).select_from(schema.solutions))


@pytest.fixture
def played(site):
    site.publish_pack("ann", sent(ROOM), 9)
    for name, solution in (("cy", BY_THE_BOTTOM), ("bob", BY_THE_TOP), ("di", BY_THE_BOTTOM)):
        site.submit(name, ROOM, solution)
    return site


def test_walling_a_corner_keeps_ranks_ties_times_and_links(played):
    for name in ("di", "cy"):
        played.submit(name, hall(9), "9R")
    for _ in range(5):
        played.http.post(f"/api/v1/levels/{ROOM.id}/starts")
    before = entries(played, ROOM), played.standings("ann.halls"), played.standings("community")
    answer = played.publish_pack("ann", 9, sent(CORNER, "Another name")).json()
    assert (answer["edited"], answer["carried"], answer["left_behind"]) == (["Another name"], 3, 0)
    assert (entries(played, CORNER), played.standings("ann.halls"), played.standings("community")) == before
    for path in ("/levels/{}?pack=ann.halls", "/api/v1/levels/{}/ranking?by=pushes", "/api/v1/levels/{}"):
        moved = played.http.get(path.format(ROOM.id), follow_redirects=False)
        assert (moved.status_code, moved.headers["location"]) == (307, path.format(CORNER.id))
    own = played.http.get("/api/v1/me/packs/halls", headers=played.headers("ann")).json()
    assert own["levels"][1]["started"] == 5


def test_the_author_is_told_first_and_what_stays_behind_returns_with_its_board(played):
    before = entries(played, ROOM)
    refusal = played.publish_pack("ann", sent(NO_TOP), 9)
    assert (refusal.status_code, refusal.json()["code"]) == (409, "leaves_solutions")
    assert refusal.json()["detail"] == '1 solution will not carry over (1 on "Room"), and 2 will'
    assert entries(played, ROOM) == before

    played.publish_pack("ann", sent(NO_TOP), 9, leave_behind=True)
    assert (names(played, NO_TOP), stored(played)) == (["cy", "di"], 3)
    assert played.get("/solutions/1").json()["solution"] == verify(NO_TOP, BY_THE_BOTTOM).solution
    assert played.publish_pack("ann", sent(ROOM), 9).status_code == 201
    assert (entries(played, ROOM), leads_to(played, ROOM), leads_to(played, NO_TOP)) == (before, "", ROOM.id)


def test_a_chain_of_edits_leads_to_its_end_and_tries_what_was_left_behind(played):
    played.publish_pack("ann", sent(NO_TOP), 9, leave_behind=True)
    played.publish_pack("ann", sent(CORNER), 9)
    assert (leads_to(played, ROOM), leads_to(played, NO_TOP)) == (CORNER.id, CORNER.id)
    assert names(played, CORNER) == ["cy", "bob", "di"]


def test_a_win_that_waited_for_the_old_board_is_ranked_or_else_kept(played):
    played.publish_pack("ann", sent(NO_TOP), 9, leave_behind=True)
    assert played.submit("ed", ROOM, verify(ROOM, "RR").solution).json()["outcome"]["moves"] == "record"
    assert played.submit("flo", ROOM, BY_THE_TOP).json()["code"] == "edited"
    assert names(played, NO_TOP) == ["ed", "cy", "di"]
    played.publish_pack("ann", sent(ROOM), 9)
    assert names(played, ROOM) == ["ed", "cy", "bob", "di", "flo"]


def test_a_solution_that_now_wins_sooner_is_kept_whole_too(site):
    site.publish_pack("ann", 4)
    site.submit("bob", hall(4), "RRRR")
    site.publish_pack("ann", 3)
    assert (site.ranking(hall(3)), stored(site)) == ([("bob", 3, 3)], 2)


def test_a_submission_that_lands_during_the_replays_carries_over(played, monkeypatch):
    run = Verifier.run_in_worker

    def run_and_submit(self, player_id, job, *arguments):
        if job is carrying.replay:
            played.submit("ed", ROOM, "RR")
        return run(self, player_id, job, *arguments)

    monkeypatch.setattr(Verifier, "run_in_worker", run_and_submit)
    assert played.publish_pack("ann", sent(CORNER), 9).json()["carried"] == 4
    assert names(played, CORNER) == ["ed", "cy", "bob", "di"]


def test_a_submission_that_is_overtaken_by_the_edit_is_ranked_on_the_new_board(played, monkeypatch):
    verify_as_usual = Verifier.verify

    def verify_and_publish(*arguments):
        played.publish_pack("ann", sent(CORNER), 9)
        return verify_as_usual(*arguments)

    monkeypatch.setattr(Verifier, "verify", verify_and_publish)
    played.submit("ed", ROOM, "RR")
    assert names(played, CORNER) == ["ed", "cy", "bob", "di"]


def test_past_the_limit_ranked_solutions_go_first_and_the_author_is_told(played, monkeypatch):
    played.submit("cy", ROOM, "RR")
    monkeypatch.setattr(edits, "MAX_CARRIED_SOLUTIONS", 3)
    assert "cannot replay 1 of them" in played.publish_pack("ann", sent(CORNER), 9).json()["detail"]
    played.publish_pack("ann", sent(CORNER), 9, leave_behind=True)
    assert (names(played, CORNER), stored(played)) == (["cy", "bob", "di"], 4)


def test_a_board_that_another_pack_holds_keeps_its_ranking_and_address(played):
    played.publish_pack("eve", sent(ROOM))
    before = entries(played, ROOM), played.standings("eve.halls")
    played.publish_pack("ann", sent(CORNER), 9)
    assert ((entries(played, ROOM), played.standings("eve.halls")), leads_to(played, ROOM)) == (before, "")
    assert names(played, CORNER) == ["cy", "bob", "di"]
    standings = played.standings("community")
    operate(played, rebuild.rebuild_standings, "community")
    assert played.standings("community") == standings


@pytest.mark.parametrize("is_withdrawn", [False, True])
def test_editing_a_copy_of_someone_elses_level_takes_nothing(played, is_withdrawn):
    played.publish_pack("eve", sent(ROOM))
    if is_withdrawn:
        played.withdraw("ann")
    answer = played.publish_pack("eve", sent(CORNER)).json()
    assert (answer["carried"], answer["left_behind"], names(played, CORNER)) == (0, 0, [])
    assert (leads_to(played, ROOM), stored(played)) == ("", 3)


def test_editing_a_copy_of_a_contests_board_tells_nothing(site, set_hour):
    add_contest(site, "week", ROOM)
    set_hour(1)
    site.submit("bob", ROOM, BY_THE_TOP)
    site.submit("cy", ROOM, BY_THE_BOTTOM)
    site.publish_pack("eve", sent(ROOM))
    answer = site.publish_pack("eve", sent(NO_TOP)).json()
    assert (answer["carried"], answer["left_behind"], names(site, NO_TOP)) == (0, 0, [])
    assert (names(site, ROOM), leads_to(site, ROOM)) == (["bob", "cy"], "")
    assert site.submit("eve", ROOM, "lrlrRR").status_code == 200


def test_no_edit_brings_solutions_on_to_someone_elses_board(played):
    played.publish_pack("eve", sent(CORNER))
    for board, solution in ((CORNER, "RR"), (OPEN, "RR")):
        refusal = played.publish_pack("ann", sent(board, solution=solution), 9).json()
        assert refusal["detail"].startswith("3 solutions will not carry over")
    played.publish_pack("ann", sent(CORNER), 9, leave_behind=True)
    assert names(played, CORNER) == []


def test_a_level_that_the_operator_removed_carries_nothing(played):
    operate(played, moderation.set_level_removed, ROOM.id, True)
    played.publish_pack("ann", sent(CORNER), sent_hall(9))
    assert (names(played, CORNER), leads_to(played, ROOM)) == ([], "")


def test_boards_are_paired_by_likeness_before_place_and_title():
    def version(text, title, number):
        level = Level.from_text(text)
        return carrying.Version(level.id, str(level), title, number)

    old = [version(str(ROOM), "1", 1), version("6#|#.$-@#|#.$--#|6#", "2", 2), version(str(hall(30)), "3", 3)]
    new = [version("7#|#.$-@-#|#.$--##|7#", "1", 1), version(str(NO_TOP), "2", 2)]
    new.append(version("3#|#.#|#$#|#@#|3#", "3", 3))
    assert carrying.pair(old, new) == {old[0].level_id: new[1].level_id, old[1].level_id: new[0].level_id}
