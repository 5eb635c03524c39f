"""The ten keys that matter, and on a second page every key and what the mouse does."""

from puzzle.app.dialogs.dialog import Help
from puzzle.app.play import actions
from puzzle.app.play.actions import PlayActions
from puzzle.app.play.screen import PlayScreen
from puzzle.engine.rules import TILE_RULES
from puzzle.ui.widgets.lettering import Face
from puzzle.ui.widgets.rect import Rect
from puzzle.ui.widgets.view import View

_MOUSE = [
    ("Click a cell", "Walk there"),
    ("Drag a box", "Push it there"),
    ("Wheel", "Go to any move"),
    ("Shift and wheel", "Go by pushes"),
    ("Ctrl and wheel, right drag", "Zoom, pan"),
    ("Drop a file", "Play it"),
]
_COLUMNS = [
    (actions.MOVING, actions.UNDOING, actions.LINES, actions.SOLVER, actions.IN_A_REPLAY),
    (actions.LEVELS, actions.SOLUTIONS, actions.VIEW),
    (actions.BACKWARDS, actions.AFTER_A_WIN, actions.SERVERS),
]
_MAIN_KEYS = [
    ("Walk and push", [PlayActions.UP, PlayActions.DOWN, PlayActions.LEFT, PlayActions.RIGHT]),
    ("Undo", [PlayActions.UNDO]),
    ("Redo", [PlayActions.REDO]),
    ("Restart, which can be undone", [PlayActions.RESTART]),
    ("Undo to where you can still win", [PlayActions.UNDO_TO_SAFETY]),
    ("Hint", [PlayActions.HINT]),
    ("Every line that you have tried", [PlayActions.BRANCHES]),
    ("Play backwards", [PlayActions.SWITCH_DIRECTION]),
    ("Map", [PlayActions.MAP]),
    ("Menu, with all the rest", [PlayActions.CANCEL]),
]
_ROW = 22.5
_RULES = (
    "Push every box on to a goal, one at a time. You can also click a cell to walk there, and drag a box. "
    "Par is the fewest moves known, and earns gold. Your game is saved as you go."
)
_RULES_WITH_TILES = f"Push every box on to a goal, one at a time. {TILE_RULES}"


def play_help(view: View, dialog: Help) -> None:
    frame = view.frame
    panel = view.dialog_panel(dialog, "How to play", (1000, 720) if dialog.shows_all else (580, 590))
    button = Rect(panel.right - 104 - 8 - 136, panel.top - 46, 136, 34)
    frame.button(button, "Main keys" if dialog.shows_all else "All keys", dialog.turn_page, key="Tab")
    if dialog.shows_all:
        _all_keys(view, panel)
        return
    has_tiles = isinstance(view.screen, PlayScreen) and view.screen.open_level.level.tiles
    frame.text(
        panel.cut_top(100 if has_tiles else 68, gap=8), _RULES_WITH_TILES if has_tiles else _RULES, 14.5
    )
    for row, (label, its_actions) in zip(panel.grid(1, len(_MAIN_KEYS), 5), _MAIN_KEYS, strict=True):
        frame.panel(row, view.palette.card, 8)
        row = row.centred(row.width - 28, 24)
        for chord in filter(None, map(view.keymap.label, reversed(its_actions))):
            frame.key_cap(row, chord)
        frame.text(row, label, 15.5, face=Face.BOLD)


def _all_keys(view: View, panel: Rect) -> None:
    frame, palette, keymap = view.frame, view.palette, view.keymap
    columns = panel.columns(3, 28)
    column = columns[0]

    def title(text: str) -> None:
        column.cut_top(4)
        frame.text(column.cut_top(_ROW), text, 15, palette.accent, Face.BOLD)

    def keys(label: str, chords: list[str]) -> None:
        row = column.cut_top(_ROW)
        for chord in filter(None, reversed(chords)):
            frame.key_cap(row, chord)
        frame.text(row, label, 13.5)

    rows = view.screen.actions.help_rows()
    for index, groups in enumerate(_COLUMNS):
        column = columns[index]
        for group in groups:
            title(group)
            for first, *others in (row for row in rows if row[0].group == group):
                if others:
                    keys(first.family, _with_one_shift([keymap.label(action) for action in (first, *others)]))
                else:
                    keys(first.label, _first_two(keymap.keys_for(first)))
    title("Mouse")
    for gesture, meaning in _MOUSE:
        row = column.cut_top(_ROW)
        frame.text(row.cut_right(frame.text_width(meaning, 13.5) + 1), meaning, 13.5, palette.muted_text)
        frame.text(row, gesture, 13.5)


def _with_one_shift(chords: list[str]) -> list[str]:
    """Names Shift once if every chord has it, so that four of them fit in a row."""
    keys = [chord.removeprefix("Shift+") for chord in chords if chord.startswith("Shift+")]
    return ["Shift +", *keys] if len(keys) == len(chords) else chords


def _first_two(chords: list[str]) -> list[str]:
    """The main key, and the gamepad's button or else a second key."""
    return chords[:1] + sorted(chords[1:], key=lambda chord: not chord.startswith("Pad "))[:1]
