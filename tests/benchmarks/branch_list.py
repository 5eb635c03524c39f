"""The cost of the list of branches, with its pictures: python -m tests.benchmarks.branch_list"""

import os
import random
import statistics
import tempfile
import time

from puzzle import Game
from puzzle.engine.move import Direction
from puzzle.history import packed_moves
from puzzle.history.branches import Branch, Branches
from puzzle.library.packs import find_pack
from puzzle.ui.root import RootView
from tests.app.harness import playing, tap
from tests.corpus import CORPUS


def wandering(level, count, moves):
    chance = random.Random(0)
    for number in range(1, count + 1):
        game = Game(level)
        while game.moves < moves:
            game.step(chance.choice(list(Direction)))
        yield Branch(
            number, None, 0, packed_moves.encode(level.player, game.undo_stack), moves, False, "", number
        )


def milliseconds(root, key, drawn):
    """The time to answer a key, lay out, and paint each picture that the window would not have kept."""
    start = time.process_time()
    tap(root.app, key)
    for draw, arguments, *_ in root.lay_out().frame.pictures:
        if (draw, arguments) not in drawn:
            drawn[draw, arguments] = draw(*arguments)
    return (time.process_time() - start) * 1000


if __name__ == "__main__":
    for path in CORPUS / "plain" / "XSokoban_90.xsb", CORPUS / "dialects" / "Aeternus.xsb":
        with tempfile.TemporaryDirectory() as home:
            os.environ["PUZZLE_HOME"] = home
            source = find_pack(str(path))
            app = playing(source, source.read(), 1)
            history = app.screen.open_level.history
            history.branches = Branches(wandering(history.game.level, 3000, 300))
            root, drawn = RootView(app, (1100, 720)), {}
            milliseconds(root, "Esc", drawn)
            tap(app, "Esc")
            opening = milliseconds(root, "B", drawn)
            row = statistics.median(milliseconds(root, "Up", drawn) for _ in range(30))
            rest = statistics.median(milliseconds(root, "End", drawn) for _ in range(30))
            print(f"{path.stem}: opens in {opening:.0f} ms, a row {row:.0f} ms, at rest {rest:.1f} ms")
            app.close()
