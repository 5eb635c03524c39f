"""puzzle submit"""

import shlex
import sys
import time
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from puzzle.cli.arguments import (
    AsJson,
    Encoding,
    LevelNumber,
    OptionalPackName,
    Server,
    SolutionText,
    entry_at,
    playable,
    read_and_warn,
    solution_text,
)
from puzzle.cli.output import CHECK_FAILED, fail, say, say_json, say_table, warn
from puzzle.client.accounts import account_named, ask_as, choose_account, sign_in, sign_in_link
from puzzle.client.api import Client, server_address
from puzzle.client.publishing import (
    KEPT_BEHIND,
    PackIdentity,
    changes_in,
    fetch_feedback,
    publish_pack,
    withdraw_pack,
)
from puzzle.client.sending import send_waiting
from puzzle.engine.errors import PuzzleError
from puzzle.engine.solutions.replay import verify
from puzzle.engine.wording import counted, duration, sentence
from puzzle.formats.pack import Entry, Pack
from puzzle.formats.reading import bare_name
from puzzle.library.packs import find_pack
from puzzle.player.outbox import Account, Outbox
from puzzle.player.solution_store import SolutionStore
from puzzle.protocol.errors import RefusedError
from puzzle.protocol.links import LevelLink, PackLink, SignInLink, read_link, read_sign_in_link
from puzzle.protocol.shapes import Publication

Row = dict[str, object]
_LONGEST_WAIT = 90
_FIXES = {401: " --token TOKEN", 409: " --name NAME (or --token TOKEN, if it is yours)", 422: " --name NAME"}
_PUBLISHING_FIXES = {
    "other_pack": "Rename this file to keep both, or add --force to replace that pack.",
    "leaves_solutions": f"{KEPT_BEHIND} Add --leave-behind to publish all the same.",
    "unproved": "Give it a solution, or add --force to publish the pack without it.",
}


