"""puzzle top"""

from dataclasses import asdict
from typing import Annotated

import typer

from puzzle.cli.arguments import (
    AsJson,
    LevelNumber,
    OptionalPackName,
    Server,
    entry_at,
    is_published_name,
    playable,
)
from puzzle.cli.output import fail, say, say_json, say_table
from puzzle.client.api import Client, server_address
from puzzle.client.publishing import name_on_server
from puzzle.engine.errors import PuzzleError
from puzzle.engine.solutions.score import Metric
from puzzle.library.packs import CAMPAIGN, PackSource, find_pack, safe_name
from puzzle.player.outbox import Outbox
from puzzle.protocol.links import LevelLink, PackLink, read_link


def top(
    pack_name: OptionalPackName = None,
    level: LevelNumber = None,
    by: Annotated[Metric, typer.Option(help="Which of a level's rankings.")] = Metric.MOVES,
    limit: Annotated[int, typer.Option(min=1, max=1000, help="How many rows.")] = 10,
    server: Server = None,
    as_json: AsJson = False,
) -> None:
    """Show a pack's standings, or with --level a level's ranking. PACK may be a pack's or a level's link."""
    outbox, pack_name = Outbox(), pack_name or CAMPAIGN[0]
    link = read_link(pack_name)
    address = (
        link.server if link else server or outbox.server() or fail("say which leaderboard with --server")
    )
    if server and server_address(server) != server_address(address):
        fail(f"that link is for {server_address(address)}, so leave out --server")
    with Client(server_address(address)) as client:
        pack = link or _pack_meant(client.server, pack_name)
        if isinstance(pack, LevelLink) or level is not None:
            account = outbox.account_on(client.server)
            ranking = client.ranking(
                _level_id(client, pack, level), by, limit, account.name if account else ""
            )
            below = [own] if (own := ranking.player_entry) and own.rank > limit else []
            rows = [asdict(entry) for entry in ranking.entries + below]
        elif by is not Metric.MOVES:
            fail(f"a pack's standings are by moves: add --level N for a level's ranking by {by}")
        else:
            name = (
                pack.name if isinstance(pack, PackLink) else name_on_server(client, outbox, pack, pack.read())
            )
            rows = [asdict(standing) for standing in client.standings(name, limit).entries]
    if as_json:
        say_json(rows)
    elif rows:
        say_table(
            [key.capitalize().replace("_", " ") for key in rows[0]], [list(row.values()) for row in rows]
        )
    else:
        say("Nobody is ranked there yet.")


def _pack_meant(server: str, pack_name: str) -> PackSource | PackLink:
    """Returns the pack of this name or path, or else the one that only the server may have."""
    if is_published_name(pack_name):
        return PackLink(server, pack_name)
    try:
        return find_pack(pack_name)
    except PuzzleError:
        if "." in pack_name or "/" in pack_name:
            raise
        return PackLink(server, safe_name(pack_name))


def _level_id(client: Client, pack: PackSource | PackLink | LevelLink, number: int | None) -> str:
    if isinstance(pack, LevelLink):
        return pack.id
    if isinstance(pack, PackSource):
        return playable(entry_at(pack.read(), number)).id
    return client.level_ids(pack.name).get(number or 0) or fail(f"{pack.name} has no level {number}")
