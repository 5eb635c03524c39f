"""What may be in a backup's way."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.boards import CORRIDOR

# It dies with one change committed and, since its cache is tiny, another partly written.
KILLED_WRITER = """
import os, sqlite3, sys
connection = sqlite3.connect("copy.db", isolation_level=None)
connection.executescript(f'''
    PRAGMA journal_mode = {sys.argv[1]}; PRAGMA cache_size = 1;
    CREATE TABLE old AS SELECT randomblob(200000) AS data;
    BEGIN; UPDATE old SET data = randomblob(200000);
''')
os._exit(0)
"""


@pytest.fixture
def database_url(tmp_path):
    return str(tmp_path / "live.db")


@pytest.fixture
def back_up(site, puzzle, database_url):
    site.submit("ann", CORRIDOR, "RR")
    return lambda file="copy.db": puzzle("admin", "backup", file, "--force", "--database", database_url)


def rows(file, query):
    with closing(sqlite3.connect(file)) as connection:
        return connection.execute(query).fetchall()


def kill_a_writer(journal):
    subprocess.run([sys.executable, "-c", KILLED_WRITER, journal], check=True)
    assert Path("copy.db-wal" if journal == "WAL" else "copy.db-journal").stat().st_size


@pytest.mark.parametrize("journal", ["WAL", "DELETE"])
@pytest.mark.parametrize(
    "main_file",
    [
        "present",
        pytest.param("absent", marks=pytest.mark.slow),
        pytest.param("damaged", marks=pytest.mark.slow),
    ],
)
def test_a_backup_over_what_a_killed_writer_left_restores(back_up, puzzle, journal, main_file):
    kill_a_writer(journal)
    if main_file == "absent":
        Path("copy.db").unlink()
    elif main_file == "damaged":
        Path("copy.db").write_text("not a database, " * 99)
    assert back_up().status == 0
    assert puzzle("admin", "restore", "copy.db", "--database", "new.db").status == 0
    assert list(Path().glob("copy.db-*")) == []
    assert rows("new.db", "SELECT name, moves FROM players, solutions") == [("ann", 2)]


def test_the_file_that_a_backup_replaces_is_kept_and_copies_do_not_pile_up(back_up):
    Path("copy.db").write_text("My notes")
    assert "copy.db.bak" in back_up().err
    assert Path("copy.db.bak").read_text() == "My notes"
    back_up()
    assert [rows(each, "SELECT name FROM players") for each in Path().glob("*.bak")] == [[("ann",)]]


def test_a_file_that_cannot_be_replaced_keeps_what_its_log_held(back_up, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Access is denied")  # as Windows does while a program has the file open

    kill_a_writer("WAL")
    monkeypatch.setattr(Path, "replace", refuse)
    assert back_up().err == "puzzle: copy.db: access is denied\n"
    assert rows("copy.db", "SELECT length(data) FROM old") == [(200_000,)]


@pytest.mark.slow
def test_a_database_that_is_being_served_is_not_replaced(back_up, serve_process):
    other = serve_process("--database", "copy.db")
    other.submit("bob", CORRIDOR, "RR")
    assert back_up().err == "puzzle: copy.db: a server or another program has this database open\n"
    assert other.ranking(CORRIDOR) == [("bob", 2, 2)]


def test_no_file_of_the_database_itself_is_replaced(back_up):
    for file in ("live.db", "live.db-wal", "live.db-shm"):
        assert back_up(file).err == f"puzzle: {file}: that file is the database itself\n"


def test_a_backup_clears_old_scratch_and_spares_a_running_backups(back_up):
    killed, running = Path(".pushback-backup-killed"), Path(".pushback-backup-running")
    for folder in (killed, running):
        folder.mkdir()
        (folder / "draft").touch()
        os.utime(folder, (0, 0))
    os.utime(killed / "draft", (0, 0))
    back_up()
    assert list(Path().glob(".*")) == [running]


def test_only_an_ordinary_file_is_replaced(back_up):
    Path("folder").mkdir()
    assert back_up("folder").err == "puzzle: folder: this is not an ordinary file\n"


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_a_backup_is_private(back_up):
    back_up()
    assert Path("copy.db").stat().st_mode & 0o077 == 0