def submit(
    pack_name: OptionalPackName = None,
    level: LevelNumber = None,
    solution: SolutionText = None,
    server: Server = None,
    name: Annotated[str | None, typer.Option(help="Your name there. It is remembered.")] = None,
    token: Annotated[
        str | None, typer.Option(help="The sign-in link, or the token, of a name that you have elsewhere.")
    ] = None,
    publish: Annotated[
        bool, typer.Option("--publish", help="Publish or update the pack, or with --level one level.")
    ] = False,
    withdraw: Annotated[bool, typer.Option("--withdraw", help="Withdraw a pack that you published.")] = False,
    force: Annotated[
        bool,
        typer.Option("--force", help="Publish even over another pack of this name, or with levels lost."),
    ] = False,
    leave_behind: Annotated[
        bool,
        typer.Option("--leave-behind", help="Publish an update even if some solutions will not carry over."),
    ] = False,
    feedback: Annotated[
        bool, typer.Option("--feedback", help="Only print how many started and solved your published pack.")
    ] = False,
    show_link: Annotated[
        bool,
        typer.Option("--show-link", help="Only print your sign-in link, for the site or another machine."),
    ] = False,
    show_token: Annotated[bool, typer.Option("--show-token", help="Only print your token.")] = False,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Send your best solutions to a leaderboard. With no pack, send only those that wait."""
    if pack_name is None and (level or solution or publish or withdraw or feedback):
        fail("say which pack")
    if withdraw and (level is not None or solution or publish):
        fail("--withdraw takes a whole pack, and goes with none of --level, --solution and --publish")
    if feedback and (level is not None or solution or publish or withdraw):
        fail("--feedback takes a whole pack, and sends nothing")
    pack, identity = Pack(), PackIdentity("", "")
    chosen: list[tuple[Entry, str]] = []
    left_out: list[Row] = []
    if pack_name and not (withdraw or feedback):
        source = find_pack(pack_name, encoding)
        pack, identity = read_and_warn(source), PackIdentity.of_source(source)
        chosen, left_out = _chosen_solutions(pack, level, solution, publish)
    elif isinstance(link := read_link(pack_name or ""), PackLink):
        server, pack_name = link
    outbox = Outbox()
    if not token and read_sign_in_link(server or ""):
        server, token = None, server
    account = _account(outbox, server, name, token, remembers=not (show_token or show_link))
    if show_token or show_link:
        own_link = sign_in_link(outbox, account)
        say(str(own_link) if show_link else own_link.token)
        return
    if pack_name and withdraw:
        _withdraw(outbox, account, pack_name, as_json)
        return
    if pack_name and feedback:
        _say_feedback(outbox, account, pack_name, as_json)
        return
    rows: list[Row] = []
    is_complete = True
    try:
        if not publish:
            rows.extend(_send(outbox, account, chosen))
        elif level is None:
            rows.extend(_publish_pack(outbox, account, identity, pack, chosen, force, leave_behind))
        else:
            rows.append(_publish_level(outbox, account, *chosen[0]))
    except RefusedError as refusal:
        is_complete = False
        waiting = len(outbox.waiting(account))
        warn(f"puzzle: {refusal}")
        if waiting:
            fix = _FIXES.get(refusal.status, "")
            warn(f"Kept {counted(waiting, 'submission')}, to be sent by: puzzle submit{fix}")
    rows += left_out
    others = [each for each in outbox.accounts() if not pack_name and each.id != account.id]
    others = list(filter(outbox.waiting, others))
    if as_json:
        say_json(rows)
    elif rows:
        columns = ["number", "id", "result"] if publish else ["number", "id", "moves", "pushes", "result"]
        say_table(["Level", *map(str.title, columns[1:])], [list(map(row.get, columns)) for row in rows])
    elif is_complete:
        say(f"Nothing is waiting to be sent{f' as {account.name} there' if others else ''}.")
    for other in others:
        command = f"puzzle submit --server {other.server} --name {shlex.quote(other.name)}"
        warn(f"Kept {counted(len(outbox.waiting(other)), 'other submission')}, to be sent by: {command}")
    if not as_json and rows and "pack_url" in rows[0]:
        say(f"The pack is published at {rows[0]['pack_url']}")
    raise typer.Exit(0 if is_complete and not any("code" in row for row in rows) else CHECK_FAILED)


def _chosen_solutions(
    pack: Pack, level: int | None, solution: str | None, publish: bool
) -> tuple[list[tuple[Entry, str]], list[Row]]:
    """What to send, and a row for each level that was to be published and cannot be."""
    store = SolutionStore()
    if solution is not None:
        entry = entry_at(pack, level)
        text = solution_text(solution)
        try:
            return [(entry, verify(playable(entry), text).solution)], []
        except PuzzleError as error:
            fail(str(error), CHECK_FAILED)
    chosen, left_out = [], []
    for entry in pack.entries if level is None else [entry_at(pack, level)]:
        own = [best.solution for best in store.best(entry.level.id, clean_only=True)] if entry.level else []
        if publish:
            proof = entry.par
            own = [proof.solution] if proof else own[:1]
            if not own:
                cause = "no solution proves it" if entry.level else "it is not playable"
                warn(f"Level {entry.number} is left out: {cause}.")
                refusal = RefusedError(422, "missing" if entry.level else "level", cause)
                row: Row = {"number": entry.number, "id": entry.level.id if entry.level else None}
                left_out.append(row | _refused(refusal) | {"result": f"left out: {cause}"})
        chosen += [(entry, text) for text in own]
    if not chosen:
        fail("there is no solution to send (assisted ones are never sent)", CHECK_FAILED)
    return chosen, left_out


def _account(
    outbox: Outbox, server: str | None, name: str | None, token: str | None, *, remembers: bool
) -> Account:
    link = read_sign_in_link(token or "")
    address = server_address(link.server if link else server or outbox.server() or _ask("Server", "--server"))
    if server and server_address(server) != address:
        fail(f"that sign-in link is for {address}, so leave out --server")
    if token:
        account = sign_in(outbox, link or SignInLink(address, token), name or "")
        warn(f"Signed in as {account.name} at {account.server}.")
        return account
    known = outbox.account_on(address)
    if known and not (server or name):
        return known  # with nothing new to remember, nothing is written
    name = name or (known.name if known else _ask("Name", "--name"))
    if remembers:
        return choose_account(outbox, address, name)
    return account_named(outbox, address, name) or Account(0, address, name, None)


def _ask(question: str, option: str) -> str:
    if not sys.stdin.isatty():
        fail(f"the first time, give {option}")
    return str(typer.prompt(question, err=True))


def _send(outbox: Outbox, account: Account, chosen: list[tuple[Entry, str]]) -> Iterator[Row]:
    numbers = {playable(entry).id: entry.number for entry, _ in chosen}
    outbox.add(account, [(playable(entry).id, text) for entry, text in chosen])
    while outbox.waiting(account):
        try:
            for waiting, answer in send_waiting(outbox, account):
                row: Row = {"number": numbers.get(waiting.level_id), "id": waiting.level_id}
                if isinstance(answer, RefusedError) and answer.code == "own_level":
                    yield row | {"result": f"not ranked: {answer}"}
                elif isinstance(answer, RefusedError):
                    yield row | _refused(answer)
                else:
                    outcomes = (f"by {metric}: {each}" for metric, each in answer.outcome.items())
                    result = "; ".join(filter(None, [*outcomes, answer.contest_news]))
                    counts = {"moves": answer.moves, "pushes": answer.pushes}
                    row |= {"contest": answer.contest, "is_late": answer.is_late} if answer.contest else {}
                    yield row | counts | {"outcome": answer.outcome, "result": result}
        except RefusedError as refusal:
            if refusal.status != 429 or not 0 < (refusal.retry_after or 0) <= _LONGEST_WAIT:
                raise
            warn(f"Waiting {duration(refusal.retry_after or 0)}, as the server asks.")
            time.sleep(refusal.retry_after or 0)


def _publish_level(outbox: Outbox, account: Account, entry: Entry, solution: str) -> Row:
    with Client(account.server) as client:
        answer = ask_as(client, outbox, account, lambda _: client.publish(entry.title, entry.board, solution))
    row: Row = {"number": entry.number, "id": playable(entry).id}
    return row | (
        _refused(answer) if isinstance(answer, RefusedError) else {"result": f"published at {answer}"}
    )


def _publish_pack(
    outbox: Outbox,
    account: Account,
    identity: PackIdentity,
    pack: Pack,
    chosen: list[tuple[Entry, str]],
    force: bool,
    leaves_behind: bool,
) -> Iterator[Row]:
    proved = [(entry, verify(playable(entry), text)) for entry, text in chosen]

    def send(leaves: bool) -> Publication | RefusedError:
        with Client(account.server) as client:
            return ask_as(
                client, outbox, account, lambda _: publish_pack(client, identity, pack, proved, force, leaves)
            )

    answer = send(leaves_behind)
    if isinstance(answer, RefusedError) and answer.code == "leaves_solutions" and sys.stdin.isatty():
        warn(f"{sentence(str(answer))} {KEPT_BEHIND}")
        if not typer.confirm("Publish all the same?", default=False, err=True):
            fail("nothing is published", CHECK_FAILED)
        answer = send(True)
    if isinstance(answer, RefusedError):
        warn(f"puzzle: nothing is published: {answer}")
        if fix := _PUBLISHING_FIXES.get(answer.code):
            warn(fix)
    elif changes := changes_in(answer):
        warn(changes)
    for entry, proof in proved:
        row: Row = {"number": entry.number, "id": proof.level.id}
        if isinstance(answer, RefusedError):
            yield row | _refused(answer) | {"result": "refused with its pack"}
        else:
            page, link = LevelLink(account.server, proof.level.id), PackLink(account.server, answer.name)
            yield row | {"result": f"published at {page}", "pack_url": str(link)}


def _say_feedback(outbox: Outbox, account: Account, pack_name: str, as_json: bool) -> None:
    try:
        levels = fetch_feedback(outbox, account, bare_name(Path(pack_name))).levels
    except RefusedError as refusal:
        fail(str(refusal), CHECK_FAILED)
    if as_json:
        say_json(list(map(asdict, levels)))
    else:
        say_table(["Level", "Title", "Players"], [[each.number, each.title, each.summary] for each in levels])


def _withdraw(outbox: Outbox, account: Account, pack_name: str, as_json: bool) -> None:
    key = bare_name(Path(pack_name))  # no file is read, since it may be gone
    try:
        link = withdraw_pack(outbox, account, key)
    except RefusedError as refusal:
        fail(f"{key} is not withdrawn: {refusal}", CHECK_FAILED)
    if as_json:
        say_json([{"name": link.name, "result": "withdrawn"}])
    else:
        say(f"Withdrew {link.name}. Publishing it again brings it back.")


def _refused(refusal: RefusedError) -> Row:
    return {
        "result": f"refused: {refusal}",
        "error": str(refusal),
        "code": refusal.code,
        "move": refusal.move,
    }
