"""Driving a session as the window does, with no window."""

from puzzle.app.actions import action_for
from puzzle.app.session import Session
from puzzle.formats.reading import parse_pack
from puzzle.library.solution_store import SolutionStore

ARROWS = {"u": "Up", "d": "Down", "l": "Left", "r": "Right"}
FRAME = 1 / 60


class FakeClipboard:
    text = ""

    def get_clipboard_text(self):
        return self.text

    def set_clipboard_text(self, text):
        self.text = text


def session_on(*boards):
    pack = parse_pack("\n\n".join(map(str, boards)).encode())
    session = Session(pack, "sample", pack.entries[0], SolutionStore())
    session.clipboard = FakeClipboard()
    return session


def hold(session, key):
    if action := action_for(key, session.mode):
        session.press(key, action)


def tap(session, *keys):
    for key in keys:
        hold(session, key)
        session.repeater.release(key)


def walk(session, letters):
    tap(session, *(ARROWS[letter.lower()] for letter in letters))


def paste(session, text):
    session.clipboard.text = text
    tap(session, "Ctrl+V")


def wait(session, seconds):
    for _ in range(round(seconds / FRAME)):
        session.tick(FRAME)
