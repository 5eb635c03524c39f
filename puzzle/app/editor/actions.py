"""Everything that an author can ask for: its label, keys, effect and condition."""

from collections.abc import Callable
from functools import partial

from puzzle.app import screen
from puzzle.app.editor import clipboard, level_list, lists, tidying
from puzzle.app.editor.mouse import Shape
from puzzle.app.editor.screen import EditorScreen
from puzzle.app.input.actions import Action, ActionTable
from puzzle.app.preferences import MARKS
from puzzle.editor import commands
from puzzle.editor.document import LevelDraft
from puzzle.editor.painting import Brush
from puzzle.editor.undo import Command
from puzzle.engine.move import Direction

EditorAction = Action[EditorScreen]

_action = partial(EditorAction, "Editing")  # the editor's help has no headings


def _brush(brush: Brush, key: str) -> EditorAction:
    return _action(brush.value, [key], lambda editor: editor.mouse.choose(brush))


def _shape(shape: Shape, key: str) -> EditorAction:
    return _action(shape.value, [key], lambda editor: editor.mouse.choose_shape(shape))


def _whole_board(label: str, key: str, command: Callable[[int], Command]) -> EditorAction:
    return _action(label, [key], lambda editor: editor.change_whole_board(command))


def _to_neighbour(
    label: str, key: str, step: int, run: Callable[[EditorScreen, int], None], *, repeats: bool = True
) -> EditorAction:
    """Returns an action that gives `run` the index of the level above or below the open one."""
    return _action(
        label,
        [key],
        lambda editor: run(editor, editor.index + step),
        lambda editor: 0 <= editor.index + step < len(editor.history.document.levels),
        repeats=repeats,
        why_disabled=f"This is the {'first' if step < 0 else 'last'} level.",
    )


def _pan(direction: Direction) -> EditorAction:
    arrow = direction.name.capitalize()
    return _action(
        f"Pan {arrow.lower()}",
        [arrow],
        lambda editor: editor.viewport.nudge(*direction.value),
        repeats=True,
        family="Pan",
    )


def _resize(direction: Direction, *, grows: bool) -> EditorAction:
    """Returns the action that moves one edge of the canvas by a cell."""
    step, arrow = 1 if grows else -1, direction.name.capitalize()
    edges = Direction.LEFT, Direction.UP, Direction.RIGHT, Direction.DOWN
    left, top, right, bottom = (step if edge is direction else 0 for edge in edges)
    return _action(
        f"{'Grow' if grows else 'Shrink'} the {arrow.lower()} edge",
        [f"{'Shift' if grows else 'Ctrl'}+{arrow}"],
        lambda editor: editor.execute(commands.resize(editor.index, (left, top, right, bottom))),
        family="Add a row or column" if grows else "Remove one",
    )


