import random
import re

import pytest
from sqlalchemy import select

from puzzle.leaderboard.features import Feature
from puzzle.leaderboard.storage import closed_features, moderation, publishing, rebuild, schema
from puzzle.library.packs import safe_name
from tests.boards import CORRIDOR
from tests.leaderboard.harness import hall, sent_hall


def operate(site, action, *arguments):
    with site.database.writing(alone=True) as connection:
        return action(connection, *arguments)


def test_a_pack_is_published_updated_withdrawn_and_brought_back(site):
    first = sent_hall(1, author="Bo", tip="Push.")
    response = site.publish_pack("Ann", first, 2, author="A. N.", description="Two\nhalls")
    assert response.status_code == 201
    changes = {"is_new": True, "added": ["Hall 1", "Hall 2"], "removed": [], "edited": []}
    changes |= {"carried": 0, "left_behind": 0}
    assert response.json() == {"name": "ann.halls", "ids": [hall(1).id, hall(2).id]} | changes
    heading = {"title": "Halls", "author": "A. N.", "description": "Two\nhalls", "publisher": "Ann"}
    assert site.get("/published").json() == {
        "total": 1,
        "packs": [{"name": "ann.halls", "levels": 2, "solvers": 0} | heading],
        "total_levels": 0,
        "levels": [],
    }
    levels = [site.get(f"/levels/{hall(length).id}").json() for length in (1, 2)]
    assert [(each["author"], each["tip"], each["par"]) for each in levels] == [
        ("Bo", "Push.", 1),
        ("A. N.", "", 2),
    ]
    site.submit("bob", hall(1), "R")
    site.submit("cy", hall(2), "RR")
    assert site.standings("ann.halls") == [("bob", 1, 1), ("cy", 1, 2)]

    site.publish_pack("Ann", sent_hall(2, title="Two"), leave_behind=True)
    assert site.publish_pack("Ann", 3, sent_hall(2, title="Two")).json()["name"] == "ann.halls"
    assert (site.titles("ann.halls"), site.titles("community")) == (["Hall 3", "Two"], ["Two", "Hall 3"])
    assert site.standings("ann.halls") == site.standings("community") == [("cy", 1, 2)]
    assert site.shown(hall(1)) is None

    assert [site.withdraw("Ann", name).json() for name in ("halls", "ann.halls")] == [
        {"name": "ann.halls"}
    ] * 2
    paths = [f"/packs/ann.halls{end}" for end in ("", "/standings", "/levels.sok")] + ["/solutions/2"]
    assert {site.get(path).status_code for path in paths} == {404}
    assert site.submit("bob", hall(2), "RR").status_code == 404
    assert (site.titles("community"), site.standings("community")) == ([], [])
    assert site.get("/published").json()["total"] == 0

    site.publish_pack("Ann", 1, 2)
    assert site.standings("ann.halls") == site.standings("community")
    assert site.standings("ann.halls") == [("bob", 1, 1), ("cy", 1, 2)]


def test_keys_that_differ_at_all_are_different_packs(site):
    keys = ["rooms+", "rooms++", "Rooms+", "किला", "केला", "x" * 254 + "a", "x" * 254 + "b", "a/b", "①", "1"]
    answers = [site.publish_pack("ann", size, name=key).json() for size, key in enumerate(keys, 1)]
    assert [site.titles(each["name"]) for each in answers] == [[f"Hall {size}"] for size in range(1, 11)]
    assert [site.withdraw("ann", key).json()["name"] for key in keys] == [each["name"] for each in answers]


def test_another_file_of_the_same_name_replaces_a_pack_only_when_told_to(site):
    site.publish_pack("ann", 1, 2, source="first-file")
    refusal = site.publish_pack("ann", 1, 3, title="Other", source="second-file")
    assert (refusal.status_code, refusal.json()["code"]) == (409, "other_pack")
    assert refusal.json()["detail"].endswith('"Halls", at /packs/ann.halls')
    assert site.titles("ann.halls") == ["Hall 1", "Hall 2"]
    answer = site.publish_pack("ann", 1, 3, source="second-file", replace=True).json()
    assert (answer["is_new"], answer["edited"]) == (False, ["Hall 3"])
    assert "second-file" not in site.get("/published").text + site.get("/packs/ann.halls").text


