import json
import shutil
import sqlite3
from contextlib import closing
from functools import partial
from itertools import product
from pathlib import Path

import pytest
from alembic import command
from sqlalchemy import text

from puzzle.leaderboard.storage.database import Database
from tests.boards import CORRIDOR, PLAYER_ON_GOAL, TWO_BOXES, TWO_BOXES_SOLVED
from tests.leaderboard.harness import hall, sent_hall

RELEASED = Path(__file__).parents[1] / "released/0.1.0"


@pytest.fixture
def admin(puzzle, database_url):
    return lambda *arguments, url=database_url: puzzle("admin", *arguments, "--database", url)


def test_removing_a_name_frees_it_and_its_places(site, admin):
    site.publish("spam")
    for name in ("spam", "ann"):
        site.submit(name, CORRIDOR, "RR")
    assert admin("remove-player", "SPAM").status == 0
    assert (site.ranking(CORRIDOR), site.standings(), site.ranking(PLAYER_ON_GOAL)) == (
        [("ann", 2, 2)],
        [("ann", 1, 2)],
        [],
    )
    assert site.submit("spam", CORRIDOR, "RR").status_code == 401
    assert admin("remove-player", "spam").status == 2


def test_the_next_best_replaces_a_removed_submission(site, admin):
    best = site.submit("ann", TWO_BOXES, "RRlldRR").json()["solution_id"]
    site.submit("ann", TWO_BOXES, "dRRlluRR")
    admin("remove-solution", best)
    assert (site.ranking(TWO_BOXES), site.standings()) == ([("ann", 8, 4)], [("ann", 1, 8)])


def test_what_is_deleted_is_first_copied_to_the_data_folder(site, admin, home):
    first = site.submit("Ann", CORRIDOR, "RR").json()["solution_id"]
    site.submit("Ann", TWO_BOXES, "RRlldRR")
    assert "Kept a copy of 1 solution" in admin("remove-solution", first).err
    assert admin("remove-player", "ANN").out == "Removed Ann.\n"
    kept = [row for file in (home / "removed").iterdir() for row in json.loads(file.read_bytes())]
    assert sorted((row["player"], row["level_id"], row["solution"]) for row in kept) == sorted(
        [("Ann", CORRIDOR.id, "2,1,1,0;3,1,1,0"), ("Ann", TWO_BOXES.id, TWO_BOXES_SOLVED)]
    )


def test_a_backup_of_an_older_database_leaves_it_as_it_is(start, admin):
    old = shutil.copy(RELEASED / "leaderboard.sqlite3", "old.db")
    assert admin("backup", "copy.db", url=old).status == 0
    with closing(sqlite3.connect(old)) as connection:
        assert connection.execute("SELECT * FROM alembic_version").fetchall() == [("0001",)]
    admin("restore", "copy.db")
    assert start().titles("community") == ["Mine"]


def test_a_removed_level_stays_away_until_it_is_brought_back(start, admin):
    site = start()
    site.submit("ann", CORRIDOR, "RR")
    admin("remove-level", CORRIDOR.id)
    assert (start().get(f"/levels/{CORRIDOR.id}").status_code, site.standings()) == (404, [])
    assert site.publish("ann", board=list(CORRIDOR.rows), solution="RR").status_code == 403
    admin("remove-level", CORRIDOR.id, "--undo")
    assert site.standings() == [("ann", 1, 2)]


def test_a_removed_pack_stays_away_until_it_is_brought_back(site, admin):
    site.publish_pack("ann", 1, 2)
    site.publish_pack("bob", 2)
    site.submit("cy", hall(1), "R")
    assert admin("remove-pack", "ann.halls").out == "Removed pack ann.halls.\n"
    assert (site.get("/packs/ann.halls").status_code, site.shown(hall(1))) == (404, None)
    assert (site.titles("community"), site.shown(hall(2))) == (["Hall 2"], ("bob.halls", "Hall 2", "bob"))
    site.withdraw("bob")
    assert site.publish_pack("ann", 3).json()["code"] == "removed"
    admin("remove-pack", "ann.halls", "--undo")
    assert site.standings("ann.halls") == site.standings("community") == [("cy", 1, 1)]
    assert [admin("remove-pack", name).status for name in ("samples", "community", "halls")] == [2, 2, 2]


def test_a_removed_players_packs_go_too_and_the_next_holder_of_the_name_does_not_own_them(site, admin):
    site.publish_pack("spam", 1)
    site.submit("ann", hall(1), "R")
    assert admin("remove-player", "spam").out == "Removed spam.\nRemoved pack spam.halls.\n"
    assert site.shown(hall(1)) is None
    admin("remove-pack", "spam.halls", "--undo")
    assert site.shown(hall(1)) == ("spam.halls", "Hall 1", None)
    assert site.standings("spam.halls") == [("ann", 1, 1)]
    del site.tokens["spam"]
    assert site.withdraw("spam", "spam.halls").status_code == 403
    assert site.publish_pack("spam", 2).json()["name"] == "spam.halls-2"