class EditorActions(ActionTable):
    """The editor's table."""

    name_prefix = "EDITOR_"

    WALL = _brush(Brush.WALL, "1")
    FLOOR = _brush(Brush.FLOOR, "2")
    GOAL = _brush(Brush.GOAL, "3")
    BOX = _brush(Brush.BOX, "4")
    PLAYER = _brush(Brush.PLAYER, "5")
    SELECT = _action("Select", ["6"], lambda editor: editor.mouse.choose(None))
    SPIKES = _action("Spikes", ["7"], lambda editor: editor.mouse.choose_spikes())
    SWITCH = _brush(Brush.SWITCH, "8")
    BRIDGE_DOWN = _brush(Brush.BRIDGE_DOWN, "9")
    BRIDGE_UP = _brush(Brush.BRIDGE_UP, "B")
    FREEHAND = _shape(Shape.FREEHAND, "P")
    LINE = _shape(Shape.LINE, "L")
    RECTANGLE = _shape(Shape.RECTANGLE, "R")
    HOLLOW_RECTANGLE = _shape(Shape.HOLLOW_RECTANGLE, "U")
    FILL = _shape(Shape.FILL, "G")

    SELECT_ALL = _action("Select all", ["Ctrl+A"], EditorScreen.select_all)
    COPY = _action("Copy", ["Ctrl+C"], clipboard.copy)
    CUT = _action("Cut", ["Ctrl+X"], clipboard.cut)
    PASTE = _action("Paste", ["Ctrl+V"], clipboard.paste)
    CLEAR = _action("Clear the selection", ["Delete", "Backspace"], clipboard.clear)
    TURN = _action(
        "Rotate before placing", ["F"], lambda editor: editor.mouse.turn(editor.draft, mirrors=False)
    )
    FLIP = _action(
        "Mirror before placing", ["Shift+F"], lambda editor: editor.mouse.turn(editor.draft, mirrors=True)
    )
    CANCEL = _action("Let go", ["Esc"], EditorScreen.cancel, is_rebindable=False)

    UNDO = _action(
        "Undo",
        ["Ctrl+Z", "Z"],
        lambda editor: editor.seek(editor.history.position - 1),
        lambda editor: editor.history.position > 0,
        why_disabled="There is nothing to undo.",
        repeats=True,
        works_while_typing=True,
    )
    REDO = _action(
        "Redo",
        ["Ctrl+Y", "Y", "Ctrl+Shift+Z"],
        lambda editor: editor.seek(editor.history.position + 1),
        lambda editor: editor.history.position < len(editor.history.edits),
        why_disabled="There is nothing to redo.",
        repeats=True,
        works_while_typing=True,
    )
    HISTORY = _action("History", ["H"], lists.open_history)

    ROTATE = _whole_board("Rotate", "O", commands.rotate)
    MIRROR = _whole_board("Mirror", "M", commands.mirror)
    CROP = _whole_board("Crop", "C", commands.crop)
    WALL_IN = _whole_board("Wall in", "W", commands.wall_in)
    WALL_OFF = _action(
        "Wall off spare floor",
        ["Shift+W"],
        tidying.wall_off,
        lambda editor: editor.report.has_spare_floor,
        why_disabled="The checks have not proved any floor spare.",
    )
    MARKS = _action("Show or hide marks", ["A"], lambda editor: editor.services.preferences.change(MARKS))

    PAN_UP, PAN_DOWN, PAN_LEFT, PAN_RIGHT = map(_pan, Direction)
    GROW_UP, GROW_DOWN, GROW_LEFT, GROW_RIGHT = map(partial(_resize, grows=True), Direction)
    SHRINK_UP, SHRINK_DOWN, SHRINK_LEFT, SHRINK_RIGHT = map(partial(_resize, grows=False), Direction)
    ZOOM_IN = _action("Zoom in", ["+", "="], lambda editor: editor.viewport.zoom(1))
    ZOOM_OUT = _action("Zoom out", ["-"], lambda editor: editor.viewport.zoom(-1))
    ZOOM_TO_FIT = _action("Whole board", ["0"], lambda editor: editor.viewport.fit())

    PREVIOUS = _to_neighbour("Previous level", "PgUp", -1, EditorScreen.go_to)
    NEXT = _to_neighbour("Next level", "PgDn", 1, EditorScreen.go_to)
    GO_TO = _action("Go to level", ["Ctrl+G", "Ctrl+F"], level_list.ask_where_to_go, works_while_typing=True)
    SELECT_LEVEL = _action("Select this level", ["Space"], level_list.toggle)
    SELECT_UP = _to_neighbour("Select upward", "Ctrl+Shift+Up", -1, level_list.select_to)
    SELECT_DOWN = _to_neighbour("Select downward", "Ctrl+Shift+Down", 1, level_list.select_to)
    SELECT_ALL_LEVELS = _action("Select all levels", ["Ctrl+Shift+A"], level_list.select_all)
    ADD = _action("New level", ["N"], lambda editor: level_list.add(editor, LevelDraft()))
    DUPLICATE = _action("Duplicate level", ["D"], level_list.duplicate)
    REMOVE = _action(
        "Remove level",
        ["Ctrl+Delete"],
        level_list.remove,
        lambda editor: len(editor.history.document.levels) > 1,
        why_disabled="A pack needs at least one level.",
    )
    MOVE_UP = _to_neighbour("Move level up", "Shift+PgUp", -1, level_list.move_to, repeats=False)
    MOVE_DOWN = _to_neighbour("Move level down", "Shift+PgDn", 1, level_list.move_to, repeats=False)
    SORT = _action("Sort by difficulty", ["Shift+D"], tidying.sort_by_difficulty)
    RENAME = _action("Type the title", ["F2"], EditorScreen.type_title)

    TEST = _action("Test-play", ["T"], EditorScreen.test_play)
    KEEP_SOLUTION = _action(
        "Attach this solution",
        ["K"],
        EditorScreen.attach_solvers_solution,
        lambda editor: editor.has_solution_to_attach,
        why_disabled="The solver has no new solution to attach.",
    )

    OPEN = _action("Open", ["Ctrl+O"], lambda editor: editor.files.ask_to_open())
    SAVE = _action("Save", ["Ctrl+S"], lambda editor: editor.files.save(), works_while_typing=True)
    SAVE_AS = _action(
        "Save as", ["Ctrl+Shift+S"], lambda editor: editor.files.save_as(), works_while_typing=True
    )
    EXPORT = _action("Export as a web page", ["Ctrl+E"], lambda editor: editor.files.export_page())
    PUBLISH = _action("Publish this level", ["Ctrl+P"], lambda editor: editor.publishing.publish_level())
    PUBLISH_MENU = _action("Publish the pack", ["Ctrl+Shift+P"], lambda editor: editor.publishing.open_menu())
    SHARE = _action("Edit together", ["Ctrl+L"], lambda editor: editor.sharing.open_menu())
    FULL_SCREEN = screen.FULL_SCREEN
    SETTINGS = _action("Settings", ["S"], EditorScreen.open_settings)
    HELP = _action("Help", ["F1", "?"], EditorScreen.open_help)
    LEAVE = _action("Close", ["Ctrl+W"], lambda editor: editor.files.leave(editor.host.close_editor))
    QUIT = screen.QUIT
