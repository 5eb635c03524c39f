"""puzzle serve"""

import ipaddress
import os
from contextlib import ExitStack, suppress
from dataclasses import replace
from typing import Annotated, Any

import typer

from puzzle.cli.arguments import Encoding, say_warnings
from puzzle.cli.output import fail, warn
from puzzle.cli.server_setup import DatabaseUrl, opened
from puzzle.engine.limits import DEFAULT_DATABASE_MIB
from puzzle.formats.pack import Pack
from puzzle.leaderboard.features import Feature
from puzzle.library.packs import CAMPAIGN, PackSource, bundled_packs, find_pack, library_pack

_STANDARD_OUTPUT = 1

_Sources = dict[str, PackSource | None]
"""The packs to serve, in order. One with no source is served as the database holds it."""


def serve(
    host: Annotated[str, typer.Option(metavar="H", help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(metavar="P", min=0, max=65535, help="0 takes any free one.")] = 8000,
    database_url: DatabaseUrl = None,
    pack: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE", help="Serve this file too, or the database's pack of this name."),
    ] = None,
    no_bundled: Annotated[
        bool | None, typer.Option("--no-bundled/--bundled", help="Leave out the bundled packs.")
    ] = None,
    hide_solutions: Annotated[
        bool | None, typer.Option("--hide-solutions/--show-solutions", help="Show counts, never strings.")
    ] = None,
    max_database_mib: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=1,
            help=f"Store no more once the database is this large. By default, {DEFAULT_DATABASE_MIB}.",
        ),
    ] = None,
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
    no_request_log: Annotated[
        bool, typer.Option("--no-request-log", help="Write no line for each request to standard output.")
    ] = False,
    metrics_port: Annotated[
        int | None, typer.Option(metavar="P", min=0, max=65535, help="Serve Prometheus metrics on this port.")
    ] = None,
    metrics_host: Annotated[str, typer.Option(metavar="H", help="The address for those.")] = "127.0.0.1",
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
        from puzzle.leaderboard.storage import catalog, closed_features, serve_options
        from puzzle.server import app as server
        from puzzle.server.metrics import Metrics
        from puzzle.server.request_log import RequestLog

        with database.reading() as connection:
            closed = [each for each in Feature if not closed_features.is_open(connection, each)]
            kept = catalog.kept_packs(connection)
            backed_up = serve_options.from_backup(connection)
        given = {
            "packs": pack or no_bundled,
            "hide_solutions": hide_solutions,
            "max_database_mib": max_database_mib,
        }
        taken_over = {name: value for name, value in backed_up.items() if given[name] is None}
        if "packs" in taken_over:
            sources = _sources_of_backup(taken_over["packs"])
        else:
            sources = _sources(pack or [], kept, bool(no_bundled), encoding)
        packs, looks = _read_packs(sources)
        own = {
            "packs": {name: source.bundled_name if source else "" for name, source in sources.items()},
            "hide_solutions": bool(hide_solutions),
            "max_database_mib": max_database_mib,
        }
        options: dict[str, Any] = own | taken_over
        database.ceiling_mib = options["max_database_mib"] or DEFAULT_DATABASE_MIB
        rate_limiter = RateLimiter(None if no_rate_limit else rate_limit_storage)
        try:
            listener = server.listen(host, port)
        except OSError as error:
            fail(f"cannot listen on {host} port {port}: {error.strerror}")
        with listener, suppress(KeyboardInterrupt), ExitStack() as stack:
            metrics = None
            if metrics_port is not None:
                metrics = Metrics(database)
                try:
                    metrics_port = stack.enter_context(metrics.served(metrics_host, metrics_port))
                except OSError as error:
                    fail(f"cannot listen on {metrics_host} port {metrics_port}: {error.strerror}")
                warn(f"Metrics are at {_address(metrics_host, metrics_port)}/metrics")
            app = server.create_app(
                database,
                packs,
                rate_limiter,
                hides_solutions=options["hide_solutions"],
                makes_daily_levels=not (options["hide_solutions"] or no_generator),
                looks=looks,
                log=None if no_request_log else RequestLog(_STANDARD_OUTPUT),
                metrics=metrics,
            )
            with database.writing(alone=True) as connection:
                serve_options.store(connection, {name: own[name] for name in own.keys() - taken_over.keys()})
            if "packs" in taken_over:
                warn("Serving the backup's packs. To choose others, give --pack, --bundled or --no-bundled")
            if taken_over.get("hide_solutions"):
                warn("Solutions are hidden, as they were in the backup. To show them, give --show-solutions")
            for name in kept:
                if name not in packs and name.removesuffix("-bundled") not in CAMPAIGN:
                    warn(f"This database also holds the pack {name}. To serve it, add --pack {name}")
            for feature in closed:
                warn(f"This database has {feature} turned off. To undo that: puzzle admin turn-on {feature}")
            warn(f"Serving on {_address(host, listener.getsockname()[1])}")
            server.serve(app, listener, trusted_proxy or [])


def _address(host: str, port: int) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"


def _sources(files: list[str], kept: list[str], no_bundled: bool, encoding: str | None) -> _Sources:
    from puzzle.leaderboard.storage.catalog import COMMUNITY

    sources: _Sources = {}
    stored = [name for name in files if name in kept and not (os.path.exists(name) or library_pack(name))]
    own = [find_pack(file, encoding) for file in files if file not in stored]
    for source in [*([] if no_bundled else bundled_packs([each.name for each in own])), *own]:
        if source.name in (*sources, COMMUNITY):
            fail(f"two packs would be named {source.name}: rename {source.path}")
        sources[source.name] = source
    return sources | {name: None for name in stored if name not in sources}


def _sources_of_backup(bundled_names: dict[str, str]) -> _Sources:
    """Returns the packs that a backup was served with. No file on this machine can take one's place."""
    bundled = {source.bundled_name: source for source in bundled_packs([])}
    return {name: replace(bundled[each], name=name) if each else None for name, each in bundled_names.items()}


def _read_packs(sources: _Sources) -> tuple[dict[str, Pack | None], dict[str, str]]:
    """Returns the packs by name, and by level id the bundled pack whose look a level has."""
    packs: dict[str, Pack | None] = dict.fromkeys(sources)
    looks: dict[str, str] = {}
    for source in filter(None, sources.values()):
        pack = packs[source.name] = source.read_with_solutions()
        say_warnings(pack, heading=source.name)
        for entry in pack.entries:
            if entry.level and source.bundled_name:
                looks[entry.level.id] = source.bundled_name
            if entry.problems:
                warn(f"Left out level {entry.number} of {source.name}: {'; '.join(entry.problems)}")
    return packs, looks
