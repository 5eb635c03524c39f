import sqlite3
from contextlib import closing

import pytest

from puzzle import Level, verify
from puzzle.library.errors import StorageError
from puzzle.library.player_file import SCHEMA_VERSION
from puzzle.library.solution_store import SolutionStore
from tests.boards import CORRIDOR


def test_the_best_by_pushes_is_listed_where_it_is_another():
    level = Level.from_text("7#|#5-#|#@$-.-#|#5-#|7#")
    store = SolutionStore()
    store.add(verify(level, text) for text in ("6(ud)RR", "RurrdLulldRR", "7(ud)RR"))
    assert [(best.moves, best.pushes) for best in store.best(level.id)] == [(12, 4), (14, 2)]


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
