import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from sqlalchemy import event
from sqlalchemy.exc import DBAPIError

from puzzle.leaderboard.storage.database import Database
from tests.processes import eventually


@pytest.fixture
def database(tmp_path):
    with closing(Database(str(tmp_path / "words.sqlite3"))) as database:
        with database.writing() as connection:
            connection.exec_driver_sql("CREATE TABLE words (word TEXT PRIMARY KEY)")
            connection.exec_driver_sql(
                "CREATE TABLE uses (word REFERENCES words DEFERRABLE INITIALLY DEFERRED)"
            )
        yield database


def stored(database):
    with closing(sqlite3.connect(database.url.database)) as other:
        return sorted(word for (word,) in other.execute("SELECT word FROM words"))


def one_after_another(database, second_statement):
    """Writes "a", while the writer of "b" waits. Returns what each saw stored when it returned, or None."""

    def write(word, then):
        try:
            with database.writing() as connection:
                connection.exec_driver_sql(f"INSERT INTO words VALUES ('{word}')")
                then(connection)
        except DBAPIError:
            return None
        return stored(database)

    def start_second(_):
        second.append(
            pool.submit(write, "b", lambda connection: connection.exec_driver_sql(second_statement))
        )
        eventually(lambda: database._sqlite_writer._waiting)

    second = []
    with ThreadPoolExecutor() as pool:
        return write("a", start_second), second[0].result()


def test_writers_share_a_commit_and_return_only_after_it(database):
    commits = []
    event.listen(database.engine, "commit", commits.append)
    assert one_after_another(database, "SELECT 1") == (["a", "b"], ["a", "b"])
    assert len(commits) == 1


def test_a_writer_that_fails_undoes_only_its_own_changes(database):
    assert one_after_another(database, "INSERT INTO words VALUES ('a')") == (["a"], None)


@pytest.mark.parametrize(
    "statement",
    ["INSERT OR ROLLBACK INTO words VALUES ('a')", "INSERT INTO uses VALUES ('unknown')"],
    ids=["given up by SQLite", "failed commit"],
)
def test_when_the_transaction_is_lost_every_writer_hears_and_the_next_starts_afresh(database, statement):
    assert one_after_another(database, statement) == (None, None)
    assert stored(database) == []
    assert one_after_another(database, "SELECT 1") == (["a", "b"], ["a", "b"])
