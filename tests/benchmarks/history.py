"""Seeking, memory and saving in long histories: python -m tests.benchmarks.history"""

import random
import tempfile
import tracemalloc
from pathlib import Path

from puzzle import Direction, Game, Level
from puzzle.history.history import History
from puzzle.player.saved_games import SavedGame
from tests.benchmarks.measure import best_seconds, report

MOVES = 1_000_000
FLOOR, BOXES = "#" + " " * 18 + "#", "#  $ .  $ .  $ .   #"
LEVEL = Level(["#" * 20, "#@" + FLOOR[2:], *[FLOOR, FLOOR, BOXES] * 5, FLOOR, FLOOR, "#" * 20])


def wander(history, moves):
    """A random walk that keeps the boxes off the walls, so that they move to the very end."""
    choose, game = random.Random(1).choice, history.game
    while game.moves < moves:
        direction = choose(list(Direction))
        x, y, dx, dy = game.move_for(direction)
        if (x, y) == game.player or (1 < x + dx < 18 and 1 < y + dy < 18):
            history.step(direction)


def seeking():
    wander(History(LEVEL), 50_000)  # the shared records belong to the board, not to one history
    tracemalloc.start()
    history = History(LEVEL)
    wander(history, MOVES)
    at_rest = tracemalloc.get_traced_memory()[0]
    tracemalloc.reset_peak()
    for moves in (0, MOVES // 2, MOVES):
        history.seek(moves)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    print(f"{history.game.pushes:,} pushes")
    report("bytes a move, with checkpoints", at_rest / MOVES, at_most=12)
    report("  in mid-seek", peak / MOVES, at_most=16)

    plain = Game(LEVEL)
    plain.feed(history.game.undo_stack)
    (by_redo,) = best_seconds(lambda: all(iter(plain.redo, False)), rounds=1)
    longest = max(best_seconds(lambda: history.seek(0), lambda: history.seek(MOVES - 1)))
    print(f"the longest seek: {longest * 1000:.1f} ms, redo() move by move {by_redo * 1000:.0f} ms")
    report("  times faster", by_redo / longest, at_least=50)


def saving(folder):
    def saver(moves):
        game = SavedGame(LEVEL, Path(folder) / f"{moves}.sqlite3")
        wander(game.history, moves)
        game.save()

        def move_and_save():
            for _ in range(20):
                any(map(game.history.step, Direction))
                game.save()

        return move_and_save

    early, late = best_seconds(saver(100), saver(100_000))
    print(f"saving after a move: {early * 50:.2f} ms at move 100, {late * 50:.2f} ms at move 100,000")
    report("  late over early", late / early, at_most=1.5)


if __name__ == "__main__":
    seeking()
    with tempfile.TemporaryDirectory() as scratch:
        saving(scratch)
