"""The request log and the metrics."""

import os
import re
import subprocess

import httpx
import pytest

from puzzle.server import request_log
from puzzle.server.observing import Answered
from puzzle.server.request_log import RequestLog
from tests.boards import CORRIDOR
from tests.leaderboard.harness import PACKS
from tests.processes import free_port, real_server
from tests.servers import served_in_a_thread


def test_the_log_holds_nothing_that_a_visitor_chose(tmp_path):
    with (
        open(tmp_path / "log", "w") as file,
        served_in_a_thread(str(tmp_path / "db"), PACKS, None, log=RequestLog(file.fileno())) as site,
    ):
        site.submit("ann", CORRIDOR, "RR")
        token = site.tokens["ann"]
        site.http.head(f"/packs/samples?token={token}", headers={"Cookie": f"pushback={token}"})
        for path in (
            f"/join%23token={token}",
            f"/packs/{token}",
            "/packs/a%0Afalse%20line%1B[2J",
            "/player?name=ann",
        ):
            site.http.get(path)
        site.http.request("SECRET", "/healthz")
        site.http.post("/sign-in", data={"link": token})
    lines = (tmp_path / "log").read_text().splitlines()
    assert [re.fullmatch(r"[\d-]+T[\d:]+Z (.*) \d+ms", line)[1] for line in lines] == [
        "POST /api/v1/players 201",
        f"POST /api/v1/levels/{CORRIDOR.id}/solutions 200",
        "HEAD /packs/samples 200",
        "GET (unknown) 404",
        "GET /packs/{name} 404",
        "GET /packs/{name} 404",
        "GET /player 200",
        "(unknown) /healthz 405",
        "POST /sign-in 303",
    ]


def test_lines_that_cannot_be_written_are_counted_and_not_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(request_log, "_MOST_WAITING_LINES", 2)
    with open(tmp_path / "log", "w") as file:
        log = RequestLog(file.fileno())
        for count in (5, 1):
            for _ in range(count):
                log(Answered("GET", "/", "/", 200, 0))
            with log.running():
                pass
    lines = (tmp_path / "log").read_text().splitlines()
    assert [line.split()[1] for line in lines] == ["GET", "GET", "3", "GET"]


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="there, ending a process does not let it finish its log")
def test_a_server_logs_by_default_and_has_metrics_only_on_their_own_port():
    port = free_port()
    with real_server("--no-bundled", "--metrics-port", port, stdout=subprocess.PIPE) as server:
        for path in ("/metrics", "/packs/a", "/packs/b"):
            assert httpx.get(server.url + path).status_code == 404
        metrics = httpx.get(f"http://127.0.0.1:{port}/metrics").text
        server.terminate()
        assert len(server.stdout.readlines()) == 3
    assert 'pushback_requests_total{method="GET",route="/packs/{name}",status="404"} 2.0' in metrics
    assert "pushback_reports 0.0" in metrics
