"""The cost of a frame on the largest known board: python -m tests.benchmarks.frames"""

import os
import statistics
import tempfile
import time

from puzzle.engine.solutions.lurd import DIRECTIONS
from puzzle.library.packs import find_pack
from tests.app.harness import playing
from tests.benchmarks.measure import report
from tests.corpus import CORPUS
from tests.ui.desktop import virtual_display

FRAME = 1 / 60


def frame_seconds(window, event=lambda: None):
    start = time.perf_counter()
    event()
    window.on_update(FRAME)
    window.on_draw()
    window.ctx.finish()
    return time.perf_counter() - start


def moving(window):
    """Frames while the player walks and pushes, and while that is undone."""
    open_level, frames = window.app.screen.open_level, []
    for letter in "ulrdrrdlldurul" * 6:
        is_moved = open_level.history.step(DIRECTIONS[letter])
        for moves in [open_level.game.moves, open_level.game.moves - 1, open_level.game.moves] * is_moved:
            frames.append(frame_seconds(window, lambda moves=moves: open_level.seek(moves)))
            frames += [frame_seconds(window) for _ in range(3)]
    assert open_level.game.pushes
    return frames


def picking_up(window):
    open_level, frames = window.app.screen.open_level, []
    x, y = open_level.game.player
    for box in sorted(open_level.game.boxes, key=lambda box: abs(box[0] - x) + abs(box[1] - y))[:20]:
        frames.append(frame_seconds(window, lambda box=box: open_level.mouse.press(box)))
        while open_level.mouse.is_searching and len(frames) % 200:
            frames.append(frame_seconds(window))
    return frames


def asking(window):
    """Frames at rest, and then from asking for a hint, which starts the solver's process, to its answer."""
    at_rest = [frame_seconds(window) for _ in range(200)]
    frames = [frame_seconds(window, lambda: window.app.screen.solver_help.ask_for_hint())]
    while window.app.screen.solver_help.is_asking:
        frames.append(frame_seconds(window))
    return at_rest, frames


def measured(path, *works, number=1):
    from puzzle.ui.window.window import GameWindow

    source = find_pack(str(path))
    window = GameWindow(playing(source, source.read(), number))
    frame_seconds(window)
    results = [work(window) for work in works]
    window.close()
    return results


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, virtual_display() as display:
        os.environ |= {"PUZZLE_HOME": home, "DISPLAY": display}
        (small,) = measured(CORPUS / "plain" / "Microban.txt", moving)
        large, picks = measured(CORPUS / "dialects" / "Aeternus.xsb", moving, picking_up)
        with open(f"{home}/open.xsb", "w") as hall:
            hall.write("200#|#198-#|#-@$.194-#|196(#198-#|)200#")
        (open_picks,) = measured(hall.name, picking_up)
        ((at_rest, searching),) = measured(CORPUS / "plain" / "XSokoban_90.xsb", asking, number=29)
        for name, frames in ("at rest", at_rest), ("in a search", searching):
            median, slowest = statistics.median(frames) * 1000, max(frames) * 1000
            print(f"{name}: median {median:.0f} ms, slowest {slowest:.0f} ms")
        report("  slowest in a search over slowest at rest", max(searching) / max(at_rest), at_most=2)
        small_frame, large_frame = statistics.mean(small), statistics.mean(large)
        print(
            f"a frame in a move: Microban 1 {small_frame * 1000:.1f} ms, Aeternus {large_frame * 1000:.1f} ms"
        )
        report("  Aeternus over Microban 1", large_frame / small_frame, at_most=3)
        for name, frames in ("Aeternus", picks), ("an open 200 by 200 board", open_picks):
            report(
                f"slowest frame with a box in hand on {name}, in frames",
                max(frames) / small_frame,
                at_most=10,
            )
