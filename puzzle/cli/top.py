"""puzzle top"""

from collections.abc import Sequence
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
from puzzle.cli.output import fail, say, say_json, say_table, warn
from puzzle.client.api import Client, server_address
from puzzle.client.contests import state_in_words, today_and_contests
from puzzle.client.publishing import name_on_server
from puzzle.engine.errors import PuzzleError
from puzzle.engine.solutions.score import Metric
from puzzle.library.packs import CAMPAIGN, PackSource, find_pack, safe_name
from puzzle.player.outbox import Outbox
from puzzle.protocol.links import LevelLink, PackLink, read_link
from puzzle.protocol.shapes import Contest, Standing


def top(
    pack_name: OptionalPackName = None,
    level: LevelNumber = None,
    by: Annotated[Metric | None, typer.Option(help="Which of a level's rankings. By default, moves.")] = None,
    season: Annotated[str | None, typer.Option(metavar="NAME", help="Show this season's standings.")] = None,
    contests: Annotated[
        bool, typer.Option("--contests", help="List the contests, and today's level.")
    ] = False,
    limit: Annotated[int, typer.Option(min=1, max=1000, help="How many rows.")] = 10,
    server: Server = None,
    as_json: AsJson = False,
) -> None:
    """Show a pack's standings, or with --level a level's ranking. PACK may be a contest, or a link."""
    if (season is not None) + contests + bool(pack_name or level or by) > 1:
        fail("--season and --contests each go with no pack, --level or --by")
    outbox, pack_name = Outbox(), pack_name or CAMPAIGN[0]
    link = read_link(pack_name)
    address = (
        link.server if link else server or outbox.server() or fail("say which leaderboard with --server")
    )
    if server and server_address(server) != server_address(address):
        fail(f"that link is for {server_address(address)}, so leave out --server")
    with Client(server_address(address)) as client:
        pack = link or _pack_meant(client.server, pack_name)
        if contests:
            return _say_contests(today_and_contests(client, limit)[0], as_json)
        if season is not None:
            rows = [asdict(standing) for standing in client.season_standings(season, limit).entries]
        elif isinstance(pack, LevelLink) or level is not None:
            account = outbox.account_on(client.server)
            ranking = client.ranking(
                _level_id(client, pack, level), by or Metric.MOVES, limit, account.name if account else ""
            )
            below = [own] if (own := ranking.player_entry) and own.rank > limit else []
            rows = [asdict(entry) for entry in ranking.entries + below]
        else:
            name = (
                pack.name if isinstance(pack, PackLink) else name_on_server(client, outbox, pack, pack.read())
            )
            rows = [asdict(standing) for standing in _standings(client, name, by, limit)]
    if as_json:
        say_json(rows)
    elif rows:
        say_table(
            [key.capitalize().replace("_", " ") for key in rows[0]], [list(row.values()) for row in rows]
        )
    else:
        say("Nobody is ranked there yet.")


def _standings(client: Client, name: str, by: Metric | None, limit: int) -> Sequence[Standing]:
    contest = client.contest(name)
    if by not in (None, scoring := contest.by if contest else Metric.MOVES):
        fail(f"these standings are by {scoring}: add --level N for a level's ranking by {by}")
    if not contest:
        return client.standings(name, limit).entries
    warn(f"{contest.title}, by {contest.by}. {state_in_words(contest)}.")
    return client.contest_standings(name, limit).entries


def _say_contests(contests: list[Contest], as_json: bool) -> None:
    if as_json:
        say_json(list(map(asdict, contests)))
    elif contests:
        rows = [
            [each.name, state_in_words(each), each.by, each.season, each.players, each.title]
            for each in contests
        ]
        say_table(["Name", "When", "By", "Season", "Players", "Title"], rows)
    else:
        say("There are no contests there.")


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
