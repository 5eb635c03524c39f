"""puzzle top"""

from typing import Annotated

import typer

from puzzle.app.online.downloading import name_on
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
from puzzle.engine.errors import PuzzleError
from puzzle.engine.solutions.score import Metric
from puzzle.library.outbox import Outbox
from puzzle.library.packs import CAMPAIGN, find_pack, safe_name


def top(
    pack_name: OptionalPackName = None,
    level: LevelNumber = None,
    by: Annotated[Metric, typer.Option(help="Which of a level's rankings.")] = Metric.MOVES,
    limit: Annotated[int, typer.Option(min=1, max=1000, help="How many rows.")] = 10,
    server: Server = None,
    as_json: AsJson = False,
) -> None:
    """Show a pack's standings, or with --level a level's ranking."""
    from puzzle.leaderboard.client import Client, server_address  # httpx would slow `puzzle --help`

    outbox = Outbox()
    pack_name = pack_name or CAMPAIGN[0]
    address = server or outbox.server() or fail("say which leaderboard with --server")
    with Client(server_address(address)) as client:
        if level is None:
            standings = client.standings(_name_there(client.server, pack_name), limit)
            rows = [standing._asdict() for standing in standings.entries]
        else:
            level_id = playable(entry_at(find_pack(pack_name).read(), level)).id
            account = outbox.account_on(client.server)
            ranking = client.ranking(level_id, by, limit, account.name if account else "")
            below = [ranking.own] if ranking.own and ranking.own.rank > limit else []
            rows = [entry._asdict() for entry in ranking.entries + below]
    if as_json:
        say_json(rows)
    elif rows:
        say_table(
            [key.capitalize().replace("_", " ") for key in rows[0]], [list(row.values()) for row in rows]
        )
    else:
        say("Nobody is ranked there yet.")


def _name_there(server: str, pack_name: str) -> str:
    if is_published_name(pack_name):
        return pack_name
    try:
        return name_on(server, find_pack(pack_name))
    except PuzzleError:
        if "." in pack_name or "/" in pack_name:
            raise
        return safe_name(pack_name)  # standings need no boards, so it may be a pack that only the server has
