"""A database that version 0.1.0 wrote still opens whole. `leaderboard.json` holds its tokens and answers.

These tests reach the product only by its command and over HTTP, so that no renaming touches them.
"""

import json
import shutil
from pathlib import Path

import httpx
import pytest

from tests.processes import real_server

HERE = Path(__file__).with_name("0.1.0")
STORED = json.loads((HERE / "leaderboard.json").read_bytes())
SOLUTIONS = [answer for path, answer in STORED["answers"].items() if "/solutions/" in path]


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    return shutil.copy(HERE / "leaderboard.sqlite3", tmp_path_factory.mktemp("released"))


@pytest.fixture(scope="module")
def http(database):
    with (
        real_server("--database", database, "--no-bundled", "--pack", HERE / "leaderboard.sok") as server,
        httpx.Client(base_url=server.url, timeout=60) as http,
    ):
        yield http


def bearer(name):
    return {"Authorization": f"Bearer {STORED['tokens'][name]}"}


def without_additions(now, released):
    """Today's answer, less the keys that the release did not have."""
    if isinstance(now, dict) and isinstance(released, dict):
        return {key: without_additions(now[key], released[key]) for key in released if key in now}
    if isinstance(now, list) and isinstance(released, list) and len(now) == len(released):
        return list(map(without_additions, now, released))
    return now


def test_every_pack_level_ranking_and_solution_reads_as_it_did(http):
    answers = {path: http.get(path).json() for path in STORED["answers"]}
    assert without_additions(answers, STORED["answers"]) == STORED["answers"]


@pytest.mark.parametrize("name", STORED["tokens"])
def test_a_token_and_a_name_still_lead_to_their_own_player(http, name):
    own = next(solution for solution in SOLUTIONS if solution["player"] == name)
    level = f"/api/v1/levels/{own['level_id']}"
    receipt = http.post(f"{level}/solutions", json={"solution": own["solution"]}, headers=bearer(name))
    assert receipt.json()["solution_id"] == own["solution_id"]
    for spelling in (name, name.upper()):
        ranking = http.get(f"{level}/ranking", params={"player": spelling}).json()
        assert ranking["player_entry"]["player"] == name
        assert http.post("/api/v1/players", json={"name": spelling}).status_code == 409


def test_publishing_is_still_turned_off(http):
    level = {"title": "New", "board": ["######", "#@$ .#", "######"], "solution": "RR"}
    refusal = http.post("/api/v1/levels", json=level, headers=bearer("ann"))
    assert (refusal.status_code, refusal.json()["code"]) == (403, "closed")


def test_a_removed_level_is_still_hidden_and_comes_back_with_its_ranking(http, puzzle, database):
    ranking = f"/api/v1/levels/{STORED['removed_level']}/ranking"
    remove = "admin", "remove-level", STORED["removed_level"], "--database", database
    assert http.get(ranking).status_code == 404
    puzzle(*remove, "--undo")
    brought_back = http.get(ranking).json()
    puzzle(*remove)
    assert [entry["player"] for entry in brought_back["entries"]] == ["ann"]
