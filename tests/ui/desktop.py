"""The real game in a real window, under Xvfb and driven by xdotool."""

import os
import subprocess
import sys
from contextlib import contextmanager

from PIL import ImageGrab

from tests.processes import eventually, running

TOOLS = ("Xvfb", "xdotool", "xclip", "setxkbmap")
ARROWS = {"u": "Up", "d": "Down", "l": "Left", "r": "Right"}


@contextmanager
def virtual_display():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp", "-noreset"]
    with running(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield f":{server.stdout.readline().strip()}"


class RealWindow:
    def __init__(self, display, process):
        self.display, self.process = display, process
        self.id = self.run("xdotool", "search", "--sync", "--onlyvisible", "--name", "^Pushback").split()[0]
        self.run("xdotool", "windowmove", self.id, 0, 0, "mousemove", 1399, 899)
        eventually(lambda: self.screenshot().getpixel((2, 2)) != (0, 0, 0))
        self.focus()

    def run(self, *command):
        environment = {**os.environ, "DISPLAY": self.display}
        done = subprocess.run(
            list(map(str, command)), env=environment, capture_output=True, text=True, timeout=60
        )
        return done.stdout

    def xdotool(self, *arguments):
        return self.run("xdotool", *arguments)

    def focus(self):
        self.xdotool("windowfocus", "--sync", self.id)

    def keys(self, *keys):
        self.xdotool("key", *keys)

    def walk(self, letters):
        self.keys(*(ARROWS[letter.lower()] for letter in letters))

    def click(self, point):
        self.xdotool("mousemove", "--window", self.id, *point, "click", 1)

    def copied(self):
        """What Ctrl+C copies: both stacks as a saved game, or the solution string after a win."""
        self.offer("")
        self.keys("ctrl+c")
        return eventually(self.clipboard)

    def paste(self, text):
        """Pastes someone else's moves. Returns once the game has read them, which it shows by copying."""
        # xclip serves one reader at a time, so nothing else may read until it ends, on losing the clipboard.
        command = ["xclip", "-quiet", "-display", self.display, "-selection", "clipboard"]
        with running(
            command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        ) as xclip:
            xclip.stdin.write(text.encode())
            xclip.stdin.close()
            eventually(lambda: self.clipboard() == text)
            self.keys("ctrl+v", "Return", "ctrl+c")
            xclip.wait(60)

    def clipboard(self):
        return self.run("xclip", "-selection", "clipboard", "-o")

    def offer(self, text):
        """Put text on the clipboard. xclip ends when something else is copied, or with the display."""
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        command = ["xclip", "-display", self.display, "-selection", "clipboard"]
        subprocess.run(command, input=text.encode(), check=True, **quiet)
        eventually(lambda: self.clipboard() == text)

    def screenshot(self):
        return ImageGrab.grab(xdisplay=self.display)


@contextmanager
def real_game(display, *arguments, **options):
    command = [sys.executable, "-m", "puzzle", *map(str, arguments)]
    with running(command, env={**os.environ, "DISPLAY": display}, **options) as process:
        yield RealWindow(display, process)
