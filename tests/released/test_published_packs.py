"""Packs that release 0.2.0 published are still found, and still updated by publishing their files again.

Its command made `0.2.0/leaderboard.sqlite3` under the name "ann", whose token was then set to `TOKEN`.
"""

import shutil
from pathlib import Path

import pytest

from tests.leaderboard.harness import hall, sent_hall
from tests.servers import served_in_a_thread

TOKEN = "ann"


@pytest.fixture
def site(tmp_path):
    database = shutil.copy(Path(__file__).with_name("0.2.0") / "leaderboard.sqlite3", tmp_path)
    with served_in_a_thread(database, {}, None) as site:
        site.tokens["ann"] = TOKEN
        yield site


def test_its_packs_and_levels_are_whole_and_found_by_their_titles(site):
    assert site.titles("ann.my-rooms") == ["Hall 1", "Hall 2", "Hall 3"]
    assert site.standings("ann.my-rooms") == [("ann", 3, 6)]
    assert site.get("/published", search="hall 2").json()["packs"][0]["name"] == "ann.my-rooms"
    assert site.get("/published", search="attic").json()["levels"][0]["title"] == "Attic"


def test_the_same_file_updates_its_pack_and_another_with_its_slug_does_not(site):
    assert site.publish_pack("ann", 7, name="My Rooms++", source="b").json()["code"] == "other_pack"
    answer = site.publish_pack("ann", 1, 2, 5, name="My Rooms+", source="a").json()
    assert (answer["name"], answer["edited"]) == ("ann.my-rooms", ["Hall 5"])
    assert site.publish_pack("ann", 7, name="My Rooms++", source="b").json()["name"] == "ann.my-rooms-2"


def test_a_proof_that_it_ranked_stays_ranked_and_carries_over_an_edit(site):
    (before,) = site.get(f"/levels/{hall(3).id}/ranking").json()["entries"]
    wider = ["#######", "#@$  .#", "# #####", "###"]
    new_id = site.publish_pack("ann", 1, 2, sent_hall(3, board=wider), name="my-rooms").json()["ids"][2]
    assert site.get(f"/levels/{new_id}/ranking").json()["entries"] == [before]


def test_its_pack_is_withdrawn_by_its_files_name_and_updated_by_its_key_in_any_case(site):
    assert site.withdraw("ann", "My Rooms+").json() == {"name": "ann.my-rooms"}
    assert site.publish_pack("ann", 8, name="my rooms").json()["is_new"] is True
    assert site.publish_pack("ann", 7, name="MY-ROOMS").json()["name"] == "ann.my-rooms"


def test_its_pack_is_still_the_files_after_an_update_by_its_stored_key(site):
    site.publish_pack("ann", 1, 2, 3, name="my-rooms")
    assert site.publish_pack("ann", 1, 2, 5, name="My Rooms+", source="a").json()["name"] == "ann.my-rooms"
