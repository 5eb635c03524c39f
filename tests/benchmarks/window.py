"""Start-up and idle cost of the real window, on Linux: python -m tests.benchmarks.window"""

import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from tests.benchmarks.measure import best_seconds, report
from tests.ui.desktop import real_game, virtual_display

# Both programs run unchanged, and end as soon as their first frame is on the screen.
UNTIL_FIRST_FRAME = """
import os, arcade
flip = arcade.Window.flip
arcade.Window.flip = lambda window: (flip(window), window.ctx.finish(), os._exit(0))
"""
EMPTY = "window = arcade.Window(1100, 720, antialiasing=False); window.on_draw = window.clear; arcade.run()"
GAME = "from puzzle.cli.main import main; main([])"
IDLE_SECONDS = 10


def first_frame(display, program):
    command = [sys.executable, "-c", UNTIL_FIRST_FRAME + program]
    subprocess.run(command, env={**os.environ, "DISPLAY": display}, check=True, timeout=60)


def processor_seconds(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, virtual_display() as display:
        os.environ["PUZZLE_HOME"] = home
        empty, game = best_seconds(*(partial(first_frame, display, program) for program in (EMPTY, GAME)))
        print(f"first frame: {game:.2f} s, an empty arcade window {empty:.2f} s")
        report("  times the empty window's", game / empty, at_most=1.5)
        with real_game(display) as window:
            window.keys("Return")
            window.walk("rl")
            time.sleep(1)
            before = processor_seconds(window.process)
            time.sleep(IDLE_SECONDS)
            share = (processor_seconds(window.process) - before) / IDLE_SECONDS
            report("percent of a core while idle", 100 * share, at_most=3)
