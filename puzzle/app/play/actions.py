"""Everything that the player can ask for: its heading in the help, label, keys, effect and condition."""

from collections.abc import Callable, Mapping
from typing import ClassVar

from puzzle.app import screen
from puzzle.app.input.actions import Action, ActionTable
from puzzle.app.play import clipboard
from puzzle.app.play.game_menu import open_game_menu
from puzzle.app.play.online import OnlinePlay
from puzzle.app.play.open_level import Mode
from puzzle.app.play.playback import SPEEDS
from puzzle.app.play.screen import PlayScreen
from puzzle.app.play.solution_list import open_solutions
from puzzle.engine.game import Game
from puzzle.engine.move import Direction
from puzzle.engine.solutions.score import Metric

PlayAction = Action[PlayScreen]

MOVING, UNDOING, SOLVER, LINES = "Moving", "Undo", "The solver", "Lines"
VIEW, AFTER_A_WIN, IN_A_REPLAY = screen.FULL_SCREEN.group, "After a win", "In a replay"
LEVELS, SOLUTIONS, SERVERS = "Levels", "Solutions", "Online"
_NOT_IN_HELP = ""


def _is_playing(play: PlayScreen) -> bool:
    return play.mode is Mode.PLAYING


def _has_won(play: PlayScreen) -> bool:
    return play.mode is Mode.WON


def _is_watching(play: PlayScreen) -> bool:
    return play.mode is Mode.WATCHING


def _is_own_game(play: PlayScreen) -> bool:
    return not play.is_test_play


def _has_moved(play: PlayScreen) -> bool:
    return play.open_level.game.moves > 0


def _can_redo(play: PlayScreen) -> bool:
    return bool(play.open_level.game.redo_stack)


def _can_watch(play: PlayScreen) -> bool:
    return not _is_watching(play) and bool(play.open_level.win or play.open_level.best)


def _can_submit(play: PlayScreen) -> bool:
    return play.open_level.has_own_win and not play.is_test_play


def _why_not_watch(play: PlayScreen) -> str:
    if _is_watching(play) or play.is_test_play:
        return ""
    others = (
        f" {play.keymap.label(PlayActions.LIST_SOLUTIONS)} lists the pack's." if play.place.entry.par else ""
    )
    return f"You have no solution to this level yet.{others}"


def _why_not_submit(play: PlayScreen) -> str:
    if play.is_test_play:
        return "Nothing is sent from a test-play. Publish the pack from the editor."
    if play.open_level.win or play.open_level.best:
        return "Nothing to submit: your solutions here are all assisted. Restart, and solve it unaided."
    return "Nothing to submit yet: solve this level first."


def _switch_line(label: str, key: str, index: int) -> PlayAction:
    return PlayAction(
        LINES,
        label,
        [key],
        lambda play: play.open_level.go_to_mark(play.open_level.forks[index]),
        lambda play: play.open_level.forks,
        why_disabled=lambda _: (
            "There is no other line here. Undo a push and go another way, and there will be."
        ),
    )


def _walk(direction: Direction, letter: str) -> PlayAction:
    arrow = direction.name.capitalize()
    return PlayAction(
        MOVING,
        arrow,
        [],
        lambda play: play.open_level.step(direction),
        _is_playing,
        keys_in_mode={Mode.PLAYING: [arrow, letter]},
        repeats=True,
        family="Walk",
    )


def _may_have_lost(game: Game) -> bool:
    return bool(game.moves if game.level.tiles else game.pushes)


def _shorten(metric: Metric, key: str) -> PlayAction:
    return PlayAction(
        AFTER_A_WIN,
        f"Fewer {metric}",
        [],
        lambda play: play.solver_help.ask_for_shorter(metric),
        _has_won,
        keys_in_mode={Mode.WON: [key]},
    )


def _change_speed(label: str, key: str, steps: int, limit: int) -> PlayAction:
    return PlayAction(
        IN_A_REPLAY,
        label,
        [],
        lambda play: play.open_level.change_speed(steps),
        lambda play: play.open_level.playback and play.open_level.playback.speed != limit,
        keys_in_mode={Mode.WATCHING: [key]},
    )


def _online(label: str, key: str, run: Callable[[OnlinePlay], None]) -> PlayAction:
    return PlayAction(
        SERVERS,
        label,
        [key],
        lambda play: run(play.online),
        _is_own_game,
        works_while_typing=True,
    )


def open_menu(play: PlayScreen) -> None:
    table = PlayActions
    library = [table.BROWSE, table.LIST_SOLUTIONS, table.COPY_AS, table.PASTE, table.ONLINE, table.EDIT]
    open_game_menu(play, [*library, table.SETTINGS, table.HELP, table.QUIT])