def test_a_pack_is_known_again_by_its_source_or_by_most_of_its_boards(site):
    site.publish_pack("ann", 1, source="here")
    updates = [((2,), None), ((3, 4, 5), "here"), ((3, 4), "moved"), ((6,), "moved")]
    for lengths, source in updates:
        assert site.publish_pack("ann", *lengths, source=source).json()["is_new"] is False
    for source in ("x" * 65, "\0"):
        assert site.publish_pack("ann", 6, source=source).status_code == 422


def test_only_its_publisher_changes_a_pack(site):
    site.publish_pack("ann", 1)
    statuses = [site.withdraw("eve", name).status_code for name in ("ann.halls", "samples", "community")]
    assert statuses == [403, 403, 403]
    assert [site.withdraw("eve", name).status_code for name in ("halls", "%00")] == [404, 404]
    assert site.http.post("/api/v1/packs/ann.halls/withdraw").status_code == 401
    assert site.publish_pack("eve", 2, name="ann.halls").json()["name"] == "eve.ann-halls"
    assert site.publish_pack("Ann!", 3).json()["name"] == "ann.halls-2"
    assert site.titles("ann.halls") == ["Hall 1"]


def test_a_published_name_is_safe_and_can_never_be_a_served_packs(site):
    keys = ["samples", "../..", 'a"b/c?d#e%', "Été", "倉庫", "番人", "x" * 200]
    names = [site.publish_pack("名前", 1, name=key).json()["name"] for key in keys]
    assert len(set(names)) == len(keys)
    for name in names:
        assert re.fullmatch(r"[a-z0-9-]{1,40}\.[a-z0-9-]{1,45}", name)
        assert "." not in safe_name(name)  # which names every served pack
    assert site.withdraw("名前", "番人").json() == {"name": names[5]}


def test_a_copy_of_a_board_does_not_change_how_it_is_shown(site):
    site.publish_pack("eve", 9)  # so that her pack is the older one
    site.publish_pack("ann", 1)
    site.publish("bob", **sent_hall(3, title="Alone"))
    served = {"board": list(CORRIDOR.rows), "solution": "RR"}
    copies = [each | {"title": "Spam", "tip": "Spam"} for each in (sent_hall(1), sent_hall(3), served)]

    def shown():  # a number in `community` moves as other levels leave
        return [
            site.get(f"/levels/{each.id}").json() | {"number": 0} for each in (hall(1), hall(3), CORRIDOR)
        ]

    before = shown()
    assert site.publish_pack("eve", *copies).status_code == 201
    assert site.publish("eve", **copies[0]).status_code == 201
    site.withdraw("ann")
    assert site.shown(hall(1)) == ("eve.halls", "Spam", "eve")
    site.publish_pack("ann", 1)
    assert shown() == before
    assert site.titles("community")[:2] == ["Hall 1", "Alone"]
    assert site.shown(hall(1), pack="eve.halls") == ("eve.halls", "Spam", "eve")
    assert (
        site.shown(hall(1), pack="samples")
        == site.shown(hall(1), pack="\0")
        == ("ann.halls", "Hall 1", "ann")
    )


def test_a_level_that_was_also_published_alone_outlives_its_pack(site):
    site.publish("ann", **sent_hall(1, title="Before"))
    site.publish_pack("ann", 1, 2)
    site.publish("ann", **sent_hall(2, title="After"))
    assert site.shown(hall(1)) == ("ann.halls", "Hall 1", "ann")
    site.withdraw("ann")
    assert site.shown(hall(1), pack="ann.halls") == ("community", "Before", "ann")
    assert site.titles("community") == ["Before", "After"]


