"""Load on loopback, and pages as a club grows.

python -m tests.benchmarks.leaderboard [postgres] [submissions | pages]
"""

import asyncio
import json
import random
import re
import sys
import tempfile
import time
from contextlib import ExitStack, closing, contextmanager
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path

import httpx
import psycopg

from puzzle import verify
from puzzle.leaderboard.storage.database import Database
from tests.benchmarks import club
from tests.benchmarks.club import LEVELS
from tests.benchmarks.measure import best_seconds, report
from tests.leaderboard.harness import Site
from tests.processes import real_postgres, real_server

CONNECTIONS = 8
REQUESTS = 2000
LEVEL, THIS_WEEK, TODAY = LEVELS[0].id, club.WEEKLY[-1].id, club.DAILY[-1].id
API = [
    "/packs",
    "/packs/bench",
    "/packs/bench/standings",
    "/published",
    f"/levels/{LEVEL}",
    f"/levels/{LEVEL}/ranking",
    f"/levels/{LEVEL}/ranking?player={club.REGULAR}",
    "/solutions/1",
    "/contests",
    "/contests/week-52",
    "/contests/week-52/standings",
    "/contests/week-51/standings",
    "/seasons/year/standings",
    "/daily",
    "/days",
]
SITE = [
    "/",
    "/published",
    "/packs/bench",
    "/packs/bench/standings",
    f"/levels/{LEVEL}",
    f"/levels/{THIS_WEEK}",
    f"/levels/{TODAY}",
    f"/player?name={club.REGULAR}",
    "/daily",
    "/days",
    "/contests",
    "/contests/week-52",
    "/contests/week-51",
    "/seasons/year",
]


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


def load(http, levels=LEVELS, called="player"):
    """Every submission is a player's first on its level, which is the most work that one can be."""
    site, choose = Site(http), random.Random(1).choice
    submissions = []
    for index in range(REQUESTS):
        name, level = f"{called} {index // len(levels)}", levels[index % len(levels)]
        site.headers(name)
        score = verify(level, "".join(choose(["ud", "du", "lr"]) for _ in range(150)) + "R")
        submissions.append(
            raw_request(f"/api/v1/levels/{level.id}/solutions", site.tokens[name], score.solution)
        )
    health = asyncio.run(rate(http.base_url.port, [raw_request("/healthz")] * REQUESTS * 2))
    verified = asyncio.run(rate(http.base_url.port, submissions))
    print(f"{verified:.0f} verified 301-move submissions a second, /healthz {health:.0f}")
    return verified / health


def get(http, path, token=None):
    signed_in = {"Cookie": f"pushback{http.base_url.port}={token}", "Authorization": f"Bearer {token}"}
    if not path.startswith("/api/"):
        del signed_in["Authorization"]
    answer = http.get(path, headers=signed_in if token else {}, follow_redirects=True)
    assert answer.status_code == 200, path
    assert not token or path.startswith("/api/") or token in answer.text


def compare(what, first, second, *, at_most):
    base, other = best_seconds(first, second, rounds=25)
    report(f"{what}, {base * 1000:.1f} and {other * 1000:.1f} ms", other / base, at_most=at_most)


def first_pages(small, large):
    print("With 10,000 solutions and with 1,000,000:")
    visits = [(f"/api/v1{path}", None) for path in API]
    visits += [(f"/api/v1{path}", club.REGULAR) for path in ("/daily", "/days", "/me")]
    visits += [("/contests.atom", None)]
    visits += [(path, token) for path in SITE for token in (None, club.REGULAR, club.NEWCOMER)]
    for path, token in visits:
        what = f"  {path} as {token}" if token else f"  {path}"
        compare(what, *(partial(get, http, path, token) for http in (small, large)), at_most=2)


def seconds_after_a_close(http, url):
    """The first request for a season, once a contest has joined its closed ones."""
    times = []
    with closing(Database(url)) as database:
        for closes in ["9999", "2000"] * 3:
            with database.writing() as connection:
                connection.exec_driver_sql(f"UPDATE contests SET closes = '{closes}' WHERE pack = 'week-51'")
            times += best_seconds(partial(get, http, "/api/v1/seasons/year/standings"), rounds=1)
    return min(times[1::2])


def deep_pages(http):
    print("Page 1 and page 400:")
    for path in (f"/levels/{LEVEL}/ranking", "/packs/bench/standings"):
        first, deep = (f"/api/v1{path}?offset={offset}" for offset in (0, 399 * 50))
        assert len(http.get(deep).json()["entries"]) == 50
        compare(f"  {path}", partial(get, http, first), partial(get, http, deep), at_most=3)


def main(stack):
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    (folder / "bench.sok").write_text("\n\n".join(map(str, LEVELS)))
    postgres = "postgres" in sys.argv and stack.enter_context(real_postgres())

    def new_database(name):
        if postgres:
            with psycopg.connect(postgres + "postgres", autocommit=True) as connection:
                connection.execute(f"CREATE DATABASE {name}")
        return postgres + name if postgres else str(folder / name)

    @contextmanager
    def serving(url):
        with (
            real_server("--database", url, "--pack", folder / "bench.sok", "--no-rate-limit") as server,
            httpx.Client(base_url=server.url, timeout=60) as http,
        ):
            yield http

    if "pages" not in sys.argv:
        url = new_database("load")
        with serving(url) as http:
            report("  share of the rate of /healthz", load(http), at_least=0.35)
            with closing(Database(url)) as database, database.writing(alone=True) as connection:
                club.add_contest(connection, "open", club.WEEKLY[:20], datetime.now(UTC), timedelta(1))
        with serving(url) as http:
            print(f"  share for a contest's levels: {load(http, club.WEEKLY[:20], 'entrant'):.2f}")

    if "submissions" not in sys.argv:
        urls = new_database("small"), new_database("large")
        for url, solutions in zip(urls, (10_000, 1_000_000), strict=True):
            club.fill(url, solutions)
        servers = [stack.enter_context(serving(url)) for url in urls]
        first_pages(*servers)
        small, large = map(seconds_after_a_close, servers, urls)
        report(
            f"  a season after a close, {small * 1000:.1f} and {large * 1000:.1f} ms",
            large / small,
            at_most=2,
        )
        deep_pages(servers[1])


if __name__ == "__main__":
    with ExitStack() as resources:
        main(resources)
