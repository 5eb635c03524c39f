from contextlib import closing

import pytest

from puzzle.editor.document import LevelDraft, PackDraft
from puzzle.leaderboard.storage.backup import back_up, restore
from puzzle.leaderboard.storage.database import Database
from puzzle.protocol.errors import RefusedError
from puzzle.together.server import shared_edits, shared_packs
from puzzle.together.server.shared_edits import Offer
from tests.together.server.harness import DOCUMENT, retitle, stroke


@pytest.fixture
def database(database_url):
    with closing(Database(database_url)) as database:
        database.migrate()
        yield database


def share(connection, document, proposals):
    """Returns the secret, the state, and the snapshot's number after each edit."""
    secret, state, snapshots = shared_packs.create(connection, document).secret, None, []
    pack = shared_packs.by_secret(connection, secret).id
    for proposal in proposals:
        state, _ = shared_edits.append(connection, pack, state, [Offer("0" * 16, "Ann", proposal)])
        snapshots.append(shared_packs.by_id(connection, pack).snapshot_number)
    return secret, state, snapshots


def test_little_is_replayed_and_a_large_pack_is_rewritten_less_often(database):
    large = PackDraft(levels=(*DOCUMENT.levels, LevelDraft(notes="x" * 300_000)))
    rewrites = []
    for document in (DOCUMENT, large):
        with database.writing() as connection:
            secret, state, snapshots = share(connection, document, (stroke(x) for x in range(110)))
            reopened, replayed = shared_edits.catch_up(
                connection, shared_packs.by_secret(connection, secret), None
            )
        assert reopened == state
        assert list(replayed) == list(range(snapshots[-1] + 1, 111))
        rewrites.append(len(set(snapshots) - {0}))
    assert rewrites == [4, 1]


def test_a_page_is_bounded_by_bytes(database):
    with database.writing() as connection:
        secret, *_ = share(connection, DOCUMENT, [retitle("x" * 600_000) for _ in range(3)])
        pack = shared_packs.by_secret(connection, secret).id
        assert [list(shared_edits.page(connection, pack, after)) for after in range(4)] == [
            [1, 2],
            [2, 3],
            [3],
            [],
        ]


def test_a_state_from_a_later_time_is_not_built_on(database):
    with database.writing() as connection:
        secret, state, _ = share(connection, DOCUMENT, [stroke()])
        with pytest.raises(RefusedError, match="gone back"):
            shared_edits.catch_up(
                connection, shared_packs.by_secret(connection, secret), state._replace(number=2)
            )


def test_a_state_from_another_history_of_the_same_length_is_not_built_on(database):
    with database.writing() as connection:
        secret, *_ = share(connection, DOCUMENT, [stroke()])
        _, other, _ = share(connection, DOCUMENT, [retitle("Other")])
        with pytest.raises(RefusedError, match="gone back"):
            shared_edits.catch_up(connection, shared_packs.by_secret(connection, secret), other)


def test_a_backup_keeps_shared_packs(database, new_database, tmp_path):
    def contents(database):
        with database.reading() as connection:
            head = shared_packs.by_secret(connection, secret)
            return head, shared_edits.snapshot(connection, head), shared_edits.page(connection, head.id, 0)

    with database.writing() as connection:
        secret, *_ = share(connection, DOCUMENT, (stroke(x) for x in range(40)))
    back_up(database, tmp_path / "backup")
    with closing(Database(new_database())) as restored:
        restore(tmp_path / "backup", restored)
        assert contents(restored) == contents(database)
        assert len(contents(restored)[2]) == 40
