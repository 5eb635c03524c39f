import sqlite3
from contextlib import closing

import pytest

from puzzle import verify
from puzzle.engine.errors import StorageError
from puzzle.player.player_file import SCHEMA_VERSION
from puzzle.player.solution_store import SolutionStore
from tests.boards import CORRIDOR


def test_reading_creates_no_file(home):
    assert SolutionStore().best(CORRIDOR.id) == []
    assert not home.exists()


def test_a_file_from_a_newer_version_is_left_untouched():
    store = SolutionStore()
    store.add([verify(CORRIDOR, "RR")])
    with closing(sqlite3.connect(store.path)) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (SCHEMA_VERSION,)
        database.execute(f"PRAGMA user_version = {SCHEMA_VERSION + 1}")
    before = store.path.read_bytes()
    with pytest.raises(StorageError, match="newer version"):
        store.add([verify(CORRIDOR, "RR")])
    assert store.path.read_bytes() == before