def test_a_refused_pack_changes_nothing(site):
    site.publish_pack("ann", 1)
    site.publish_pack("bob", 4)
    operate(site, moderation.set_level_removed, hall(4).id, True)
    unsolved = site.publish_pack("ann", 2, sent_hall(3, solution="RL"), title="New")
    removed = site.publish_pack("ann", 2, 4, title="New")
    assert (unsolved.status_code, removed.status_code) == (422, 403)
    assert {each.json()["detail"][:8] for each in (unsolved, removed)} == {"level 2:"}
    assert [pack["title"] for pack in site.get("/published").json()["packs"]] == ["Halls"]
    assert site.titles("ann.halls") == site.titles("community") == ["Hall 1"]


def test_what_the_operator_has_closed_holds_for_packs(site):
    operate(site, closed_features.set_open, Feature.SUBMISSIONS, False)
    assert site.publish_pack("ann", 1).status_code == 201
    assert site.ranking(hall(1)) == []
    operate(site, closed_features.set_open, Feature.PUBLISHING, False)
    assert site.publish_pack("ann", 2).json()["code"] == "closed"
    assert site.withdraw("ann").status_code == 200


def test_a_publisher_has_only_so_many_packs(site, monkeypatch):
    monkeypatch.setattr(publishing, "MAX_PACKS_BY_PUBLISHER", 2)
    assert [site.publish_pack("ann", 1, name=key).status_code for key in "abca"] == [201, 201, 422, 201]
    site.withdraw("ann", "a")
    assert [site.publish_pack("ann", 1, name=key).status_code for key in "ca"] == [201, 422]


def test_a_board_has_only_so_many_copies(site, monkeypatch):
    monkeypatch.setattr(publishing, "MAX_PUBLISHED_COPIES", 3)
    site.publish_pack("ann", 1)
    site.publish_pack("eve", 1, 1)
    site.withdraw("eve")
    refusal = site.publish_pack("bob", 2, 1).json()["detail"]
    assert refusal == "level 2: its board has reached the limit of 3 published copies"
    assert site.publish_pack("ann", 2, 1).status_code == 201
    operate(site, moderation.remove_player, "eve")
    assert site.publish_pack("bob", 2, 1).status_code == 201


def test_a_withdrawn_pack_costs_no_standings_and_has_them_all_when_it_returns(site):
    site.publish_pack("ann", 1)
    site.publish_pack("bob", 1)
    site.withdraw("ann")
    site.submit("cy", hall(1), "R")
    with site.database.reading() as connection:
        assert set(connection.scalars(select(schema.standings.c.pack))) == {"bob.halls", "community"}
    site.publish_pack("ann", 1)
    assert [name for name, _, _ in site.standings("ann.halls")] == ["cy"]


@pytest.mark.slow
def test_standings_and_community_stay_right_through_any_changes(site):
    seeded = random.Random(13)
    tables = schema.standings, schema.packs
    for _ in range(80):
        who, length, action = seeded.choice("abcd"), seeded.randint(2, 7), seeded.randrange(12)
        site.headers(who)
        published = [pack["name"] for pack in site.get("/published").json()["packs"]]
        if action < 3:
            site.publish_pack(who, *seeded.choices(range(2, 8), k=3), name=seeded.choice("xy"))
        elif action < 7:
            site.submit(who, hall(length), "R" + "lr" * seeded.randrange(3) + "R" * (length - 1))
        elif action < 9:
            site.withdraw(who, seeded.choice("xy"))
        elif action == 9 and published:
            operate(site, moderation.set_pack_removed, seeded.choice(published), True)
        elif action == 10 and site.shown(hall(length)):
            operate(site, moderation.set_level_removed, hall(length).id, True)
            site.withdraw(who, "x")
            operate(site, moderation.set_level_removed, hall(length).id, False)
        elif action == 11:
            operate(site, moderation.remove_player, who)
            del site.tokens[who]

        published = [pack["name"] for pack in site.get("/published").json()["packs"]]
        titles = {title for name in published for title in site.titles(name)}
        assert sorted(site.titles("community")) == sorted(titles)
        with site.database.writing(alone=True) as connection:
            before = [set(connection.execute(select(table))) for table in tables]
            for name in connection.scalars(select(schema.packs.c.name)).all():
                rebuild.rebuild_standings(connection, name)
            assert [set(connection.execute(select(table))) for table in tables] == before
