"""The player's leaderboard accounts, and the submissions that wait to be sent."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from puzzle.library.player_file import player_file, query, transaction
from puzzle.library.settings import SettingStore

# The setting that holds a server chosen with no name. Choosing an account ends it.
_SERVER = "Server"
_ACCOUNTS = "SELECT id, server, name, token FROM accounts"
_CHOOSE = """INSERT INTO accounts (server, name, token, last_chosen)
    VALUES (?, ?, ?, (SELECT coalesce(max(last_chosen), 0) + 1 FROM accounts))
    ON CONFLICT DO UPDATE SET last_chosen = excluded.last_chosen, token = coalesce(excluded.token, token)
    RETURNING id, server, name, token"""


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
        chosen = SettingStore(self.path).read().get(_SERVER)
        if chosen and isinstance(chosen, str):
            return chosen
        return next((account.server for account in self.accounts()), None)

    def account_on(self, server: str | None) -> Account | None:
        return next((account for account in self.accounts() if account.server == server), None)

    def choose_server(self, server: str) -> None:
        SettingStore(self.path).write(_SERVER, server)

    def choose_account(self, server: str, name: str, token: str | None = None) -> Account:
        """Makes this the current account. It replaces any that never got a token, as a typing slip."""
        with transaction(self.path) as database:
            account = Account._make(database.execute(_CHOOSE, [server, name, token]).fetchall()[0])
            slips = "SELECT id FROM accounts WHERE token IS NULL AND id != :id"
            database.execute(
                f"UPDATE outbox SET account_id = :id WHERE account_id IN ({slips})", {"id": account.id}
            )
            database.execute(f"DELETE FROM accounts WHERE id IN ({slips})", {"id": account.id})
            database.execute("DELETE FROM settings WHERE name = ?", [_SERVER])
        return account

    def set_token(self, account: Account, token: str) -> Account:
        with transaction(self.path) as database:
            # By server and name, and never by id alone, in case the account was replaced meanwhile.
            database.execute(
                "INSERT INTO accounts (server, name, token, last_chosen) VALUES (?, ?, ?, 0) "
                "ON CONFLICT DO UPDATE SET token = excluded.token",
                [account.server, account.name, token],
            )
        return account._replace(token=token)

    def add(self, account: Account, solutions: Iterable[tuple[str, str]]) -> None:
        """Queues pairs of a level's id and a solution, unless they are waiting already."""
        with transaction(self.path) as database:
            database.executemany(
                "INSERT INTO outbox SELECT NULL, :account, :level, :solution WHERE NOT EXISTS (SELECT 1 "
                "FROM outbox WHERE account_id = :account AND level_id = :level AND solution = :solution)",
                [
                    {"account": account.id, "level": level_id, "solution": text}
                    for level_id, text in solutions
                ],
            )

    def waiting(self, account: Account) -> list[PendingSubmission]:
        statement = "SELECT id, level_id, solution FROM outbox WHERE account_id = ? ORDER BY id"
        return list(map(PendingSubmission._make, query(self.path, statement, account.id)))

    def remove(self, waiting: PendingSubmission) -> None:
        with transaction(self.path) as database:
            database.execute("DELETE FROM outbox WHERE id = ?", [waiting.id])
