"""An edit on small and large boards, and in small and large packs: python -m tests.benchmarks.editor"""

import os
import tempfile
from functools import partial

from puzzle.app.application import App
from puzzle.app.editor.mouse import EditorMouse
from puzzle.editor.document import LevelDraft, PackDraft
from puzzle.editor.undo import EditHistory
from puzzle.ui.root import RootView
from tests.app.harness import drag, tap
from tests.benchmarks.measure import best_seconds, report


def history_of(side):
    return EditHistory(PackDraft(levels=(LevelDraft(rows=tuple("-" * side for _ in range(side))),)))


def stroke(history):
    """With its preview at each cell, its command, and its undo."""
    pen, draft = EditorMouse(), history.document.levels[0]
    pen.press(draft, (3, 3))
    for step in range(1, 12):
        pen.move((3 + step, 3 + step // 2))
        pen.preview(draft)
    history.execute(pen.release(0, draft))
    history.seek(0)


def editor_of(levels):
    app = App()
    app.edit(PackDraft(levels=tuple(LevelDraft(f"Room {number}") for number in range(levels))), None, 10)
    app.tick(1)
    return app


def whole_edit(app, edit):
    """All that the window's thread does for an edit and its undo: recovery file, layout and checks too."""
    for step in (edit, lambda app: tap(app, "Ctrl+Z")):
        step(app)
        app.screen.document.tick(1)
        RootView(app, (1100, 720))
        app.screen.checks.tick(app.screen.draft, app.screen.levels_in_view)


if __name__ == "__main__":
    small, large = best_seconds(*(partial(stroke, history_of(side)) for side in (20, 200)), rounds=200)
    print(f"a 12-cell stroke: {small * 1000:.2f} ms on 20 by 20, {large * 1000:.2f} ms on 200 by 200")
    report("  large over small", large / small, at_most=3)

    with tempfile.TemporaryDirectory() as home:
        os.environ["PUZZLE_HOME"] = home
        apps = [editor_of(20), editor_of(20_000)]
        edits = {"a stroke": lambda app: drag(app, (1, 1), (8, 5)), "a new level": lambda app: tap(app, "N")}
        for name, edit in edits.items():
            small, large = best_seconds(*(partial(whole_edit, app, edit) for app in apps), rounds=40)
            print(f"{name} or its undo: {small * 500:.2f} ms in 20 levels, {large * 500:.2f} ms in 20,000")
            report("  large over small", large / small, at_most=1.5)
        for app in apps:
            app.close()
