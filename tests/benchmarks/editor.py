"""A stroke on a small and a large board: python -m tests.benchmarks.editor"""

import json
from functools import partial

from puzzle.app.editor.mouse import EditorMouse
from puzzle.editor.document import LevelDraft, PackDraft
from puzzle.editor.undo import EditHistory
from tests.benchmarks.measure import best_seconds, report


def history_of(side):
    return EditHistory(PackDraft(levels=(LevelDraft(rows=tuple("-" * side for _ in range(side))),)))


def stroke(history, length=12):
    """With its preview at each cell, its command, and its undo."""
    pen, draft = EditorMouse(), history.document.levels[0]
    pen.press(draft, (3, 3))
    for step in range(1, length):
        pen.move((3 + step, 3 + step // 2))
        pen.preview(draft)
    history.execute(pen.release(0, draft))
    history.seek(0)
    return len(json.dumps(history.edits[0]))


if __name__ == "__main__":
    small, large = best_seconds(*(partial(stroke, history_of(side)) for side in (20, 200)), rounds=200)
    print(f"a 12-cell stroke: {small * 1000:.2f} ms on 20 by 20, {large * 1000:.2f} ms on 200 by 200")
    report("  large over small", large / small, at_most=3)
    sizes = [stroke(history_of(side), length) for side, length in ((20, 12), (200, 12), (200, 120))]
    print("its entry as JSON: {} bytes and {} bytes; a 120-cell stroke's {} bytes".format(*sizes))
    report("  large over small", sizes[1] / sizes[0], at_most=1)
