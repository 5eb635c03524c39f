from puzzle.history.history import History
from tests.boards import TWO_BOXES
from tests.history.harness import history_after, play


def test_checkpoints_are_shared_and_freed():
    history = History(TWO_BOXES)
    empty = history._checkpoints.footprint()
    play(history, "ud" * 5_000)
    assert (len(history._checkpoints._kept), len(history._checkpoints._copies)) == (10, 1)
    assert 9 * 10_000 < history.footprint() < 10 * 10_000
    history.seek(0)
    play(history, "d")
    assert history._checkpoints.footprint() < empty + 200


def test_a_long_seek_redoes_only_from_the_nearest_checkpoint(monkeypatch):
    history = history_after("ud" * 5_000)
    monkeypatch.setattr(history.game, "undo", None)
    history.seek(1_030)
    assert (history.game.moves, len(history.game.redo_stack)) == (1_030, 8_970)
