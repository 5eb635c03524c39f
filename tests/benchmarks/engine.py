"""Replay speed beside sokobanpy, and the size of a history: python -m tests.benchmarks.engine"""

import random
import tracemalloc
from contextlib import suppress
from functools import partial

from sokobanpy import Sokoban

from puzzle import Direction, Game, Level, LimitError, verify
from tests.benchmarks.measure import best_seconds, report
from tests.corpus import solved_boards

PEER_STEPS = {"l": Sokoban.LEFT, "u": Sokoban.UP, "r": Sokoban.RIGHT, "d": Sokoban.DOWN}
ROUNDS = 3


def compare_with_peer(name, entries, target):
    boards = ["\n".join(entry["board"]) for entry in entries]
    levels = [Level.from_text(board) for board in boards]
    strings = [verify(level, entry["lurd"]).solution for level, entry in zip(levels, entries, strict=True)]
    peer_steps = [[PEER_STEPS[letter] for letter in e["lurd"].lower()[: e["moves"]]] for e in entries]
    fresh_peers = [[Sokoban(board) for board in boards] for _ in range(ROUNDS)]
    used_peers = []  # kept, so that freeing their histories is not timed

    def ours():
        for level, string in zip(levels, strings, strict=True):
            verify(level, string)

    def ours_in_lurd():
        for level, entry in zip(levels, entries, strict=True):
            verify(level, entry["lurd"])

    def theirs():
        used_peers.append(fresh_peers.pop())
        for peer, steps in zip(used_peers[-1], peer_steps, strict=True):
            for step in steps:
                peer.move(step)

    our_seconds, lurd_seconds, peer_seconds = best_seconds(ours, ours_in_lurd, theirs, rounds=ROUNDS)
    assert all(peer.nmove == entry["moves"] for peer, entry in zip(used_peers[-1], entries, strict=True))
    millions = sum(entry["moves"] for entry in entries) / 1e6
    print(f"{name}: {millions / our_seconds:.2f} million moves/s, sokobanpy {millions / peer_seconds:.2f}")
    report("  times sokobanpy's speed", peer_seconds / our_seconds, at_least=target)
    report("  time for LURD over time for our string", lurd_seconds / our_seconds, at_most=1.5)


def wander(moves):
    """A random line on a 20 by 20 board. The box in the corner keeps it from ever being solved."""
    rows = ["#$" + " " * 16 + ".#", *["#" + " " * 18 + "#"] * 8, "#   $   @   .      #"]
    game = Game(Level(["#" * 20, *rows, *rows[1:2] * 8, "#" * 20]))
    choose, directions = random.Random(1).choice, list(Direction)
    while game.moves < moves:
        game.step(choose(directions))
    return game


def history_size():
    tracemalloc.start()
    game = wander(1_000_000)
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    report("bytes a move after a million moves", held / game.moves, at_most=12)


def refusing_bombs():
    level = Level.from_text("5#|#@$.#|5#")
    tracemalloc.start()
    for text in ("999(999(999(lr)))", "9" * 5000 + "r", "2000001r", "1000000(lr)r"):
        with suppress(LimitError):
            verify(level, text)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    report("kilobytes to refuse a run-length bomb", peak / 1000, at_most=200)


def growth():
    corridor = Level.from_text("########\n#  @$ .#\n########")
    strings = [verify(corridor, f"{pairs}(lr)RR").solution for pairs in (50_000, 500_000)]
    short, long = best_seconds(*(partial(verify, corridor, string) for string in strings))
    report("verifying 1,000,000 moves, over 100,000", long / short, at_most=13)
    short, long = best_seconds(partial(wander, 100_000), partial(wander, 1_000_000), rounds=2)
    report("playing 1,000,000 moves, over 100,000", long / short, at_most=13)


if __name__ == "__main__":
    history_size()  # first, so that it pays for the shared records
    compare_with_peer("all solutions", solved_boards(), 10)
    compare_with_peer("without the four long ones", [e for e in solved_boards() if e["moves"] < 100_000], 10)
    growth()
    refusing_bombs()
