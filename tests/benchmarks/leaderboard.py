"""Load on loopback, and rankings as they grow: python -m tests.benchmarks.leaderboard [postgres]"""

import asyncio
import json
import random
import re
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

import httpx
import psycopg
from sqlalchemy import insert

from puzzle import Level, verify
from puzzle.leaderboard.storage import rebuild, schema
from puzzle.leaderboard.storage.database import Database
from tests.benchmarks.measure import best_seconds, report
from tests.leaderboard.harness import Site
from tests.processes import real_postgres, real_server

LEVELS = [Level.from_text(f"{n + 8}#|#{n + 6}-#|#--@$.{n + 1}-#|#{n + 6}-#|{n + 8}#") for n in range(20)]
CONNECTIONS = 8
REQUESTS = 2000


def raw_request(path, token=None, solution=None):
    if solution is None:
        return f"GET {path} HTTP/1.1\r\nHost: bench\r\n\r\n".encode()
    body = json.dumps({"solution": solution})
    headers = f"Host: bench\r\nAuthorization: Bearer {token}\r\nContent-Type: application/json\r\n"
    return f"POST {path} HTTP/1.1\r\n{headers}Content-Length: {len(body)}\r\n\r\n{body}".encode()


async def rate(port, requests):
    """Requests a second. Plain sockets, since httpx would itself be the bottleneck."""

    async def send(share):
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        for request in share:
            writer.write(request)
            head = await reader.readuntil(b"\r\n\r\n")
            assert head.startswith(b"HTTP/1.1 200"), head
            await reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
        writer.close()

    start = time.perf_counter()
    await asyncio.wait_for(asyncio.gather(*(send(requests[n::CONNECTIONS]) for n in range(CONNECTIONS))), 120)
    return len(requests) / (time.perf_counter() - start)


def load(http):
    """Every submission is a player's first on its level, which is the most work that one can be."""
    site, choose = Site(http), random.Random(1).choice
    submissions = []
    for index in range(REQUESTS):
        name, level = f"player {index // len(LEVELS)}", LEVELS[index % len(LEVELS)]
        site.headers(name)
        score = verify(level, "".join(choose(["ud", "du", "lr"]) for _ in range(150)) + "R")
        submissions.append(
            raw_request(f"/api/v1/levels/{level.id}/solutions", site.tokens[name], score.solution)
        )
    health = asyncio.run(rate(http.base_url.port, [raw_request("/healthz")] * REQUESTS * 2))
    verified = asyncio.run(rate(http.base_url.port, submissions))
    print(f"{verified:.0f} verified 301-move submissions a second, /healthz {health:.0f}")
    report("  share of the rate of /healthz", verified / health, at_least=0.1)


def fill(url, solutions):
    """Made-up rows, each a player's best, put in directly because submitting them would take an hour."""
    count, shuffled = solutions // len(LEVELS), random.Random(2)
    with closing(Database(url)) as database, database.writing(alone=True) as connection:
        people = [dict.fromkeys(["name", "name_key", "token_hash"], f"p{n}") for n in range(count)]
        connection.execute(insert(schema.players), people)
        for level in LEVELS:
            same = {"level_id": level.id, "digest": "", "submitted_at": "", "solution": "4,2,1,0"}
            rows = [
                {
                    "player_id": n + 1,
                    "moves": shuffled.randrange(50, 500),
                    "pushes": shuffled.randrange(50),
                    **same,
                }
                for n in range(count)
            ]
            connection.execute(insert(schema.solutions), rows)
        connection.exec_driver_sql("ANALYZE")
        rebuild.rebuild_bests(connection)
        rebuild.rebuild_standings(connection, "bench")
        connection.exec_driver_sql("ANALYZE")


def pages(http, path):
    for _ in range(50):
        assert len(http.get(path).json()["entries"]) == 50


def main(stack):
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    (folder / "bench.sok").write_text("\n\n".join(map(str, LEVELS)))
    postgres = "postgres" in sys.argv and stack.enter_context(real_postgres())

    def serve(name, solutions=0):
        if postgres:
            with psycopg.connect(postgres + "postgres", autocommit=True) as connection:
                connection.execute(f"CREATE DATABASE {name}")
        url = postgres + name if postgres else str(folder / name)
        server = stack.enter_context(
            real_server("--database", url, "--pack", folder / "bench.sok", "--no-rate-limit")
        )
        if solutions:
            fill(url, solutions)
        return stack.enter_context(httpx.Client(base_url=server.url))

    load(serve("load"))
    servers = serve("small", 10_000), serve("large", 1_000_000)
    for name, path in [
        ("ranking", f"/levels/{LEVELS[0].id}/ranking"),
        ("standings", "/packs/bench/standings"),
    ]:
        small, large = best_seconds(*(partial(pages, http, f"/api/v1{path}") for http in servers))
        print(f"{name}: {small * 20:.1f} ms with 10,000 solutions, {large * 20:.1f} ms with 1,000,000")
        report("  large over small", large / small, at_most=2)
        first, deep = best_seconds(
            *(partial(pages, servers[1], f"/api/v1{path}?offset={offset}") for offset in (0, 399 * 50))
        )
        report("  page 400 over page 1", deep / first, at_most=3)


if __name__ == "__main__":
    with ExitStack() as resources:
        main(resources)
