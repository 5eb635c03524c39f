"""The editor's list in a small and a large pack: python -m tests.benchmarks.level_list"""

import os
import tempfile
import time
from dataclasses import replace
from functools import partial
from itertools import cycle, islice

from puzzle.app.application import App
from puzzle.editor.conversion import document_of
from puzzle.editor.document import PackDraft, new_key
from puzzle.library.packs import bundled_packs
from puzzle.ui.root import RootView
from tests.app.harness import FRAME, FakeClipboard, tap
from tests.benchmarks.measure import best_seconds, report


def editor_of(count):
    """The bundled levels over and over, with the duplicates found and every level selected."""
    drafts = [draft for source in bundled_packs() for draft in document_of(source.read()).levels]
    levels = tuple(replace(draft, key=new_key()) for draft in islice(cycle(drafts), count))
    app, start = App(), time.perf_counter()
    app.services.clipboard = FakeClipboard()
    editor = app.edit(PackDraft(levels=levels), None)
    editor.duplicates.tick(editor.history.ledger)
    while editor.duplicates.is_busy:
        time.sleep(FRAME)
        editor.duplicates.tick(editor.history.ledger)
    print(f"duplicates among {count:,} levels are flagged after {time.perf_counter() - start:.1f} s")
    tap(app, "Ctrl+Shift+A")
    return app


def frame_after_an_edit(app):
    """The seconds that finding duplicates and laying out take. The edit itself is not counted."""
    tap(app, "M")
    start = time.perf_counter()
    app.screen.duplicates.tick(app.screen.history.ledger)
    RootView(app, (1100, 720))
    return time.perf_counter() - start


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["PUZZLE_HOME"] = home
        apps = [editor_of(200), editor_of(20_000)]
        small, large = map(min, zip(*(map(frame_after_an_edit, apps) for _ in range(100)), strict=True))
        print(f"the frame after an edit: {small * 1000:.2f} ms in 200 levels, {large * 1000:.2f} in 20,000")
        report("  large over small", large / small, at_most=1.5)
        for key in ("Ctrl+C", "Ctrl+V"):
            small, large = best_seconds(*(partial(tap, app, key) for app in apps), rounds=1)
            print(f"{key} of every level holds the window {small:.2f} s for 200, {large:.1f} s for 20,000")
        for app in apps:
            app.close()
