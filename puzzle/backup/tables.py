"""Reading the player's file for a backup, and merging a backup's rows into it."""

import json
import os
import sqlite3
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from sqlite3 import Connection

from puzzle.backup.backup_file import DAMAGED, Tables
from puzzle.engine.errors import PuzzleError
from puzzle.engine.progress import tracked
from puzzle.library.origins import ORIGIN_OF
from puzzle.player.outbox import SERVER, add_waiting
from puzzle.player.player_file import (
    column_types,
    digest_of,
    fits,
    in_memory,
    player_file,
    transaction,
)
from puzzle.player.saved_games import merge_games
from puzzle.protocol.names import name_key

Added = Counter[str]
"""How many things of each kind, by its noun."""

# Each entry of these settings is a choice of its own. `app` declares them.
_KEYS, _SETTINGS_WITH_ENTRIES = "Keys", ("Keys", "Turns", "Recent", "Introduced")


def read_tables() -> Tables:
    """Returns one moment of the player's file, less any row that damage has made unfit."""
    if not os.path.exists(player_file()):
        return {}
    with transaction(player_file(), only_reads=True) as database:
        database.text_factory = lambda text: text.decode(errors="replace")
        database.execute("BEGIN")
        return {
            table: [
                row for row in database.execute(f"SELECT * FROM {table} ORDER BY rowid") if fits(row, types)
            ]
            for table, types in column_types().items()
        }


def checked_database(tables: Tables) -> Connection:
    """Returns the rows as a player's file in memory, or refuses them."""
    database, known = in_memory(), column_types()
    with suppress(sqlite3.Error, OverflowError):
        for table, rows in tables.items():
            if table not in known or not all(fits(row, known[table]) for row in rows):
                break
            database.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(known[table]))})", rows)
        else:
            return database
    database.close()
    raise PuzzleError(DAMAGED)


def merge_tables(theirs: Connection) -> Added:
    """Adds what the player's file lacks, all in one transaction."""
    added = Added()
    with transaction(player_file()) as ours:
        ours.execute("BEGIN IMMEDIATE")
        for merge in MERGES.values():
            added += merge(ours, theirs)
    return added


def _merge_solutions(ours: Connection, theirs: Connection) -> Added:
    """A solution on both sides keeps its earlier date, and is assisted only if it is on both."""
    added = Added()
    columns = "level_id, digest, is_assisted, found_at, moves, pushes, solution"
    for row in tracked(theirs.execute(f"SELECT {columns} FROM solutions ORDER BY id"), "solutions merged"):
        if row[1] != digest_of(row[-1]):  # it was damaged before it was backed up
            continue
        add = f"INSERT OR IGNORE INTO solutions ({columns}) VALUES (?, ?, ?, ?, ?, ?, ?)"
        added["solution"] += ours.execute(add, row).rowcount
        for noun, column, value in (
            ("unassisted mark", "is_assisted", row[2]),
            ("earlier date", "found_at", row[3]),
        ):
            lower = f"UPDATE solutions SET {column} = ? WHERE level_id = ? AND digest = ? AND {column} > ?"
            added[noun] += ours.execute(lower, [value, *row[:2], value]).rowcount
    captions = theirs.execute("SELECT * FROM captions ORDER BY rowid")
    added["title"] = ours.executemany("INSERT OR IGNORE INTO captions VALUES (?, ?, ?, ?)", captions).rowcount
    return added


def _merge_settings(ours: Connection, theirs: Connection) -> Added:
    """What was chosen here stays. Origins go with their packs, whose names may change."""
    added = Added()
    has_account = ours.execute("SELECT 1 FROM accounts").fetchone()  # which chooses the server
    for name, text in theirs.execute("SELECT name, json FROM settings WHERE name NOT NULL"):
        if name.startswith(ORIGIN_OF) or (name == SERVER and has_account):
            continue
        here = ours.execute("SELECT CAST(json AS BLOB) FROM settings WHERE name = ?", [name]).fetchone()
        if value := _with_entries(name, here[0], text) if here else text:
            ours.execute("REPLACE INTO settings VALUES (?, ?)", [name, value])
            added["setting"] += 1
    return added


def _with_entries(name: str, our_json: bytes, their_json: str) -> str | None:
    """Returns our setting with the entries that it lacks, if there are any. A key keeps its use here."""
    with suppress(ValueError, TypeError, AttributeError, RecursionError):
        if name in _SETTINGS_WITH_ENTRIES:
            ours, theirs = json.loads(our_json), json.loads(their_json)
            taken = ours.values() if name == _KEYS else ()
            new = {key: value for key, value in theirs.items() if key not in ours and value not in taken}
            return json.dumps(ours | new) if new else None
    return None


def _merge_accounts(ours: Connection, theirs: Connection) -> Added:
    """The name and the token in use here stay so. Other tokens become spare, to be tried in their turn."""
    added = Added()
    rows = ours.execute("SELECT id, server, name FROM accounts")
    held = {(server, name_key(name)): our_id for our_id, server, name in rows}
    accounts = theirs.execute("SELECT id, server, name, token FROM accounts ORDER BY last_chosen DESC")
    for their_id, server, name, token in accounts:
        if (key := (server, name_key(name))) not in held:
            add = (
                "INSERT INTO accounts SELECT NULL, ?, ?, NULL, ifnull(min(last_chosen), 1) - 1 FROM accounts"
            )
            held[key] = ours.execute(add, [server, name]).lastrowid
            added["name"] += 1
        if token:
            use = "UPDATE accounts SET token = ? WHERE id = ? AND token IS NULL"
            added["token"] += ours.execute(use, [token, held[key]]).rowcount
        spares = theirs.execute("SELECT token FROM spare_tokens WHERE account_id = ? ORDER BY id", [their_id])
        added["token"] += ours.executemany(
            "INSERT OR IGNORE INTO spare_tokens SELECT NULL, id, :token FROM accounts "
            "WHERE id = :id AND token IS NOT :token",
            [{"id": held[key], "token": each} for (each,) in [*spares, (token,)] if each],
        ).rowcount
        waiting = "SELECT level_id, solution FROM outbox WHERE account_id = ? ORDER BY id"
        added["waiting submission"] += add_waiting(ours, held[key], theirs.execute(waiting, [their_id]))
    return added


MERGES: dict[tuple[str, ...], Callable[[Connection, Connection], Added]] = {
    ("solutions", "captions"): _merge_solutions,
    ("games", "game_chunks", "branches", "restarts"): merge_games,
    ("settings",): _merge_settings,  # before the accounts, since it asks whether there are any
    ("accounts", "spare_tokens", "outbox"): _merge_accounts,
}
"""What restores each table. A test fails for a table that is not here."""
