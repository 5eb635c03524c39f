"""What a flood of requests for help costs other requests: python -m tests.benchmarks.help_flood"""

import asyncio
import json
import re
import statistics
import tempfile
import time
from collections import Counter
from multiprocessing import get_context
from pathlib import Path

import httpx

from puzzle import Level
from tests.benchmarks.measure import report
from tests.leaderboard.harness import OPEN, Site
from tests.processes import real_server

# With 216 boxes, the solver spends all its time on it.
HARD = Level.from_text("40#|#@37-#|12(#-18($-)-#|#38-#|#-18(.-)-#|)#38-#|40#")
CONNECTIONS, SECONDS, ROUNDS = 64, 3, 3


async def flood(port, level, is_over):
    """Each connection asks again as soon as it has an answer. Returns how many of each status there were."""
    body, statuses = json.dumps({"moves": ""}), Counter()
    headers = f"Host: bench\r\nContent-Type: application/json\r\nContent-Length: {len(body)}"
    request = f"POST /api/v1/levels/{level.id}/hint HTTP/1.1\r\n{headers}\r\n\r\n{body}".encode()

    async def ask():
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        while not is_over.is_set():
            writer.write(request)
            head = await reader.readuntil(b"\r\n\r\n")
            answer = json.loads(await reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1])))
            statuses[answer.get("status") or answer["code"]] += 1
        writer.close()

    await asyncio.gather(*(ask() for _ in range(CONNECTIONS)))
    print(f"  the flood's answers: {dict(statuses)}")


def mean_seconds(requests):
    taken, end = {name: [] for name in requests}, time.perf_counter() + SECONDS
    while time.perf_counter() < end:
        for name, send in requests.items():
            start = time.perf_counter()
            assert send().status_code == 200
            taken[name].append(time.perf_counter() - start)
    return {name: statistics.mean(each) for name, each in taken.items()}


def main(folder):
    (folder / "bench.sok").write_text(f"{OPEN}\n\n{HARD}")
    options = (
        "--database",
        folder / "bench",
        "--pack",
        folder / "bench.sok",
        "--no-bundled",
        "--no-rate-limit",
    )
    with real_server(*options) as server, httpx.Client(base_url=server.url, timeout=60) as http:
        site, fork = Site(http), get_context("fork")
        requests = {
            "/healthz": lambda: http.get("/healthz"),
            "a level's page": lambda: http.get(f"/levels/{OPEN.id}"),
            "a short submission": lambda: site.submit("ann", OPEN, "RR"),
            "a long submission": lambda: site.submit("ann", OPEN, "10000(ud)RR"),
        }
        http.post(f"/api/v1/levels/{OPEN.id}/hint", json={"moves": ""})
        mean_seconds(requests)
        for kind, level in ("answered at once", OPEN), ("too hard to answer", HARD):
            print(f"{CONNECTIONS} connections asking for hints that are {kind}")
            rounds = []
            for _ in range(ROUNDS):
                quiet, is_over = mean_seconds(requests), fork.Event()
                flooder = fork.Process(
                    target=lambda *given: asyncio.run(flood(*given)),
                    args=(http.base_url.port, level, is_over),
                )
                flooder.start()
                flooded = mean_seconds(requests)
                is_over.set()
                flooder.join()
                rounds.append({name: flooded[name] / quiet[name] for name in requests})
            for name in requests:
                report(
                    f"  {name}, over its time alone",
                    statistics.median(each[name] for each in rounds),
                    at_most=1.5,
                )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
