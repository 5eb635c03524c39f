"""The player's leaderboard accounts, and the submissions that wait to be sent.

An account's `token` is the one that its server accepted last. Its spare tokens are those that it had before,
and any that was offered in registering but got no answer. A server may know one of them, so none is dropped.
"""

import secrets
import sqlite3
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from puzzle.player.player_file import player_file, query, transaction
from puzzle.player.settings import SettingStore

# The setting that holds a server chosen with no name. Choosing an account ends it.
SERVER = "Server"
_ACCOUNTS = "SELECT id, server, name, token FROM accounts"
_CHOOSE = "UPDATE accounts SET last_chosen = (SELECT max(last_chosen) + 1 FROM accounts) WHERE id = :id"
_DROP_SPARE = "DELETE FROM spare_tokens WHERE account_id = ? AND token = ?"
# A name that has something to send has a token to offer, so one with neither kind was refused, or never used.
_REFUSED = """SELECT id FROM accounts WHERE server = :server AND id != :id AND token IS NULL
    AND id NOT IN (SELECT account_id FROM spare_tokens)"""


class Account(NamedTuple):
    """A name on one server. `token` is None until that server is reached, and is sent to no other."""

    id: int
    server: str
    name: str
    token: str | None


class PendingSubmission(NamedTuple):
    """A solution that has yet to reach its server."""

    id: int
    level_id: str
    solution: str


class Outbox:
    """The accounts and pending submissions in the player's file."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or player_file()

    def accounts(self) -> list[Account]:
        """Returns every account, the one chosen last first."""
        return list(map(Account._make, query(self.path, f"{_ACCOUNTS} ORDER BY last_chosen DESC")))

    def server(self) -> str | None:
        """Returns the server chosen last, with or without a name."""
        chosen = SettingStore(self.path).read().get(SERVER)
        if chosen and isinstance(chosen, str):
            return chosen
        return next((account.server for account in self.accounts()), None)

    def account_on(self, server: str | None) -> Account | None:
        return next((account for account in self.accounts() if account.server == server), None)

    def choose_server(self, server: str) -> None:
        SettingStore(self.path).write(SERVER, server)

    def choose_account(self, server: str, name: str, token: str | None = None) -> Account:
        """Makes this the current account. A new one takes the queue of a name refused there."""
        with transaction(self.path) as database:
            add = "INSERT OR IGNORE INTO accounts VALUES (NULL, ?, ?, NULL, 0)"
            is_new = database.execute(add, [server, name]).rowcount
            row = database.execute(f"{_ACCOUNTS} WHERE server = ? AND name = ?", [server, name]).fetchone()
            account = Account._make(row)
            for statement in (
                _CHOOSE,
                f"UPDATE outbox SET account_id = :id WHERE :is_new AND account_id IN ({_REFUSED})",
                f"DELETE FROM accounts WHERE id IN ({_REFUSED} EXCEPT SELECT account_id FROM outbox)",
            ):
                database.execute(statement, account._asdict() | {"is_new": is_new})
            database.execute("DELETE FROM settings WHERE name = ?", [SERVER])
            return _set_token(database, account, token) if token else account

    def respell(self, account: Account, name: str) -> None:
        with transaction(self.path) as database:
            database.execute("UPDATE OR IGNORE accounts SET name = ? WHERE id = ?", [name, account.id])

    def token(self, account: Account) -> str | None:
        """Returns the account's token as it is now, which another thread or window may have changed."""
        return next((each.token for each in self.accounts() if each.id == account.id), None)

    def set_token(self, account: Account, token: str) -> None:
        with transaction(self.path) as database:
            _set_token(database, account, token)

    def spare_tokens(self, account: Account) -> list[str]:
        statement = "SELECT token FROM spare_tokens WHERE account_id = ? ORDER BY id DESC"
        return query(self.path, statement, account.id, make_row=str)

    def add_spare_token(self, account: Account, token: str) -> None:
        with transaction(self.path) as database:
            database.execute("INSERT OR IGNORE INTO spare_tokens VALUES (NULL, ?, ?)", [account.id, token])

    def prepare_to_register(self, account: Account) -> None:
        """Gives a name with no token one to offer, so that it is not taken for a refused name."""
        if not (self.token(account) or self.spare_tokens(account)):
            self.add_spare_token(account, new_token())

    def drop_spare_token(self, account: Account, token: str) -> None:
        with transaction(self.path) as database:
            database.execute(_DROP_SPARE, [account.id, token])

    def add(self, account: Account, solutions: Iterable[tuple[str, str]]) -> None:
        """Queues pairs of a level's id and a solution, unless they are waiting already."""
        self.prepare_to_register(account)
        with transaction(self.path) as database:
            add_waiting(database, account.id, solutions)

    def waiting(self, account: Account) -> list[PendingSubmission]:
        statement = "SELECT id, level_id, solution FROM outbox WHERE account_id = ? ORDER BY id"
        return list(map(PendingSubmission._make, query(self.path, statement, account.id)))

    def remove(self, waiting: PendingSubmission) -> None:
        with transaction(self.path) as database:
            database.execute("DELETE FROM outbox WHERE id = ?", [waiting.id])


def add_waiting(database: sqlite3.Connection, account_id: int, solutions: Iterable[tuple[str, str]]) -> int:
    """Queues those that are not waiting already, and returns how many."""
    return database.executemany(
        "INSERT INTO outbox SELECT NULL, :account, :level, :solution WHERE NOT EXISTS (SELECT 1 "
        "FROM outbox WHERE account_id = :account AND level_id = :level AND solution = :solution)",
        [{"account": account_id, "level": level_id, "solution": text} for level_id, text in solutions],
    ).rowcount


def new_token() -> str:
    return secrets.token_hex(24)


def _set_token(database: sqlite3.Connection, account: Account, token: str) -> Account:
    keep = "INSERT OR IGNORE INTO spare_tokens SELECT NULL, id, token FROM accounts WHERE id = ?"
    database.execute(f"{keep} AND token NOT NULL", [account.id])
    database.execute("UPDATE accounts SET token = ? WHERE id = ?", [token, account.id])
    database.execute(_DROP_SPARE, [account.id, token])
    return account._replace(token=token)
