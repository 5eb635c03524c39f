"""puzzle top"""

from typing import Annotated

import typer

from puzzle.cli.arguments import AsJson, LevelNumber, OptionalPackName, Server, entry_at, playable
from puzzle.cli.output import fail, say, say_json, say_table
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

    accounts = Outbox().accounts()
    pack_name = pack_name or CAMPAIGN[0]
    if not server and not accounts:
        fail("say which leaderboard with --server")
    with Client(server_address(server) if server else accounts[0].server) as client:
        if level is None:
            # Standings need no boards, so the pack may be one that only the server has.
            name = find_pack(pack_name).name if "." in pack_name or "/" in pack_name else safe_name(pack_name)
            rows = [standing._asdict() for standing in client.standings(name, limit)]
        else:
            level_id = playable(entry_at(find_pack(pack_name).read(), level)).id
            own_name = next((account.name for account in accounts if account.server == client.server), "")
            ranking = client.ranking(level_id, by, limit, own_name)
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