def test_a_backup_carries_published_packs(start, admin, new_database):
    site = start()
    site.publish_pack("ann", sent_hall(1, author="Bo", tip="Push."), 2, description="Long halls")
    for key in ("withdrawn", "removed"):
        site.publish_pack("ann", 3, name=key)
    site.withdraw("ann", "withdrawn")
    admin("remove-pack", "ann.removed")
    url = new_database()
    admin("backup", "copy.db")
    admin("restore", "copy.db", url=url)
    restored = start(url=url)
    restored.tokens = site.tokens
    ends = product(("ann.halls", "community"), ("", "/standings", "/levels.sok"))
    for path in ["/published", f"/levels/{hall(1).id}", *(f"/packs/{name}{end}" for name, end in ends)]:
        assert restored.get(path).text == site.get(path).raise_for_status().text
    assert restored.get("/published", search="long").json()["total"] == 1
    assert restored.publish_pack("ann", 3, name="removed").status_code == 403
    assert restored.publish_pack("ann", 3, name="withdrawn").json()["name"] == "ann.withdrawn"


def test_a_reissued_token_replaces_the_old_one(site, admin):
    site.headers("ann")
    token = admin("reissue-token", "ann").out.strip()
    assert site.submit("ann", CORRIDOR, "RR").status_code == 401
    site.tokens["ann"] = token
    assert site.submit("ann", CORRIDOR, "RR").status_code == 200


def test_submissions_and_publishing_can_be_turned_off(site, admin):
    admin("turn-off", "submissions")
    assert site.submit("ann", CORRIDOR, "RR").status_code == 403
    assert site.publish("ann", board=list(CORRIDOR.rows), solution="RR").status_code == 201
    assert site.ranking(CORRIDOR) == []
    admin("turn-on", "submissions")
    admin("turn-off", "publishing")
    assert (site.submit("ann", CORRIDOR, "RR").status_code, site.publish("ann").status_code) == (200, 403)


def test_a_backup_restores_whole_into_an_empty_database(start, admin, new_database):
    site = start()
    site.submit("ann", TWO_BOXES, "RRlldRR")
    assert [admin("backup", "copy.db").status, admin("backup", "copy.db").status] == [0, 2]
    assert admin("restore", "copy.db").err == "puzzle: the database to restore into is not empty\n"
    url = new_database()
    admin("restore", "copy.db", url=url)
    restored = start(url=url)
    restored.tokens = site.tokens
    for name in ("bob", "ann"):
        restored.submit(name, TWO_BOXES, "dRRlluRR")
    assert restored.ranking(TWO_BOXES) == [("ann", 7, 4), ("bob", 8, 4)]


def test_a_released_backup_restores_with_its_look_alike_names(start, admin):
    assert admin("restore", shutil.copy(RELEASED / "leaderboard.sqlite3", ".")).status == 0
    site = start()
    site.tokens = json.loads((RELEASED / "leaderboard.json").read_bytes())["tokens"]
    assert {site.submit(name, CORRIDOR, "RR").status_code for name in site.tokens} == {200}
    admin("remove-player", "ANN")
    assert [name for name, _, _ in site.ranking(CORRIDOR)] == [
        "ann\u2065",
        "Ren\xe9 Stra\xdfe",
        "bob\U000e0080",
    ]
    for name in ("ann", "ann\ufff0", "bob"):
        assert site.http.post("/api/v1/players", json={"name": name}).status_code == 409


def test_look_alike_names_of_the_first_schema_stay_apart(start, admin, database_url, monkeypatch):
    names = ["ann\u2065", "a\u2065nn", "ann", "\u2065"]
    with closing(Database(database_url)) as database, monkeypatch.context() as patch:
        upgrade = command.upgrade
        patch.setattr(command, "upgrade", lambda config, _: upgrade(config, "0001"))
        database.migrate()
        with database.writing() as connection:
            connection.execute(
                text("INSERT INTO players (name, name_key, token_hash) VALUES (:name, :name, :name)"),
                [{"name": name} for name in names],
            )
    site = start()
    for name in names:
        site.tokens[name] = admin("reissue-token", name.upper()).out.strip()
        site.submit(name, CORRIDOR, "RR")
    assert [name for name, _, _ in site.ranking(CORRIDOR)] == names


@pytest.mark.parametrize("contents", [b"", b"not a database, " * 99])
def test_restoring_what_is_no_backup_is_refused_and_leaves_it_as_it_was(puzzle, tmp_path, contents):
    (tmp_path / "cut.db").write_bytes(contents)
    assert "not a leaderboard's backup" in puzzle("admin", "restore", "cut.db", "--database", "new.db").err
    assert (tmp_path / "cut.db").read_bytes() == contents


def test_an_unusable_database_gets_one_sentence(puzzle, tmp_path):
    (tmp_path / "notes.txt").write_text("not a database, " * 99)
    with closing(sqlite3.connect(tmp_path / "newer.db")) as newer:
        newer.executescript(
            "CREATE TABLE alembic_version (version_num); INSERT INTO alembic_version VALUES ('99')"
        )
    run = partial(puzzle, "admin", "turn-off", "publishing", "--database")
    for url, cause in [
        ("typo.db", "no database"),
        ("notes.txt", "not a database"),
        ("newer.db", "newer version"),
        ("mysql://x", "must be"),
    ]:
        status, _, err = run(url)
        assert (status, err.count("\n"), cause in err) == (2, 1, True)