def _watch_rank(rank: int) -> PlayAction:
    return PlayAction(
        _NOT_IN_HELP,
        f"Watch rank {rank}",
        [],
        lambda play: play.online.watch_rank(rank - 1),
        keys_in_mode={Mode.WON: [str(rank)]},
        is_rebindable=False,
    )


class PlayActions(ActionTable):
    """The play screen's table."""

    modes = tuple(Mode)
    on_azerty: ClassVar[Mapping[str, list[str]]] = {"W": ["Z", "W"], "A": ["Q", "A"], "Z": []}

    UP = _walk(Direction.UP, "W")
    DOWN = _walk(Direction.DOWN, "S")
    LEFT = _walk(Direction.LEFT, "A")
    RIGHT = _walk(Direction.RIGHT, "D")

    UNDO = PlayAction(
        UNDOING,
        "Undo",
        ["Z", "U", "Backspace", "Ctrl+Z", "Pad B"],
        lambda play: play.open_level.undo(),
        lambda play: _has_moved(play) or play.open_level.can_undo_restart,
        keys_in_mode={Mode.WATCHING: ["Left"]},
        repeats=True,
        enabled_while_held=_has_moved,  # only a fresh press takes a restart back
    )
    REDO = PlayAction(
        UNDOING,
        "Redo",
        ["Y", "Ctrl+Y", "Ctrl+Shift+Z", "Pad X"],
        lambda play: play.open_level.redo(),
        lambda play: _can_redo(play) or play.open_level.can_redo_restart,
        keys_in_mode={Mode.WATCHING: ["Right"]},
        repeats=True,
        enabled_while_held=lambda play: not play.open_level.can_redo_restart,
    )
    UNDO_PUSH = PlayAction(
        UNDOING,
        "Undo a push",
        ["Shift+Z", "Pad LB"],
        lambda play: play.open_level.undo_push(),
        _has_moved,
        repeats=True,
    )
    REDO_PUSH = PlayAction(
        UNDOING,
        "Redo a push",
        ["Shift+Y", "Pad RB"],
        lambda play: play.open_level.redo_push(),
        _can_redo,
        repeats=True,
    )
    RESTART = PlayAction(
        UNDOING, "Restart", ["R", "Home", "Pad Y"], lambda play: play.open_level.restart(), _has_moved
    )
    REDO_ALL = PlayAction(
        UNDOING, "Redo everything", ["End"], lambda play: play.open_level.redo_all(), _can_redo
    )

    UNDO_TO_SAFETY = PlayAction(
        SOLVER,
        "Undo to safety",
        ["X"],
        lambda play: play.solver_help.ask_for_safety(),
        lambda play: _is_playing(play) and _may_have_lost(play.open_level.game),
        why_disabled=lambda play: (
            "Nothing that you have done can have lost the level." if _is_playing(play) else ""
        ),
    )
    HINT = PlayAction(SOLVER, "Hint", ["H"], lambda play: play.solver_help.ask_for_hint(), _is_playing)
    SHOW_SOLUTION = PlayAction(
        SOLVER, "Show solution", ["Shift+H"], lambda play: play.solver_help.ask_for_solution(), _is_playing
    )

    LATEST_LINE = _switch_line("The latest branch", "Tab", -1)
    OLDEST_LINE = _switch_line("Each branch in turn", "Shift+Tab", 0)
    BRANCHES = PlayAction(LINES, "Branches", ["B", "Pad Back"], PlayScreen.open_branches)
    BOOKMARK = PlayAction(
        LINES,
        "Bookmark",
        ["N"],
        PlayScreen.ask_for_bookmark,
        lambda play: play.open_level.history.packed_moves and not _is_watching(play),
    )
    PREVIOUS_LEVEL = PlayAction(
        LEVELS,
        "Previous level",
        ["PgUp"],
        lambda play: play.go_to_neighbour(-1),
        lambda play: play.place.neighbour(-1),
    )
    NEXT_LEVEL = PlayAction(
        LEVELS,
        "Next level",
        ["PgDn"],
        lambda play: play.go_to_neighbour(1),
        lambda play: play.place.neighbour(1),
        keys_in_mode={Mode.WON: ["Enter", "Pad A"]},
    )
    BROWSE = PlayAction(LEVELS, "Levels", ["L", "Pad Start"], PlayScreen.open_browser, _is_own_game)
    OPEN = PlayAction(
        LEVELS, "Open a file", ["Ctrl+O"], lambda play: play.library.ask_to_open(), _is_own_game
    )
    IMPORT = PlayAction(
        LEVELS, "Import a file", ["Ctrl+I"], lambda play: play.library.ask_to_import(), _is_own_game
    )
    LIST_SOLUTIONS = PlayAction(SOLUTIONS, "Solutions", ["Shift+V"], open_solutions, _is_own_game)
    COPY = PlayAction(
        SOLUTIONS,
        "Copy your moves",
        ["Ctrl+C"],
        clipboard.copy,
        lambda play: play.open_level.visible_history.packed_moves,
    )
    COPY_AS = PlayAction(SOLUTIONS, "Copy LURD or board", ["Ctrl+Shift+C"], clipboard.open_copy_menu)
    PASTE = PlayAction(SOLUTIONS, "Paste moves, board or link", ["Ctrl+V"], clipboard.paste)
    WATCH = PlayAction(
        SOLUTIONS,
        "Watch your solution",
        ["V"],
        lambda play: play.open_level.watch_own(Metric.MOVES),
        _can_watch,
        why_disabled=_why_not_watch,
    )
    WATCH_FEWEST_PUSHES = PlayAction(
        SOLUTIONS,
        "Watch fewest pushes",
        ["P"],
        lambda play: play.open_level.watch_own(Metric.PUSHES),
        _can_watch,
        why_disabled=_why_not_watch,
    )
    EDIT = PlayAction(LEVELS, "Edit", ["E"], lambda play: play.host.show_editor())

    ONLINE = _online("Packs and rankings", "G", OnlinePlay.open_browser)
    SUBMIT_ALL = _online("Submit all your bests", "Ctrl+U", OnlinePlay.submit_bests)
    CHANGE_SERVER = _online("Change server", "Ctrl+G", OnlinePlay.ask_for_server)
    COPY_SIGN_IN_LINK = _online("Copy sign-in link", "Ctrl+L", OnlinePlay.copy_sign_in_link)

    ZOOM_IN = PlayAction(VIEW, "Zoom in", ["+", "="], lambda play: play.viewport.zoom(1))
    ZOOM_OUT = PlayAction(VIEW, "Zoom out", ["-"], lambda play: play.viewport.zoom(-1))
    ZOOM_TO_FIT = PlayAction(VIEW, "Whole board", ["0"], lambda play: play.viewport.fit())
    FULL_SCREEN = screen.FULL_SCREEN
    SETTINGS = PlayAction(VIEW, "Settings", ["O"], PlayScreen.open_settings)
    HELP = PlayAction(VIEW, "Help", ["F1", "?"], PlayScreen.open_help)
    QUIT = screen.QUIT

    SAVE_FILE = PlayAction(
        AFTER_A_WIN,
        "Save as file",
        [],
        PlayScreen.save_solution,
        _has_won,
        keys_in_mode={Mode.WON: ["Ctrl+S"]},
    )
    SUBMIT = PlayAction(
        AFTER_A_WIN,
        "Submit",
        ["M"],
        lambda play: play.online.submit(),
        _can_submit,
        why_disabled=_why_not_submit,
    )
    CHANGE_ACCOUNT = PlayAction(
        AFTER_A_WIN,
        "Change server or name",
        ["Shift+M"],
        lambda play: play.online.submit(asks_for_account=True),
        _can_submit,
        why_disabled=_why_not_submit,
    )
    FEWER_MOVES = _shorten(Metric.MOVES, "I")
    FEWER_PUSHES = _shorten(Metric.PUSHES, "Shift+I")
    WATCH_RANK_1, WATCH_RANK_2, WATCH_RANK_3, WATCH_RANK_4 = map(_watch_rank, (1, 2, 3, 4))

    PLAY_OR_PAUSE = PlayAction(
        IN_A_REPLAY,
        "Play or pause",
        [],
        lambda play: play.open_level.play_or_pause(),
        _is_watching,
        keys_in_mode={Mode.WATCHING: ["Space", "Pad A"]},
    )
    FASTER = _change_speed("Faster", "Up", 1, SPEEDS[-1])
    SLOWER = _change_speed("Slower", "Down", -1, SPEEDS[0])
    TAKE_OVER = PlayAction(
        IN_A_REPLAY,
        "Take over from here",
        [],
        lambda play: play.open_level.take_over(),
        _is_watching,
        keys_in_mode={Mode.WATCHING: ["T"]},
    )

    CANCEL = PlayAction(
        VIEW,
        "Go back, or the menu",
        ["Esc"],
        lambda play: play.go_back() if play.can_go_back else open_menu(play),
        is_rebindable=False,
    )
    # In a replay, T takes over, since that action comes first.
    END_TEST_PLAY = PlayAction(
        _NOT_IN_HELP,
        "Back to the editor",
        ["T"],
        lambda play: play.host.show_editor(),
        lambda play: play.is_test_play,
        is_rebindable=False,
    )
