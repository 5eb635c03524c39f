import os
import random
import re
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from pathlib import Path
from uuid import uuid4

import httpx
import pytest

from puzzle.library.packs import find_pack
from puzzle.render.sheet import sheet_webp
from puzzle.render.thumbnails import thumbnail_png
from tests.boards import CORRIDOR, TWO_BOXES
from tests.leaderboard.contests import contest_standings
from tests.leaderboard.harness import hall
from tests.processes import eventually, real_server


@pytest.mark.slow
def test_simultaneous_submissions_to_two_servers_lose_nothing_and_survive_a_kill(
    serve_process, start, database_url
):
    with ThreadPoolExecutor(12) as pool:
        sites = list(
            pool.map(lambda _: serve_process("--database", database_url, "--no-rate-limit"), range(2))
        )
        sites[1].tokens = sites[0].tokens
        for name in "abc":
            sites[0].headers(name)
        work = [(name, TWO_BOXES, "ud" * pairs + "RRlldRR") for name in "abc" for pairs in [*range(8), 0, 0]]
        work += [(name, CORRIDOR, "RR") for name in "abc" * 2]
        random.Random(1).shuffle(work)
        answers = list(pool.map(lambda index: sites[index % 2].submit(*work[index]).json(), range(len(work))))
    for site in sites:
        site.process.kill()
    assert sum(answer["moves"] == 7 and answer["outcome"]["moves"] == "record" for answer in answers) == 1
    after = start()
    assert sorted(after.ranking(TWO_BOXES)) == [(name, 7, 4) for name in "abc"]
    assert sorted(after.standings()) == [(name, 2, 9) for name in "abc"]


@pytest.mark.slow
def test_the_command_serves_its_pack_and_bounds_every_body(serve_process):
    site = serve_process()
    for body in (b" " * (4 * 2**20 + 1), (b" " * 2**16 for _ in range(65))):
        assert site.http.post("/api/v1/players", content=body).status_code == 413
    site.submit("ann", TWO_BOXES, "2000(ud)RRlldRR")  # long enough to need the worker process
    assert site.ranking(TWO_BOXES) == [("ann", 4007, 4)]


def registrations(site, addresses):
    return [
        site.http.post(
            "/api/v1/players", json={"name": uuid4().hex}, headers={"X-Forwarded-For": address}
        ).status_code
        for address in addresses
    ]


@pytest.mark.slow
def test_limits_are_shared_and_believe_only_a_named_proxy(serve_process, redis):
    shared = "--rate-limit-storage", redis.url
    direct, proxied = serve_process(*shared), serve_process(*shared, "--trusted-proxy", "127.0.0.1")
    assert registrations(direct, [f"192.0.2.{n}" for n in range(121)]) == [201] * 120 + [429]
    assert registrations(proxied, ["127.0.0.1", "192.0.2.1"]) == [429, 201]


@pytest.mark.slow
def test_schemathesis_finds_no_server_error(puzzle, serve_process, database_url, tmp_path):
    pytest.importorskip("schemathesis")
    site = serve_process("--database", database_url, "--no-rate-limit")
    site.submit("ann", TWO_BOXES, "RRlldRR")
    puzzle("admin", "turn-off", "daily", "--database", database_url)  # or it answers 503 until one is made
    # Mostly real ids, or the requests would all end at "not found".
    (tmp_path / "schemathesis.toml").write_text(
        f'[parameters]\n"path.id" = "{TWO_BOXES.id}"\n"path.name" = "samples"\n'
    )
    command = [
        Path(sys.executable).with_name("schemathesis"),
        "run",
        f"{site.url}/openapi.json",
        "--seed",
        "1",
    ]
    command += [
        "--checks",
        "not_a_server_error,response_schema_conformance",
        "--phases",
        "coverage,fuzzing",
        "-n",
        "15",
    ]
    command += ["-H", f"Authorization: Bearer {site.tokens['ann']}"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


@pytest.mark.slow
def test_the_site_draws_a_bundled_level_in_its_packs_look():
    level = find_pack("manor").read().entries[0].level
    with real_server() as server:
        page, thumbnail, pieces = (
            httpx.get(server.url + path, trust_env=False)
            for path in (
                f"/levels/{level.id}",
                f"/levels/{level.id}/thumbnail.png",
                "/pieces.webp?look=manor",
            )
        )
    assert thumbnail.content == thumbnail_png(level, "manor") != thumbnail_png(level)
    assert "/pieces.webp?look=manor" in page.text
    assert pieces.content == sheet_webp("manor") != sheet_webp("")


@pytest.mark.slow
def test_two_servers_keep_one_deadline_and_count_what_is_still_being_verified(
    puzzle, serve_process, database_url, tmp_path
):
    first, second = (serve_process("--database", database_url, "--no-rate-limit") for _ in range(2))
    second.tokens = first.tokens
    (tmp_path / "week.sok").write_text(str(hall(3)))
    contest = "admin", "contest"
    times = "--opens", "now", "--closes", "2999-01-01T00:00Z"
    puzzle(*contest, "add", tmp_path / "week.sok", "--name", "week", *times, "--database", database_url)
    early = first.submit("ann", hall(3), "R2000(lr)RR").json()  # long enough to start the worker
    first.headers("bob")
    assert second.get(f"/solutions/{early['solution_id']}").status_code == 403
    processes = subprocess.check_output(["ps", "-Awwo", "pid=,ppid=,args="], text=True)
    worker = int(re.search(rf"(\d+) +{first.process.pid} .*spawn_main", processes)[1])
    os.kill(worker, signal.SIGSTOP)
    with ThreadPoolExecutor(2) as pool:
        try:
            # A player has one place in the worker's queue, so a refusal shows that the other has arrived.
            tries = [pool.submit(first.submit, "bob", hall(3), "R1900(lr)RR") for _ in range(2)]
            eventually(lambda: any(each.done() for each in tries))
            soon = datetime.now(UTC) + timedelta(seconds=4)
            puzzle(*contest, "edit", "week", "--closes", soon.isoformat(), "--database", database_url)
            eventually(lambda: second.get("/contests/week").json()["state"] == "closed")
            assert second.submit("cy", hall(3), "RRR").json()["is_late"]
        finally:
            os.kill(worker, signal.SIGCONT)
    assert sorted(each.result().status_code for each in tries) == [200, 429]
    for site in (first, second):
        assert contest_standings(site, "week") == [("bob", 1, 3803, 3), ("ann", 1, 4003, 3)]
        assert site.get(f"/solutions/{early['solution_id']}").status_code == 200
