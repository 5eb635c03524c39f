"""Everything that the player can ask for: its heading in the help, label, keys, effect and condition."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import ClassVar

from puzzle.app import screen
from puzzle.app.input.actions import Action, ActionTable
from puzzle.app.play import clipboard
from puzzle.app.play.assisted_rest import ask_before_rejoining
from puzzle.app.play.level.open_level import Mode
from puzzle.app.play.level.playback import SPEEDS
from puzzle.app.play.menus import GameMenu, Title
from puzzle.app.play.online.online_play import OnlinePlay
from puzzle.app.play.screen import PlayScreen
from puzzle.app.play.solution_list import open_solutions
from puzzle.app.play.solver.solver_help import SolverHelp
from puzzle.app.play.solver.win_review import WinReview
from puzzle.engine.game import Game
from puzzle.engine.move import Direction
from puzzle.engine.solutions.score import Metric
from puzzle.engine.turning import UPRIGHT, Turn
from puzzle.history.history import History

PlayAction = Action[PlayScreen]

MOVING, UNDOING, SOLVER, LINES = "Moving", "Undo", "The solver", "Lines"
VIEW, AFTER_A_WIN, IN_A_REPLAY = screen.FULL_SCREEN.group, "After a win", "In a replay"
LEVELS, SOLUTIONS, SERVERS = "Levels", "Solutions", "Online"
BACKWARDS, _SWITCHING = "Backwards", "Switch direction, ghosts"
_NOT_IN_HELP = ""
_ZOOMING, _TURNING = "Zoom in, out, whole board", "Turn, mirror, reset"
_NOT_IN_A_TEST = "That cannot be done in a test-play. Esc goes back to the editor."
_NOT_IN_A_REPLAY = "That cannot be done in a replay. Esc goes back to your game."
_NEEDS_A_WIN, _NEEDS_A_REPLAY = "That needs a win on the board.", "That only works in a replay."
_AT_THE_START, _AT_THE_END = "There is nothing to undo: this is move 0.", "There is nothing to redo."


def _is_playing(play: PlayScreen) -> bool:
    return play.mode is Mode.PLAYING


def _is_backward(play: PlayScreen) -> bool:
    return play.mode is Mode.BACKWARD


def _has_won(play: PlayScreen) -> bool:
    return play.mode is Mode.WON


def _is_watching(play: PlayScreen) -> bool:
    return play.mode is Mode.WATCHING


def _is_own_game(play: PlayScreen) -> bool:
    return not play.is_test_play


def _has_moved(play: PlayScreen) -> bool:
    return play.open_level.game.moves > 0


def _can_go_on(play: PlayScreen) -> bool:
    return bool(play.open_level.game.redo_stack) or play.open_level.visible_history.can_rejoin


def _can_watch(play: PlayScreen) -> bool:
    return not _is_watching(play) and bool(play.open_level.win or play.open_level.best)


def _can_submit(play: PlayScreen) -> bool:
    return play.open_level.has_own_win and not play.is_test_play


def _why_not_play(play: PlayScreen) -> str:
    if _is_watching(play):
        return _NOT_IN_A_REPLAY
    if _is_backward(play):
        return f"The solver only plays forwards. {play.key_for('SWITCH_DIRECTION')} switches direction."
    return f"The level is solved. {play.key_for('UNDO')} undoes, and {play.key_for('RESTART')} restarts."


def _why_not_backward(play: PlayScreen) -> str:
    if _is_watching(play):
        return _NOT_IN_A_REPLAY
    return f"That is for playing backwards, which {play.key_for('SWITCH_DIRECTION')} starts."


def _why_not_watch(play: PlayScreen) -> str:
    if _is_watching(play):
        return _NOT_IN_A_REPLAY
    has_others = play.place.entry.par and not play.is_test_play
    others = f" {play.key_for('LIST_SOLUTIONS')} lists the pack's." if has_others else ""
    return f"You have no solution to this level yet.{others}"


def _why_not_submit(play: PlayScreen) -> str:
    if play.is_test_play:
        return "Nothing is sent from a test-play. Publish the pack from the editor."
    if play.open_level.win or play.open_level.best:
        return "Nothing to submit: your solutions here are all assisted. Restart, and solve it unaided."
    return "Nothing to submit yet: solve this level first."


def _redo(play: PlayScreen) -> None:
    if play.open_level.visible_history.can_redo_restart:
        play.open_level.redo()
    else:
        ask_before_rejoining(play, play.open_level.redo)


def _switch_line(label: str, key: str, index: int) -> PlayAction:
    return PlayAction(
        LINES,
        label,
        [key],
        lambda play: play.open_level.go_to_mark(play.open_level.forks[index]),
        lambda play: play.open_level.forks,
        why_disabled=lambda play: (
            _NOT_IN_A_REPLAY
            if _is_watching(play)
            else "There is no other line here. Undo a push and go another way, and there will be."
        ),
    )


def _walk(direction: Direction, letter: str) -> PlayAction:
    arrow = direction.name.capitalize()
    return PlayAction(
        MOVING,
        arrow,
        [],
        lambda play: play.open_level.step(direction),
        lambda play: _is_playing(play) or _is_backward(play),
        keys_in_mode=dict.fromkeys((Mode.PLAYING, Mode.BACKWARD), (arrow, letter)),
        repeats=True,
        why_disabled=_why_not_play,
        family="Walk",
    )


def _walk_shifted(direction: Direction, letter: str) -> PlayAction:
    arrow = direction.name.capitalize()
    return PlayAction(
        BACKWARDS,
        f"{arrow}, not pulling",
        [],
        lambda play: play.open_level.step(direction, is_shifted=True),
        _is_backward,
        keys_in_mode={Mode.BACKWARD: [f"Shift+{arrow}", f"Shift+{letter}"]},
        repeats=True,
        why_disabled=_why_not_play,
        family="No pull",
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
        why_disabled=_NEEDS_A_WIN,
        family="Fewer moves, pushes",
    )


def _visit_saving(label: str, key: str, go: Callable[[WinReview], None]) -> PlayAction:
    return PlayAction(
        AFTER_A_WIN,
        label,
        [key],
        lambda play: go(play.review),
        lambda play: play.review.savings,
        why_disabled=lambda play: (
            play.review.summary if play.open_level.shows_forward_line else _why_not_play(play)
        ),
        family="Go to moves to save",
    )


def _change_speed(label: str, key: str, steps: int, limit: int) -> PlayAction:
    return PlayAction(
        IN_A_REPLAY,
        label,
        [],
        lambda play: play.replays.change_speed(steps),
        lambda play: play.open_level.playback and play.open_level.playback.speed != limit,
        keys_in_mode={Mode.WATCHING: [key]},
        why_disabled=lambda play: f"It goes no {label.lower()}." if _is_watching(play) else _NEEDS_A_REPLAY,
    )


def _online(label: str, key: str, run: Callable[[OnlinePlay], None]) -> PlayAction:
    return PlayAction(
        SERVERS,
        label,
        [key],
        lambda play: run(play.online),
        _is_own_game,
        why_disabled=_NOT_IN_A_TEST,
        works_while_typing=True,
    )


def _outside_tests(group: str, label: str, keys: list[str], run: Callable[[PlayScreen], None]) -> PlayAction:
    return PlayAction(group, label, keys, run, _is_own_game, why_disabled=_NOT_IN_A_TEST)


def _ask_solver(label: str, key: str, ask: Callable[[SolverHelp], None]) -> PlayAction:
    return PlayAction(
        SOLVER, label, [key], lambda play: ask(play.solver_help), _is_playing, why_disabled=_why_not_play
    )


def _has_rank(play: PlayScreen, rank: int) -> bool:
    status = play.online.status
    return _has_won(play) and bool(status and status.ranking and rank <= len(status.ranking.entries))


def _back_up(play: PlayScreen) -> None:
    from puzzle.app.play.backups import open_backup_menu  # it needs the editor, which is slow to import

    open_backup_menu(play)


def open_menu(play: PlayScreen) -> None:
    table = PlayActions
    game = [table.MAP, table.BROWSE, table.NEXT_LEVEL, table.PREVIOUS_LEVEL, table.ONLINE, table.EDIT]
    game += [table.BACK_UP, table.SETTINGS, table.HELP, table.QUIT]
    level = [table.JOIN, table.HINT, table.UNDO_TO_SAFETY, table.SHOW_SOLUTION, table.BRANCHES]
    level += [table.BOOKMARK, table.REDO_ALL, table.SWITCH_DIRECTION, table.GHOSTS]
    level += [table.TURN_VIEW, table.MIRROR_VIEW, table.VIEW_UPRIGHT]
    solutions = [table.WATCH, table.NEXT_SAVING, table.FEWER_MOVES, table.FEWER_PUSHES, table.SUBMIT]
    solutions += [table.LIST_SOLUTIONS, table.COPY_AS, table.SAVE_FILE, table.PASTE]
    play.services.dialogs.open(GameMenu(play, {"Game": game, "This level": level, "Solutions": solutions}))


def open_title(play: PlayScreen) -> None:
    """Opens the title, unless a level is in progress. After a win, the next level waits behind it."""
    table, level = PlayActions, play.open_level
    if level.win and (following := play.place_after_win()):
        play.open(following)
    elif level.game.moves and not level.win:
        return
    server = play.notices.attempt("Your progress cannot be read", play.services.network.outbox.server)
    daily = [table.DAILY] if server else []
    is_first_visit = not (play.solved or play.autosave.started_levels())
    actions: list[PlayAction] = [*daily, table.MAP, table.BROWSE, table.SETTINGS, table.QUIT]
    play.services.dialogs.open(Title(play, actions, is_first_visit=is_first_visit))


def _watch_rank(rank: int) -> PlayAction:
    return PlayAction(
        _NOT_IN_HELP,
        f"Watch rank {rank}",
        [],
        lambda play: play.online.watch_rank(rank - 1),
        lambda play: _has_rank(play, rank),
        keys_in_mode={Mode.WON: [str(rank)]},
        why_disabled=f"There is no rank {rank} to watch. Submitting a win brings its ranking.",
        is_rebindable=False,
    )


class PlayActions(ActionTable):
    """The play screen's table."""

    modes = tuple(Mode)
    on_azerty: ClassVar[Mapping[str, list[str]]] = {
        "W": ["Z", "W"],
        "A": ["Q", "A"],
        "Z": [],
        "Shift+A": ["Shift+Q", "Shift+A"],
    }

    UP = _walk(Direction.UP, "W")
    DOWN = _walk(Direction.DOWN, "S")
    LEFT = _walk(Direction.LEFT, "A")
    RIGHT = _walk(Direction.RIGHT, "D")

    UNDO = PlayAction(
        UNDOING,
        "Undo",
        ["Z", "U", "Backspace", "Ctrl+Z", "Pad B"],
        lambda play: play.open_level.undo(),
        lambda play: play.open_level.visible_history.can_undo,
        keys_in_mode={Mode.WATCHING: ["Left"]},
        repeats=True,
        run_while_held=lambda play: play.open_level.undo(is_held=True),
        why_disabled=_AT_THE_START,
    )
    REDO = PlayAction(
        UNDOING,
        "Redo or rejoin",
        ["Y", "Ctrl+Y", "Ctrl+Shift+Z", "Pad X"],
        _redo,
        lambda play: play.open_level.visible_history.can_redo,
        keys_in_mode={Mode.WATCHING: ["Right"]},
        repeats=True,
        run_while_held=lambda play: play.open_level.redo(is_held=True),
        why_disabled=_AT_THE_END,
    )
    UNDO_PUSH = PlayAction(
        UNDOING,
        "Undo a push",
        ["Shift+Z", "Pad LB"],
        lambda play: play.open_level.travel(History.undo_push),
        _has_moved,
        repeats=True,
        why_disabled=_AT_THE_START,
    )
    REDO_PUSH = PlayAction(
        UNDOING,
        "Redo a push",
        ["Shift+Y", "Pad RB"],
        lambda play: ask_before_rejoining(play, play.open_level.redo_push),
        _can_go_on,
        repeats=True,
        run_while_held=lambda play: play.open_level.redo_push(is_held=True),
        why_disabled=_AT_THE_END,
    )
    RESTART = PlayAction(
        UNDOING,
        "Restart",
        ["R", "Home", "Pad Y"],
        lambda play: play.open_level.restart(),
        lambda play: play.open_level.visible_history.can_restart,
        why_disabled="This is the start already.",
    )
    REDO_ALL = PlayAction(
        UNDOING,
        "Redo everything",
        ["End"],
        lambda play: ask_before_rejoining(
            play, partial(play.open_level.travel, History.redo_all, slide=False)
        ),
        _can_go_on,
        why_disabled=_AT_THE_END,
    )

    UNDO_TO_SAFETY = PlayAction(
        SOLVER,
        "Undo to safety",
        ["X"],
        lambda play: play.solver_help.ask_for_safety(),
        lambda play: _is_playing(play) and _may_have_lost(play.open_level.game),
        why_disabled=lambda play: (
            "Nothing that you have done can have lost the level."
            if _is_playing(play)
            else _why_not_play(play)
        ),
    )
    HINT = _ask_solver("Hint", "H", SolverHelp.ask_for_hint)
    SHOW_SOLUTION = _ask_solver("Show solution", "Shift+H", SolverHelp.ask_for_solution)

    LATEST_LINE = _switch_line("The latest branch", "Tab", -1)
    OLDEST_LINE = _switch_line("Each branch in turn", "Shift+Tab", 0)
    BRANCHES = PlayAction(LINES, "Branches", ["B", "Pad Back"], PlayScreen.open_branches)
    BOOKMARK = PlayAction(
        LINES,
        "Bookmark",
        ["N"],
        PlayScreen.ask_for_bookmark,
        lambda play: play.open_level.history.packed_moves and not _is_watching(play),
        why_disabled=lambda play: (
            _NOT_IN_A_REPLAY if _is_watching(play) else "There is nothing to bookmark yet: make a move first."
        ),
    )
    PREVIOUS_LEVEL = PlayAction(
        LEVELS,
        "Previous level",
        ["PgUp"],
        lambda play: play.go_to_neighbour(-1),
        lambda play: play.place.neighbour(-1),
        why_disabled="There is no earlier level to play.",
    )
    NEXT_LEVEL = PlayAction(
        LEVELS,
        "Next level",
        ["PgDn"],
        PlayScreen.go_on,
        lambda play: play.place.neighbour(1) or (play.place.stop and _has_won(play)),
        keys_in_mode={Mode.WON: ["Enter", "Pad A"]},
        why_disabled="There is no later level to play.",
    )
    MAP = _outside_tests(LEVELS, "Map", ["C"], PlayScreen.open_map)
    BROWSE = _outside_tests(LEVELS, "All levels", ["L"], PlayScreen.open_browser)
    OPEN = _outside_tests(LEVELS, "Open a file", ["Ctrl+O"], lambda play: play.library.ask_to_open())
    IMPORT = _outside_tests(LEVELS, "Import a file", ["Ctrl+I"], lambda play: play.library.ask_to_import())
    BACK_UP = _outside_tests(LEVELS, "Back up or restore", ["Ctrl+B"], _back_up)
    LIST_SOLUTIONS = _outside_tests(SOLUTIONS, "Solutions", ["Shift+V"], open_solutions)
    COPY = PlayAction(
        SOLUTIONS,
        "Copy your moves",
        ["Ctrl+C"],
        lambda play: clipboard.copy(play, play.replays.whole_game),
        lambda play: play.open_level.visible_history.packed_moves,
        why_disabled=lambda play: (
            f"There are no moves to copy yet. {play.key_for('COPY_AS')} copies the board."
        ),
    )
    COPY_AS = PlayAction(
        SOLUTIONS,
        "Copy moves or board",
        ["Ctrl+Shift+C"],
        lambda play: clipboard.open_copy_menu(play, play.replays.whole_game),
    )
    PASTE = PlayAction(
        SOLUTIONS,
        "Paste moves, board or link",
        ["Ctrl+V"],
        lambda play: play.services.paste(partial(clipboard.paste, play)),
    )
    WATCH = PlayAction(
        SOLUTIONS,
        "Watch your solution",
        ["V"],
        lambda play: play.replays.watch_own(Metric.MOVES),
        _can_watch,
        why_disabled=_why_not_watch,
    )
    WATCH_FEWEST_PUSHES = PlayAction(
        SOLUTIONS,
        "Watch fewest pushes",
        ["P"],
        lambda play: play.replays.watch_own(Metric.PUSHES),
        _can_watch,
        why_disabled=_why_not_watch,
    )
    EDIT = PlayAction(LEVELS, "Edit", ["E"], lambda play: play.host.show_editor())

    ONLINE = _online("Packs and rankings", "G", OnlinePlay.open_browser)
    DAILY = _online("Today's level", "Shift+G", OnlinePlay.play_daily)
    COPY_DAILY = _online("Copy today's result", "Ctrl+Shift+G", OnlinePlay.copy_daily_result)
    SUBMIT_ALL = _online("Submit all your bests", "Ctrl+U", OnlinePlay.submit_bests)
    CHANGE_SERVER = _online("Change server", "Ctrl+G", OnlinePlay.ask_for_server)
    COPY_SIGN_IN_LINK = _online("Copy sign-in link", "Ctrl+L", OnlinePlay.copy_sign_in_link)

    ZOOM_IN = PlayAction(VIEW, "Zoom in", ["+", "="], lambda play: play.viewport.zoom(1), family=_ZOOMING)
    ZOOM_OUT = PlayAction(VIEW, "Zoom out", ["-"], lambda play: play.viewport.zoom(-1), family=_ZOOMING)
    ZOOM_TO_FIT = PlayAction(VIEW, "Whole board", ["0"], lambda play: play.viewport.fit(), family=_ZOOMING)
    TURN_VIEW = PlayAction(
        VIEW,
        "Turn the view",
        ["K"],
        lambda play: play.open_level.turn_view(Turn.then_rotated),
        family=_TURNING,
    )
    MIRROR_VIEW = PlayAction(
        VIEW,
        "Mirror the view",
        ["Shift+K"],
        lambda play: play.open_level.turn_view(Turn.then_mirrored),
        family=_TURNING,
    )
    VIEW_UPRIGHT = PlayAction(
        VIEW,
        "Reset the view",
        ["Ctrl+K"],
        lambda play: play.open_level.turn_view(lambda _: UPRIGHT),
        lambda play: play.open_level.camera.turn != UPRIGHT,
        why_disabled="The view is not turned or mirrored.",
        family=_TURNING,
    )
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
        why_disabled="That saves a win as a file. Your game itself is saved as you play.",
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
    NEXT_SAVING = _visit_saving("Next moves to save", "J", WinReview.go_to_next)
    PREVIOUS_SAVING = _visit_saving("Earlier moves to save", "Shift+J", WinReview.go_to_previous)
    FEWER_MOVES = _shorten(Metric.MOVES, "I")
    FEWER_PUSHES = _shorten(Metric.PUSHES, "Shift+I")
    WATCH_RANK_1, WATCH_RANK_2, WATCH_RANK_3, WATCH_RANK_4 = map(_watch_rank, (1, 2, 3, 4))

    PLAY_OR_PAUSE = PlayAction(
        IN_A_REPLAY,
        "Play or pause",
        [],
        lambda play: play.replays.play_or_pause(),
        _is_watching,
        keys_in_mode={Mode.WATCHING: ["Space", "Pad A"]},
        why_disabled=_NEEDS_A_REPLAY,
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
        why_disabled=_NEEDS_A_REPLAY,
    )

    SWITCH_DIRECTION = PlayAction(
        BACKWARDS,
        "Play backwards or forwards",
        ["F"],
        PlayScreen.switch_direction,
        lambda play: not _is_watching(play),
        why_disabled=_NOT_IN_A_REPLAY,
        family=_SWITCHING,
    )
    GHOSTS = PlayAction(
        BACKWARDS, "Ghosts on or off", ["Shift+F"], PlayScreen.switch_ghosts, family=_SWITCHING
    )
    UP_SHIFTED = _walk_shifted(Direction.UP, "W")
    DOWN_SHIFTED = _walk_shifted(Direction.DOWN, "S")
    LEFT_SHIFTED = _walk_shifted(Direction.LEFT, "A")
    RIGHT_SHIFTED = _walk_shifted(Direction.RIGHT, "D")
    PULLING = PlayAction(
        BACKWARDS,
        "Pulling on or off",
        [],
        lambda play: play.open_level.switch_pulling(),
        _is_backward,
        keys_in_mode={Mode.BACKWARD: ["Space", "Pad A"]},
        why_disabled=_why_not_backward,
    )
    JOIN = PlayAction(
        BACKWARDS,
        "Take the solution",
        [],
        lambda play: play.open_level.join(),
        lambda play: _is_backward(play) and play.open_level.ends.join,
        keys_in_mode={Mode.BACKWARD: ["Enter"]},
        why_disabled=lambda play: (
            "This position meets no forward line." if _is_backward(play) else _why_not_backward(play)
        ),
    )

    CANCEL = PlayAction(
        VIEW,
        "Go back, or the menu",
        ["Esc", "Pad Start"],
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
        why_disabled=_NEEDS_A_REPLAY,
        is_rebindable=False,
    )
