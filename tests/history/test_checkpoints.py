from puzzle.engine.rules import Position
from puzzle.history.checkpoints import INTERVAL
from tests.history.harness import history_after, play


def test_checkpoints_are_shared_and_freed():
    history = history_after("ud" * 5_000)
    checkpoints = history._checkpoints
    assert (len(checkpoints._kept), len(checkpoints._copies)) == (10, 1)
    history.seek(0)
    play(history, "du" * 1_000 + "ur" + "lr" * 1_000)
    assert (len(checkpoints._kept), len(checkpoints._copies)) == (4, 2)
    history.seek(0)
    play(history, "u")
    assert (len(checkpoints._kept), len(checkpoints._copies), checkpoints._references.total()) == (1, 1, 1)


def test_a_long_seek_redoes_only_from_the_nearest_checkpoint(monkeypatch):
    history, replayed = history_after("ud" * 5_000), []
    game, play_moves = history.game, Position.play

    def counting(position, moves, *others):
        moves = list(moves)
        replayed.extend(moves)
        return play_moves(position, moves, *others)

    monkeypatch.setattr(game, "undo", None)
    monkeypatch.setattr(Position, "play", counting)
    for target in (1_030, 9_000, 5 * INTERVAL, 3 * INTERVAL - 1):
        replayed.clear()
        history.seek(target)
        assert (game.moves, len(game.redo_stack)) == (target, 10_000 - target)
        assert len(replayed) == target % INTERVAL
