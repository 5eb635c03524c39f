from dataclasses import replace

from puzzle.formats.reading import parse_pack
from puzzle.leaderboard.storage import catalog, moderation
from tests.boards import CORRIDOR, PLAYER_ON_GOAL, TWO_BOXES
from tests.leaderboard.harness import OPEN, PACKS, hall, sent_hall


def test_a_level_is_published_only_with_a_proof(site):
    assert site.publish("ann", solution="urrd").json()["code"] == "not_solved"
    assert site.publish("ann", board=["#@$.#"]).json()["code"] == "level"
    assert site.publish("ann", board=["999(999#)"]).json()["code"] == "limit"
    assert site.get(f"/levels/{PLAYER_ON_GOAL.id}").status_code == 404
    response = site.publish("ann")
    assert (response.status_code, response.json()) == (201, {"id": PLAYER_ON_GOAL.id})
    site.publish("bob", title="Mine too")
    level = site.get(f"/levels/{PLAYER_ON_GOAL.id}").json()
    assert (level["title"], level["publisher"], level["board"]) == ("Mine", "ann", list(PLAYER_ON_GOAL.rows))
    assert [(pack["name"], pack["levels"]) for pack in site.get("/packs").json()] == [
        ("samples", 3),
        ("community", 1),
    ]
    assert site.standings("community") == []


def test_rankings_follow_the_board_when_a_pack_changes(start):
    site = start()
    site.submit("ann", CORRIDOR, "RR")
    site.submit("ann", TWO_BOXES, "RRlldRR")
    changed = start(
        {"samples": parse_pack(f"{PLAYER_ON_GOAL}\n\n{TWO_BOXES}\n\n{TWO_BOXES}\n\n7#|#@$--.#|7#".encode())}
    )
    assert changed.standings() == [("ann", 1, 7)]
    assert [level["solvers"] for level in changed.get("/packs/samples").json()["levels"]] == [0, 1, 1, 0]
    assert changed.get(f"/levels/{CORRIDOR.id}").status_code == 404


def test_a_level_is_listed_as_in_the_first_served_pack_unless_another_is_asked_for(start):
    other = parse_pack(f"Collection: Z\nAuthor: Zoe\n\nAgain\n\n{CORRIDOR}\nTip: Right.\n".encode())
    site = start({"zoo": other, **PACKS})
    level = site.get(f"/levels/{CORRIDOR.id}").json()
    assert [level[key] for key in ("pack", "author", "tip", "par")] == ["zoo", "Zoe", "Right.", None]
    assert site.shown(CORRIDOR, pack="samples") == ("samples", "First", None)
    assert start().shown(CORRIDOR, pack="zoo") == ("samples", "First", None)


def test_neighbours_skip_a_removed_level(site):
    with site.database.writing(alone=True) as connection:
        assert catalog.neighbours(connection, "samples", 2) == (CORRIDOR.id, OPEN.id)
        moderation.set_level_removed(connection, TWO_BOXES.id, True)
        assert catalog.neighbours(connection, "samples", 1) == (None, OPEN.id)
        assert catalog.neighbours(connection, "samples", 2) == (CORRIDOR.id, None)


def test_after_a_removal_the_server_numbers_levels_as_its_file_does(site):
    with site.database.writing(alone=True) as connection:
        moderation.set_level_removed(connection, CORRIDOR.id, True)
    in_file = [
        (each.number, each.level.id)
        for each in parse_pack(site.get("/packs/samples/levels.sok").content).entries
    ]
    assert in_file == [(1, TWO_BOXES.id), (2, OPEN.id)]
    assert [(each["number"], each["id"]) for each in site.get("/packs/samples").json()["levels"]] == in_file
    assert site.get("/packs/samples", offset=1).json()["levels"][0]["number"] == 2
    assert site.get(f"/levels/{OPEN.id}").json()["number"] == 2


def test_a_level_is_found_by_its_title_whether_alone_or_in_a_pack(site):
    site.publish("Ann", title="Große Halle")
    page = site.http.get("/published").text
    assert ("Große Halle" in page, "Nobody has" in page) == (True, False)
    site.publish_pack("bob", sent_hall(1, title="Cellar"))

    def found(search):
        page = site.get("/published", search=search).json()
        assert (page["total"], page["total_levels"]) == (len(page["packs"]), len(page["levels"]))
        return [each["title"] for each in page["packs"] + page["levels"]]

    wanted = {"": ["Halls", "Große Halle"], "GROSSE ann": ["Große Halle"], "cellar": ["Halls"], "attic": []}
    assert {search: found(search) for search in wanted} == wanted
    with site.database.writing(alone=True) as connection:
        moderation.set_level_removed(connection, PLAYER_ON_GOAL.id, True)
    assert found("") == ["Halls"]


def test_a_served_description_is_whole_and_keeps_its_short_lines(start):
    notes = "Rules\nNo solvers\nBe kind\n\n" + "This goes on.\n" * 400 + "The end"
    site = start({"long": replace(PACKS["samples"], notes=notes)})
    assert site.get("/packs/long").json()["description"] == notes
    assert "Rules\nNo solvers\nBe kind" in site.http.get("/packs/long").text


def test_published_packs_are_paged_and_searched_as_plain_text(site):
    site.publish_pack("ann", 1, name="a", title="100% Straße", description="For\nbeginners")
    site.publish_pack("ann", 1, name="b", title="snake_case", author="Émile")
    site.publish_pack("bob", 2, name="c", title="back\\slash o'clock 1/2")

    def found(search="", **query):
        page = site.get("/published", search=search, **query).json()
        return page["total"], "".join(pack["name"][-1] for pack in page["packs"])

    assert (found(), found(limit=1, offset=1), found(offset=9)) == ((3, "cba"), (3, "b"), (3, ""))
    wanted = {"%": "a", "_": "b", "\\": "c", "/": "c", "'": "c", "s%e": "", "sn_ke": "", "\0": ""}
    wanted |= {"STRASSE": "a", "éMILE": "b", "ANN": "ba", "beginners  ann": "a", "x" * 5000: ""}
    assert {search: found(search)[1] for search in wanted} == wanted
    with site.database.writing(alone=True) as connection:
        moderation.set_level_removed(connection, hall(2).id, True)
    assert found() == (2, "ba")
