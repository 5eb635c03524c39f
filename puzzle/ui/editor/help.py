"""The editor's keys, and what the mouse does."""

from puzzle.app.dialogs.dialog import Help
from puzzle.ui.widgets.view import View

_INTRODUCTION = (
    "Draw walls round a room, or paint floor and choose Wall in. A right click erases. "
    "The wheel zooms, and the middle button pans. Drag a selection to move it. "
    "A win in test-play attaches its solution, and so does pasting its moves. "
    "Ctrl+click and Shift+click select several levels. Copy takes the selected cells, or else whole levels."
)
_ARROWS = ("Up", "Down", "Left", "Right")


def editor_help(view: View, dialog: Help) -> None:
    frame = view.frame
    panel = view.dialog_panel(dialog, "How to edit", (960, 648))
    frame.text(panel.cut_top(62, gap=10), _INTRODUCTION, 15)
    rows = view.screen.actions.help_rows()
    keys = [(row[0].family or row[0].label, _shown(list(map(view.keymap.label, row)))) for row in rows]
    places = [row for column in panel.columns(3, 36) for row in column.grid(1, -(-len(keys) // 3), 0)]
    for (label, key), row in zip(keys, places, strict=False):
        frame.key_cap(row, key)
        frame.text(row, label, 14)


def _shown(chords: list[str]) -> str:
    """Returns a row's chords as one text, such as "Shift+Arrows" for the four arrows with Shift."""
    prefix = chords[0].removesuffix(_ARROWS[0])
    return f"{prefix}Arrows" if chords == [prefix + arrow for arrow in _ARROWS] else " ".join(chords)
