"""What looking for meetings costs, among 100 long branches: python -m tests.benchmarks.meetings"""

import math
import os
import random
import tempfile
import time
import tracemalloc
from functools import partial
from itertools import product
from pathlib import Path

from puzzle import Direction, Game
from puzzle.engine.move import STEPS
from puzzle.engine.routes.walk import shortest_walk
from puzzle.history.history import History
from puzzle.history.packed_moves import count_pushes, encode
from puzzle.history.rejoining import KeptLines
from puzzle.player.saved_games import SavedGame
from puzzle.ui.root import RootView
from tests.app.harness import app_on, tap
from tests.benchmarks.history import LEVEL
from tests.benchmarks.measure import best_seconds, report
from tests.ui.layout import WINDOW_SIZE

BRANCHES, MOVES, STEPS_TIMED = 100, 10_000, 500


def random_line(seed, moves):
    """Walks to boxes and pushes each a few cells. A fifth of the moves are pushes."""
    chance, game = random.Random(seed), Game(LEVEL)
    while game.moves < moves:
        x, y = chance.choice(sorted(game.boxes, key=partial(math.dist, game.player))[:6])
        direction = chance.choice(list(Direction))
        dx, dy = direction.value
        if (walk := shortest_walk(game, (x - dx, y - dy))[0]) is not None:
            game.feed(walk)
            game.seek(game.moves + len(walk))
            for cells in range(1, chance.randint(2, 6)):
                to_x, to_y = x + cells * dx, y + cells * dy
                neighbours = sum(game.has_box(to_x + across, to_y + down) for across, down in STEPS)
                if not (2 < to_x < 17 and 2 < to_y < 17) or neighbours > 1:  # so that no box is ever stuck
                    break
                game.step(direction)
    return encode(LEVEL.player, game.undo_stack[:moves])


class Player:
    """The game on a player's file that has these branches, and a present line of `present`."""

    def __init__(self, home, branches, present):
        self.home = home
        self.use()
        saved = SavedGame(LEVEL)
        for codes in branches:
            saved.history.branches.add(codes, is_assisted=False)
        saved.history.replace_line(present, len(present), is_assisted=False)
        saved.save()
        self.app = app_on(LEVEL)

    def use(self):
        os.environ["PUZZLE_HOME"] = str(self.home)

    def open(self):
        self.use()
        self.app.screen.open(self.app.screen.place)

    def steps(self, line, start, *, is_whole):
        """Returns the seconds for a step and the search for its meeting, and how many steps met a line."""
        self.open()
        app, open_level = self.app, self.app.screen.open_level
        history, root, met = open_level.history, RootView(app, WINDOW_SIZE), 0
        branches = history.branches.by_id.copy()
        history.replace_line(line[:start], start, is_assisted=False)
        history.branches.by_id = branches  # without the last round's line
        history.kept_lines.finish(history.branches)
        open_level.animation.snap()
        directions = [Direction(STEPS[code & 3]) for code in line[start : start + STEPS_TIMED]]
        began = time.thread_time()  # a busy machine disturbs this less than the clock
        for direction in directions:
            if is_whole:
                tap(app, direction.name.capitalize())
                open_level.tick(1)
                root.lay_out()
            else:
                open_level.step(direction)
            met += history.can_rejoin
        seconds = time.thread_time() - began
        assert history.game.moves == len(history.packed_moves) == start + STEPS_TIMED
        return seconds / STEPS_TIMED, met


def stepping(folder, branches):
    none, many = Player(folder / "none", [], b""), Player(folder / "many", branches, b"")
    ways = {"on a new way": random_line(-1000, MOVES), "along a branch": branches[0]}
    for (way, line), start, is_whole in product(ways.items(), (0, MOVES - 1000), (True, False)):
        rounds = [[each.steps(line, start, is_whole=is_whole) for each in (none, many)] for _ in range(5)]
        (without, _), (among, met) = map(min, zip(*rounds, strict=True))
        what = "a key, up to the laid-out frame" if is_whole else "the step alone"
        print(
            f"{what}, {way} from move {start:,}: {among * 1e6:.0f} us against {without * 1e6:.0f}, {met} met"
        )
        report("  times as long", among / without, at_most=2)


def opening(folder, branches):
    for moves in 0, MOVES:
        present = random_line(-1000, moves)
        none, many = (
            Player(folder / f"0-{moves}", [], present),
            Player(folder / f"1-{moves}", branches, present),
        )
        without, among = best_seconds(none.open, many.open, rounds=20)
        print(f"opening at move {moves:,}: {among * 1000:.1f} ms against {without * 1000:.1f}")
        report("  times as long", among / without, at_most=2)


def indexing(branches):
    history = History(LEVEL)
    for codes in branches:
        history.branches.add(codes, is_assisted=False)
    kept, slices = KeptLines(LEVEL), []
    while not (slices and kept.index.is_complete):
        began = time.thread_time()
        kept.work(history.branches)
        slices.append(time.thread_time() - began)
    print(f"indexing: {sum(slices):.2f} s in {len(slices)} slices, the longest {max(slices) * 1000:.1f} ms")
    tracemalloc.start()
    kept = KeptLines(LEVEL)
    kept.finish(history.branches)
    size = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    report("bytes a push", size / sum(map(count_pushes, branches)), at_most=40)


if __name__ == "__main__":
    lines = [random_line(seed, MOVES) for seed in range(BRANCHES)]
    print(f"{sum(map(count_pushes, lines)):,} pushes in {sum(map(len, lines)):,} moves")
    indexing(lines)
    with tempfile.TemporaryDirectory() as scratch:
        opening(Path(scratch), lines)
        stepping(Path(scratch), lines)
