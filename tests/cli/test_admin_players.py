"""Listing, renaming and banning."""

import pytest

from puzzle.player.outbox import Outbox
from tests.boards import CORRIDOR, PLAYER_ON_GOAL
from tests.leaderboard.contests import contest_standings
from tests.leaderboard.harness import hall, register, sent_hall
from tests.leaderboard.whole_site import every_answer, fill


@pytest.fixture
def admin(puzzle, database_url):
    return lambda *arguments: puzzle("admin", *arguments, "--database", database_url)


@pytest.fixture
def submit(puzzle, pack_file):
    return lambda *options: puzzle("submit", pack_file, "--level", 1, "--solution", "RR", *options)


@pytest.mark.slow
def test_a_banned_name_is_on_no_page_and_the_undo_restores_every_one(site, admin, set_hour):
    fill(site, set_hour)
    before = every_answer(site)
    assert sum(b"spam" in body for _, body in before.values()) > 30
    assert admin("ban", "SPAM").out.startswith("Banned spam, with 1 pack.")
    assert [path for path, (_, body) in every_answer(site).items() if b"spam" in body] == []
    assert site.titles("community") == ["Hall 3", "Hall 4", "Hall 5"]
    assert [row[0] for row in contest_standings(site, "closed")] == ["ann", "bob"]
    assert site.get("/seasons/winter/standings").json()["total"] == 2
    admin("ban", "spam", "--undo")
    assert every_answer(site) == before


def test_a_banned_name_cannot_act_and_is_told_why(site, admin):
    site.publish_pack("spam", 1)
    site.publish("spam")
    admin("ban", "spam", "--reason", "adverts")
    refused = site.submit("spam", CORRIDOR, "RR"), site.publish("spam"), site.withdraw("spam")
    assert {(each.status_code, each.json()["code"], each.json()["detail"]) for each in refused} == {
        (403, "banned", "the operator has banned this name (adverts)")
    }
    assert (register(site, "Spam").status_code, site.publish("ann").json()["code"]) == (409, "removed")
    assert (admin("ban", "ann", "--undo").err, admin("ban", "nobody").status) == (
        "puzzle: ann is not banned\n",
        2,
    )


def test_the_undo_leaves_hidden_what_was_hidden_and_keeps_places_free(site, admin):
    site.publish_pack("spam", 1)
    site.publish_pack("spam", 3, name="gone")
    site.withdraw("spam", "gone")
    admin("ban", "spam")
    site.publish_pack("ann", 4)
    admin("ban", "spam", "--undo")
    assert site.titles("community") == ["Hall 1", "Hall 4"]


def test_a_banned_solution_carries_over_an_edit_unseen(site, admin):
    site.publish_pack("ann", 3)
    site.submit("spam", hall(3), "RRR")
    admin("ban", "spam")
    edited = site.publish_pack("ann", sent_hall(3, board=["#######", "#@$  .#", "# #####", "###"])).json()
    ranking = f"/levels/{edited['ids'][0]}/ranking"
    assert site.get(ranking).json()["total"] == 0
    admin("ban", "spam", "--undo")
    assert (site.get(ranking).json()["total"], site.standings("ann.halls")) == (1, [("spam", 1, 3)])


def test_removing_a_banned_name_leaves_its_packs_to_remove_pack(site, admin):
    site.publish_pack("spam", 1)
    admin("ban", "spam")
    assert admin("remove-player", "spam").out == "Removed spam.\nRemoved pack spam.halls.\n"
    admin("remove-pack", "spam.halls", "--undo")
    assert site.titles("spam.halls") == ["Hall 1"]


def test_the_game_keeps_a_banned_names_wins_until_the_undo(site, admin, submit, puzzle):
    site.headers("ann")
    puzzle("submit", "--server", site.url, "--token", site.tokens["ann"])
    admin("ban", "ann", "--reason", "a mistake")
    assert "banned this name (a mistake)" in submit().err
    admin("ban", "ann", "--undo")
    assert (puzzle("submit").status, site.ranking(CORRIDOR)) == (0, [("ann", 2, 2)])


@pytest.mark.parametrize("options", [[], ["--name", "Anna"], ["--name", "ann"]])
def test_the_games_account_follows_a_renaming(site, admin, submit, options):
    submit("--server", site.url, "--name", "ann")
    assert admin("rename-player", "ANN", "Anna").out == "Renamed ann to Anna.\n"
    assert (submit(*options).status, Outbox().accounts()[0].name) == (0, "Anna")
    assert submit("--name", "ann").status == 0
    assert site.ranking(CORRIDOR) == [("Anna", 2, 2)]


def test_a_former_name_leads_to_its_player_and_nobody_else_can_have_it(site, admin):
    site.publish_pack("ann", 1)
    site.submit("ann", CORRIDOR, "RR")
    site.headers("bob")
    admin("rename-player", "ann", "Zoe")
    assert site.get(f"/levels/{CORRIDOR.id}/ranking", player="ann").json()["player_entry"]["player"] == "Zoe"
    assert site.get("/published", search="zoe").json()["packs"][0]["publisher"] == "Zoe"
    assert register(site, "Ann").status_code == 409
    assert [admin("rename-player", "bob", name).status for name in ("ann", "zoe", "", "a\x1bb")] == [2] * 4
    for name in ("ann", "ann", "Zoe"):
        assert admin("rename-player", "zoe", name).status == 0
    assert admin("players", "ann", "--json").json["players"][0]["former_names"] == ["ann"]


def test_a_new_title_lasts_until_the_file_gives_another(start, admin):
    site = start()
    site.publish_pack("ann", 1)
    for pack, title in ("ann.halls", "First"), ("ann.halls", "Lobbies"), ("samples", "Examples"):
        admin("rename-pack", pack, title)
    assert site.get("/published", search="lobbies").json()["total"] == 1
    site.publish_pack("ann", 1, 3)
    assert [start().get(f"/packs/{name}").json()["title"] for name in ("ann.halls", "samples")] == [
        "Lobbies",
        "Examples",
    ]
    site.publish_pack("ann", 1, title="Better")
    assert site.get("/packs/ann.halls").json()["title"] == "Better"
    assert admin("rename-pack", "nothing", "Title").status == 2


def test_players_and_packs_are_listed_searched_and_paged(site, admin):
    for name in ("Ann", "100%", "Joanna", "[b]ob"):
        site.submit(name, CORRIDOR, "RR")
    site.publish_pack("Ann", 1, 3)
    site.publish("Ann", board=list(PLAYER_ON_GOAL.rows))
    admin("ban", "Ann", "--reason", "rude")

    def found(kind, *arguments):
        page = admin(kind, *arguments, "--json").json
        return page["total"], [row["name"] for row in page[kind]]

    assert found("players", "ANN") == (2, ["Joanna", "Ann"])
    assert found("players", "--limit", 3, "--page", 2) == (4, ["Ann"])
    assert (found("players", "%"), found("players", "--banned")) == ((1, ["100%"]), (1, ["Ann"]))
    assert found("packs") == (3, ["ann.halls", "community", "samples"])
    assert (found("packs", "hall 3"), found("packs", "SAMP")) == ((1, ["ann.halls"]), (1, ["samples"]))
    assert admin("packs", "halls").out.splitlines()[1].split() == [
        "ann.halls",
        "banned",
        "Ann",
        "2",
        "0",
        "Halls",
    ]
    _, first, last = admin("players", "--limit", 1).out.splitlines()
    assert (first.split()[:3], last) == (
        ["[b]ob", "1", "0"],
        "4 players. This is page 1 of 4: choose another with --page.",
    )
