"""Every key as it is bound now, and what the mouse does."""

from puzzle.app.actions import STEPS, Action
from puzzle.app.keymap import REBINDABLE
from puzzle.app.overlays.base import Help
from puzzle.ui.lettering import Face
from puzzle.ui.rect import Rect
from puzzle.ui.screens.view import View

_MOUSE = [
    ("Click a cell", "Walk there"),
    ("Drag a box, or click it and then a cell", "Push it there"),
    ("Wheel, or drag the bar", "Go to any move"),
    ("Ctrl and wheel", "Zoom"),
    ("Drag with the right button", "Pan"),
    ("Drop a file on the window", "Play it"),
]
_RULES = (
    "Push every box on to a goal. You can push one box at a time, and never pull. Nothing is ever lost: "
    "your game is saved as you go, a restart can be undone, and lines that you leave are kept under Branches."
)


def help_screen(view: View, overlay: Help) -> None:
    frame, palette, keymap = view.frame, view.palette, view.session.preferences.keymap
    sheet = view.sheet(overlay, "How to play", (900, 640))
    frame.text(sheet.cut_top(44, gap=12), _RULES, 15)
    left, right = sheet.columns(2, 36)
    keys = [("Walk and push", [keymap.label(action) for action in STEPS])]
    keys += [
        (action.value, _first_two(keymap.keys_for(action))) for action in REBINDABLE if action not in STEPS
    ]
    split = 1 + REBINDABLE.index(Action.ZOOM_IN) - len(STEPS)
    for column, title, rows in ((left, "Keys and gamepad", keys[:split]), (right, "The view", keys[split:])):
        _title(view, column, title)
        for label, chords in rows:
            row = column.cut_top(30)
            for chord in filter(None, reversed(chords)):
                frame.key_cap(row, chord, palette.button, palette.text)
            frame.text(row, label, 14.5)
    right.cut_top(30)
    _title(view, right, "Mouse")
    for gesture, meaning in _MOUSE:
        row = right.cut_top(30)
        frame.text(row.cut_right(frame.text_width(meaning, 14.5) + 1), meaning, 14.5, palette.muted_text)
        frame.text(row, gesture, 14.5)


def _title(view: View, column: Rect, title: str) -> None:
    view.frame.text(column.cut_top(30), title, 16, view.palette.accent, Face.BOLD)


def _first_two(chords: list[str]) -> list[str]:
    """The main key, and the gamepad's button or else a second key."""
    return chords[:1] + sorted(chords[1:], key=lambda chord: not chord.startswith("Pad "))[:1]
