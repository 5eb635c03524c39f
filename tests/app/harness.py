"""Driving a session as the window does, with no window."""

import os
from pathlib import Path

from puzzle.app.play.screen import PlayScreen
from puzzle.engine.solutions.lurd import format_saved_game
from puzzle.library.packs import find_pack

ARROWS = {"u": "Up", "d": "Down", "l": "Left", "r": "Right"}
FRAME = 1 / 60


class FakeClipboard:
    text = ""

    def get_clipboard_text(self):
        return self.text

    def set_clipboard_text(self, text):
        self.text = text


def session_on(*boards):
    path = Path(os.environ["PUZZLE_HOME"]).with_name("sample.sok")
    path.write_text("\n\n".join(map(str, boards)))
    source = find_pack(str(path))
    return with_clipboard(PlayScreen(source, source.read(), 1))


def with_clipboard(session):
    session.clipboard = FakeClipboard()
    return session


def hold(session, key):
    session.key_down(key, key)


def tap(session, *keys):
    for key in keys:
        hold(session, key)
        session.key_repeat.release(key)


def walk(session, letters):
    tap(session, *(ARROWS[letter.lower()] for letter in letters))


def paste(session, text):
    session.clipboard.text = text
    tap(session, "Ctrl+V")


def wait(session, seconds):
    for _ in range(round(seconds / FRAME)):
        session.tick(FRAME)


def click(session, cell, release_at=None):
    open_level = session.open_level
    with open_level.changing():
        open_level.mouse.press(cell)
        open_level.mouse.release(release_at or cell)
    while open_level.mouse.is_searching:
        session.tick(FRAME)


def line(session):
    """Both stacks, with a * at the present position."""
    return format_saved_game(session.open_level.game)
