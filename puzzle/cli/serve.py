"""puzzle serve"""

import ipaddress
import os
from contextlib import suppress
from typing import Annotated

import typer

from puzzle.cli.arguments import Encoding, say_warnings
from puzzle.cli.output import fail, warn
from puzzle.cli.server_setup import DatabaseUrl, opened
from puzzle.engine.limits import DEFAULT_DATABASE_MIB
from puzzle.formats.pack import Pack
from puzzle.leaderboard.features import Feature
from puzzle.library.packs import CAMPAIGN, bundled_packs, find_pack, library_pack


def serve(
    host: Annotated[str, typer.Option(metavar="H", help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(metavar="P", min=0, max=65535, help="0 takes any free one.")] = 8000,
    database_url: DatabaseUrl = None,
    pack: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE", help="Serve this file too, or the database's pack of this name."),
    ] = None,
    no_bundled: Annotated[bool, typer.Option("--no-bundled", help="Leave out the bundled packs.")] = False,
    hide_solutions: Annotated[
        bool, typer.Option("--hide-solutions", help="Show counts, never strings.")
    ] = False,
    max_database_mib: Annotated[
        int, typer.Option(metavar="N", min=1, help="Store no more once the database is this large.")
    ] = DEFAULT_DATABASE_MIB,
    no_rate_limit: Annotated[bool, typer.Option("--no-rate-limit", help="For load tests.")] = False,
    no_generator: Annotated[
        bool, typer.Option("--no-generator", help="Leave making the daily levels to other processes.")
    ] = False,
    rate_limit_storage: Annotated[
        str,
        typer.Option(
            metavar="URL", envvar="PUZZLE_RATE_LIMIT_STORAGE", help="A redis:// URL, to share the limits."
        ),
    ] = "memory://",
    trusted_proxy: Annotated[
        list[str] | None,
        typer.Option(metavar="ADDRESS", help="Believe X-Forwarded-For from this address or network."),
    ] = None,
    encoding: Encoding = None,
) -> None:
    """Run a leaderboard."""
    for proxy in trusted_proxy or []:
        try:
            ipaddress.ip_network(proxy)
        except ValueError:
            fail(f"--trusted-proxy takes an IP address or network, not {proxy}")
    with opened(database_url, create=True) as database:
        # Imported here, so that `--help` works without the `server` extra.
        from puzzle.leaderboard.rate_limits import RateLimiter
        from puzzle.leaderboard.storage import catalog, closed_features
        from puzzle.server import app as server

        database.ceiling_mib = max_database_mib
        with database.reading() as connection:
            closed = [each for each in Feature if not closed_features.is_open(connection, each)]
            kept = catalog.kept_packs(connection)
        packs, looks = _read_packs(pack or [], kept, no_bundled, encoding)
        rate_limiter = RateLimiter(None if no_rate_limit else rate_limit_storage)
        try:
            listener = server.listen(host, port)
        except OSError as error:
            fail(f"cannot listen on {host} port {port}: {error.strerror}")
        with listener, suppress(KeyboardInterrupt):
            app = server.create_app(
                database,
                packs,
                rate_limiter,
                hides_solutions=hide_solutions,
                makes_daily_levels=not (hide_solutions or no_generator),
                looks=looks,
            )
            for name in kept:
                if name not in packs and name.removesuffix("-bundled") not in CAMPAIGN:
                    warn(f"This database also holds the pack {name}. To serve it, add --pack {name}")
            for feature in closed:
                warn(f"This database has {feature} turned off. To undo that: puzzle admin turn-on {feature}")
            warn(f"Serving on http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}")
            server.serve(app, listener, trusted_proxy or [])


def _read_packs(
    files: list[str], kept: list[str], no_bundled: bool, encoding: str | None
) -> tuple[dict[str, Pack | None], dict[str, str]]:
    """Returns the packs by name, and by level id the bundled pack whose look a level has."""
    from puzzle.leaderboard.storage.catalog import COMMUNITY

    packs: dict[str, Pack | None] = {}
    looks: dict[str, str] = {}
    stored = [name for name in files if name in kept and not (os.path.exists(name) or library_pack(name))]
    own = [find_pack(file, encoding) for file in files if file not in stored]
    for source in [*([] if no_bundled else bundled_packs([each.name for each in own])), *own]:
        if source.name in (*packs, COMMUNITY):
            fail(f"two packs would be named {source.name}: rename {source.path}")
        pack = packs[source.name] = source.read_with_solutions()
        say_warnings(pack, heading=source.name)
        for entry in pack.entries:
            if entry.level and source.bundled_name:
                looks[entry.level.id] = source.bundled_name
            if entry.problems:
                warn(f"Left out level {entry.number} of {source.name}: {'; '.join(entry.problems)}")
    return packs | {name: None for name in stored if name not in packs}, looks
