"""The level that is being played or watched."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from enum import Enum, auto
from functools import partial
from itertools import takewhile

from puzzle.app.notices import Notices
from puzzle.app.play.level.animation import Animation
from puzzle.app.play.level.camera import Camera
from puzzle.app.play.level.direction import remember_direction, was_left_backward
from puzzle.app.play.level.mouse import PlayMouse
from puzzle.app.play.level.playback import Playback
from puzzle.app.play.level.rejoin import solution_lines
from puzzle.app.play.level.turns import remember_turn, remembered_turn
from puzzle.app.play.progress.autosave import Progress
from puzzle.app.play.progress.win import Celebration, Win, verdict
from puzzle.app.preferences import GHOSTS, REDUCE_MOTION, STEP_BACK, Preferences
from puzzle.app.sound import Sound
from puzzle.engine.backward import BackwardGame
from puzzle.engine.game import Game
from puzzle.engine.level import Level
from puzzle.engine.move import Cell, Direction, Move
from puzzle.engine.refusals import explain_tiles
from puzzle.engine.solutions.replay import verify
from puzzle.engine.solutions.score import Score
from puzzle.engine.turning import Turn
from puzzle.history.backward_lines import Join
from puzzle.history.both_ends import BothEnds
from puzzle.history.history import History
from puzzle.history.marks import Mark, marks_of
from puzzle.history.packed_moves import PackedMoves
from puzzle.history.rejoining import KeptLines


class Mode(Enum):
    """What the player is doing. Some keys mean another thing in each."""

    PLAYING = auto()
    BACKWARD = auto()
    WON = auto()
    WATCHING = auto()


class OpenLevel:
    """A level's history in each direction, with its replay, its animation and its win."""

    def __init__(
        self,
        level: Level,
        autosave: Progress,
        preferences: Preferences,
        notices: Notices,
        *,
        is_resumed: bool,
    ) -> None:
        """A solved game is rewound, unless it `is_resumed` where the player left off."""
        self.level = level
        self._autosave, self._preferences, self._notices = autosave, preferences, notices
        forward = autosave.open(level)
        if forward.game.solved and not is_resumed:
            forward.seek(0)
        forward.kept_lines = self._kept_lines = KeptLines(level)
        self.ends = BothEnds(forward, autosave.open_backward(level), self._kept_lines)
        if self.ends.backward.packed_moves and was_left_backward(preferences, level):
            self.ends.play(is_backward=True)
        self.is_afresh = not forward.game.moves
        """Whether the player has started from move 0, and not yet gone back to any old moves."""
        self.is_pulling = True
        """Whether a step away from a box pulls it, when playing backwards. Shift does the opposite."""
        self.read_solutions()
        self.mouse = PlayMouse(self.history.game, notices, self._make_gesture)
        self.camera = Camera(level, lambda: self.animation.player)
        self.camera.turn_to(remembered_turn(preferences, level))
        self.playback: Playback | None = None
        self.animation = Animation(self.game)
        self.win: Win | None = None
        self.sound: Sound | None = None
        self.celebration: Celebration | None = None
        self.submitted: Score | None = None
        """The solution that was last sent from here."""
        self._marks: tuple[int, list[Mark]] = (-1, [])  # with the revision that they are for
        self._notice_win()
        self._search_lines()

    @property
    def history(self) -> History:
        """The player's history in the present direction."""
        return self.ends.present

    @property
    def shows_forward_line(self) -> bool:
        """Whether the board shows the player's forward line, the only one that the solver advises on."""
        return self.visible_history is self.ends.forward

    @property
    def ghosts(self) -> frozenset[Cell]:
        """The cells on which to show the other direction's boxes."""
        has_other = self.mode is Mode.BACKWARD or (self.mode is Mode.PLAYING and self.ends.other.game.pushes)
        return self.ends.other_boxes if has_other and self._preferences.is_on(GHOSTS) else frozenset()

    @property
    def visible_history(self) -> History:
        """The replay's history while there is one, and otherwise the player's."""
        return self.playback.history if self.playback else self.history

    @property
    def game(self) -> Game:
        return self.visible_history.game

    @property
    def mode(self) -> Mode:
        if self.playback:
            return Mode.WATCHING
        return Mode.BACKWARD if self.game.is_backward else Mode.WON if self.win else Mode.PLAYING

    @property
    def is_moving(self) -> bool:
        return (
            self.animation.is_moving
            or self.mouse.is_searching
            or self.ends.is_searching
            or not self._kept_lines.index.is_complete
            or bool(self.celebration)
            or bool(self.playback and self.playback.is_playing)
        )

    @property
    def marks(self) -> list[Mark]:
        """The timeline's forks and bookmarks, the latest used last."""
        if self._marks[0] != self.history.revision:
            self._marks = self.history.revision, marks_of(self.history)
        return [] if self.playback else self._marks[1]

    @property
    def forks(self) -> list[Mark]:
        return [mark for mark in self.marks if mark.is_fork]

    def read_solutions(self) -> None:
        self.best = self._autosave.best(self.level)
        self._kept_lines.index.keep("solutions", solution_lines(self.level, self._autosave))

    def go_to_mark(self, mark: Mark) -> None:
        if mark.is_fork:
            self.switch_to(mark.branch.id)
        else:
            self.seek(mark.position, slide=False)

    def turn_view(self, change: Callable[[Turn], Turn]) -> None:
        self.mouse.cancel()
        self.camera.turn_to(change(self.camera.turn))
        remember_turn(self._preferences, self.level, self.camera.turn)

    def step(self, direction: Direction, *, is_shifted: bool = False) -> None:
        """Steps the way that `direction` points on the screen."""
        direction = self.camera.meant(direction)
        self.mouse.cancel()
        make = self.history.make_or_undo if self._preferences.is_on(STEP_BACK) else self.history.make
        if isinstance(game := self.game, BackwardGame):
            move = game.move_for(direction, pulls=self.is_pulling != is_shifted)
        else:
            move = game.move_for(direction)
        with self._moving(celebrates=True):
            if not (is_made := make(move)):
                self._explain_tiles(move)
        self.animation.face(Direction(move[2:]))
        if is_made and self._wins_by_meeting:
            self.join()

    def switch_direction(self) -> None:
        self.ends.play(is_backward=not self.history.game.is_backward)
        self._after_another_direction()

    def switch_pulling(self) -> None:
        self.is_pulling = not self.is_pulling

    def join(self) -> None:
        """Wins with the solution that the two directions give where they meet."""
        self._win_with(self.ends.find_join())

    def take_found_join(self) -> bool:
        """Wins with any two lines that the search has found to meet, and returns whether it had some."""
        if self.playback or not (join := self.ends.found):
            return False
        self.ends.found = None
        self._win_with(None if self.has_own_win else join)
        return True

    def celebrate(self, sound: Sound) -> None:
        self.sound = sound
        self.celebration = None if self._preferences.is_on(REDUCE_MOTION) else Celebration()

    def _search_lines(self) -> None:
        if not self.has_own_win:
            self.ends.start_search()

    def _win_with(self, join: Join | None) -> None:
        if join and self.ends.take(join):
            self._after_another_direction()
            self.celebrate(Sound.WIN)
            self._notices.say(
                f"The two directions meet! From move {join.forward_moves + 1:,} on, "
                "this solution is your backward line, played forwards."
            )

    @property
    def _wins_by_meeting(self) -> bool:
        """Whether to join unasked. Never on a solved level, nor if that would make the line assisted."""
        if self.has_own_win or not (join := self.ends.find_join()):
            return False
        return not join.is_assisted or (self.history.is_assisted and not self.best)

    def undo(self, *, is_held: bool = False) -> None:
        undo = partial(History.undo, is_held=is_held, by_scope=self._preferences.undoes_gestures)
        self.travel(undo, slide=is_held or not self.visible_history.can_undo_restart)

    def redo(self, *, is_held: bool = False) -> None:
        redo = partial(History.redo, is_held=is_held, by_scope=self._preferences.undoes_gestures)
        self.travel(redo, slide=is_held or not self.visible_history.can_redo_restart)

    def redo_push(self, *, is_held: bool = False) -> None:
        self.travel(partial(History.redo_push, is_held=is_held))

    def restart(self) -> None:
        if self.playback:
            self.seek(0, slide=False)
        else:
            with self._moving():
                self.history.restart()
            self.is_afresh = True
            self.show(None)

    def take_over(self) -> None:
        """Makes the replay the player's line, at the move that it has reached."""
        watched = self.visible_history
        self.ends.play(is_backward=watched.game.is_backward)
        self.history.replace_line(watched.packed_moves, watched.game.moves, is_assisted=watched.is_assisted)
        self._after_another_direction()
        self._search_lines()

    def seek(self, moves: int, *, slide: bool = True) -> None:
        self.travel(lambda history: history.seek(moves), slide=slide)

    def travel(self, go: Callable[[History], None], *, slide: bool = True) -> None:
        """Has `go` move along the visible history, and shows the result. Any replay is paused."""
        self.mouse.cancel()
        if self.playback:
            self.playback.is_playing = False
        before = self.history.game.moves
        with self._moving():
            go(self.visible_history)
        self.is_afresh &= self.history.game.moves <= before
        if not slide:
            self.animation.snap()

    def switch_to(self, branch_id: int) -> None:
        self.history.switch_to(branch_id)
        self._after_another_line()

    def show(self, playback: Playback | None) -> None:
        """Puts a replay on the board, or with None the player's game."""
        self.mouse.cancel()
        self.playback, self.celebration = playback, None
        self.animation = Animation(self.game)

    def stop_watching(self) -> None:
        self.show(None)

    def take_advice(self, line: PackedMoves, position: int) -> None:
        self.history.take_assisted_line(line, position)
        self._after_another_line()

    @property
    def has_own_win(self) -> bool:
        return any(not each.is_assisted for each in filter(None, [self.win, *self.best]))

    def own_win(self) -> Score:
        """Returns this win if it is clean, or else the player's best."""
        if self.win and not self.win.is_assisted:
            return self.win.score
        return verify(self.level, self.best[0].solution)

    def tick(self, seconds: float) -> bool:
        """Lets time pass, and returns whether there may be another line to rejoin."""
        self.animation.tick(seconds)
        self.celebration = self.celebration and self.celebration.after(seconds)
        if self.playback:
            self.playback.tick(seconds)
            self.animation.catch_up(min(1 / self.playback.speed, 2 * self._preferences.slide_seconds))
        elif self.mouse.is_searching:
            self.mouse.tick()
        self.ends.search()
        return self._index_more()

    def _index_more(self) -> bool:
        """Indexes a slice of the kept lines, and returns whether any came or went."""
        before = self._kept_lines.index.revision
        self._kept_lines.work(self.ends.forward.branches)
        return self._kept_lines.index.revision != before

    def _explain_tiles(self, move: Move) -> None:
        """Says why a tile refused a step. A wall needs no words."""
        if not self.game.solved and (refusal := explain_tiles(self.game, move)):
            cause = re.sub(r" at \d+,\d+", "", refusal.cause)  # the player can see which, and no numbers
            self._notices.say(f"Blocked: {cause}.", is_problem=True)

    def _make_gesture(self, moves: Iterable[Move]) -> None:
        with self._moving(celebrates=True):
            self.history.gesture(takewhile(lambda _: not self._wins_by_meeting, moves))
        if self._wins_by_meeting:
            self.join()

    @contextmanager
    def _moving(self, *, celebrates: bool = False) -> Iterator[None]:
        """Animates and sounds the moves made in it, and stores a win before the next key can undo it."""
        game = self.game
        moves, pushes, boxes_left = game.moves, game.pushes, game.boxes_left
        with self._notices.showing_errors():
            yield
        self.animation.catch_up(self._preferences.slide_seconds)
        self._notice_win()
        self._index_more()  # the next key may come before the next tick
        if celebrates and self.win and game.moves > moves:
            self.celebrate(Sound.WIN)
        if game.moves < moves:
            self.sound = Sound.UNDO
        elif game.moves > moves:
            pushed = Sound.WIN if game.solved else Sound.GOAL if game.boxes_left < boxes_left else Sound.PUSH
            self.sound = pushed if game.pushes > pushes else Sound.STEP

    def _after_another_direction(self) -> None:
        remember_direction(self._preferences, self.history.game)
        self.mouse = PlayMouse(self.history.game, self._notices, self._make_gesture)
        self._marks = -1, []
        self._after_another_line()

    def _after_another_line(self) -> None:
        self.win, self.is_afresh = None, False
        self.show(None)
        self._notice_win()

    def _notice_win(self) -> None:
        game = self.history.game
        if not game.solved:
            self.win = self.celebration = None
        elif not self.win:
            score = Score(self.level, tuple(game.undo_stack), game.pushes)
            is_assisted = self.history.is_assisted and not self._autosave.is_own_work(
                self.level, score.solution
            )
            self.win = Win(score, verdict(score, self.best), is_assisted, is_first=not self.best)
            self.is_afresh = False
            self._autosave.add_win(score, is_assisted)
            self.read_solutions()
