"""Driving the application as the window does, with no window."""

import os
from pathlib import Path

from puzzle.app.application import App
from puzzle.engine.solutions.lurd import format_saved_game
from puzzle.library.packs import find_pack
from tests.processes import eventually

ARROWS = {"u": "Up", "d": "Down", "l": "Left", "r": "Right"}
FRAME = 1 / 60


class FakeClipboard:
    text = ""

    def get_clipboard_text(self):
        return self.text

    def set_clipboard_text(self, text):
        self.text = text


def playing(source=None, pack=None, number=None):
    app = App()
    app.services.clipboard = FakeClipboard()
    app.play(source, pack, number)
    return app


def resumed():
    return playing()


def started():
    """The game as `puzzle` opens it."""
    app = App()
    app.services.clipboard = FakeClipboard()
    app.start()
    return app


def app_on(*boards):
    path = Path(os.environ["PUZZLE_HOME"]).with_name("sample.sok")
    path.write_text("\n\n".join(map(str, boards)))
    source = find_pack(str(path))
    return playing(source, source.read(), 1)


def hold(app, key):
    app.key_down(key, key)


def tap(app, *keys):
    for key in keys:
        hold(app, key)
        app.services.key_repeat.release(key)


def walk(app, letters):
    tap(app, *(ARROWS[letter.lower()] for letter in letters))


def walk_and_restart(app, *attempts):
    for letters in attempts:
        walk(app, letters)
        tap(app, "R")


def paste(app, text, whose="Someone else's"):
    app.services.clipboard.text = text
    tap(app, "Ctrl+V")
    if getattr(app.dialog, "title", "") == "Whose are these moves?":
        answer(app, whose)


def wait(app, seconds):
    for _ in range(round(seconds / FRAME)):
        app.tick(FRAME)


def finish_work(app, seconds=0.0):
    """Ticks until the solver and the leaderboard have answered."""
    app.tick(seconds)
    services = app.services
    jobs = services.background, services.reviewing, services.network
    eventually(lambda: app.tick(0) is not None and not (services.waiting or any(job.is_busy for job in jobs)))


def point_of(app, cell):
    viewport = app.screen.viewport
    viewport.update(800, 600, 1)
    return tuple(start + (at + 0.5) * viewport.tile for start, at in zip(viewport.origin, cell, strict=True))


def drag(app, *cells, is_right=False):
    first, *rest = (point_of(app, cell) for cell in cells)
    app.screen.mouse_down(first, is_right=is_right)
    for point in rest:
        app.screen.mouse_move(point)
    app.screen.mouse_up([first, *rest][-1])


def click(app, cell, release_at=None):
    drag(app, cell, release_at or cell)
    while app.screen.open_level.mouse.is_searching:
        app.tick(FRAME)


def line(app):
    """Both stacks, with a * at the present position."""
    return format_saved_game(app.screen.open_level.game)


def board(app):
    """The rows of the level in the editor."""
    return "|".join(app.screen.draft.rows)


def titles(app):
    """The titles of the editor's levels, with brackets round the open one's."""
    editor = app.screen
    levels = editor.history.document.levels
    return " ".join(f"[{each.title}]" if each is editor.draft else each.title or "?" for each in levels)


def answer(app, label):
    menu = app.dialog
    menu.choose(next(index for index, (text, _) in enumerate(menu.choices) if text.startswith(label)))


def fill_in(app, *texts):
    for text in texts:
        tap(app, "Ctrl+Backspace")
        app.dialog.type(text)
        tap(app, "Tab")
    tap(app, "Enter")


def notice(app):
    """What the game says once its requests are answered."""
    finish_work(app)
    return app.services.notices.shown.text


def go_to_row(app, row):
    """Moves down the open settings to a setting, an action or a text."""
    tap(app, "Home", *["Down"] * app.dialog.rows.index(row))
