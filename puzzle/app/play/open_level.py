"""The open level: played or watched, and what each action does to it."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, auto
from typing import NamedTuple

from puzzle.app.notices import Notices
from puzzle.app.play import win
from puzzle.app.play.actions import STEPS, Action, Mode
from puzzle.app.play.animation import Animation
from puzzle.app.play.autosave import Autosave
from puzzle.app.play.camera import Camera
from puzzle.app.play.mouse import PlayMouse
from puzzle.app.play.playback import SPEEDS, Playback
from puzzle.app.preferences import Preferences
from puzzle.engine.errors import PuzzleError
from puzzle.engine.game import Game
from puzzle.engine.level import Level
from puzzle.engine.solution_string import format_records
from puzzle.engine.solutions.replay import Replay, verify
from puzzle.engine.solutions.score import Score
from puzzle.engine.wording import counted
from puzzle.history.history import History
from puzzle.history.packed_moves import PackedMoves, encode


class Sound(Enum):
    """Something to hear."""

    STEP = auto()
    PUSH = auto()
    GOAL = auto()
    UNDO = auto()
    WIN = auto()


class Win(NamedTuple):
    score: Score
    verdict: str
    is_assisted: bool


class OpenLevel:
    def __init__(self, level: Level, autosave: Autosave, preferences: Preferences, notices: Notices) -> None:
        self.level = level
        self._autosave, self._preferences, self._notices = autosave, preferences, notices
        self.history = autosave.open(level)
        self.best = autosave.best(level)
        self.mouse = PlayMouse(self.history, notices)
        self.camera = Camera(level)
        self.playback: Playback | None = None
        self.animation = Animation(self.game)
        self.win: Win | None = None
        self.sound: Sound | None = None
        self._restart = (-1, 0)  # the history's revision after it, and the move before it
        self._notice_win()

    @property
    def visible_history(self) -> History:
        """A replay has its own history, and leaves the player's as it was."""
        return self.playback.history if self.playback else self.history

    @property
    def game(self) -> Game:
        return self.visible_history.game

    @property
    def mode(self) -> Mode:
        return Mode.WATCHING if self.playback else Mode.WON if self.win else Mode.PLAYING

    @property
    def is_moving(self) -> bool:
        return (
            self.animation.is_moving
            or self.mouse.is_searching
            or bool(self.playback and self.playback.is_playing)
        )

    @property
    def can_undo_restart(self) -> bool:
        return not self.playback and self._restart[0] == self.history.revision

    def can(self, action: Action) -> bool:
        playback = self.playback
        match action:
            case Action.UNDO:
                return self.game.moves > 0 or self.can_undo_restart
            case Action.RESTART | Action.UNDO_PUSH:
                return self.game.moves > 0
            case Action.REDO | Action.REDO_PUSH | Action.REDO_ALL:
                return bool(self.game.redo_stack)
            case Action.WATCH | Action.WATCH_FEWEST_PUSHES:
                return not playback and bool(self.win or self.best)
            case Action.FASTER | Action.SLOWER:
                return bool(playback and playback.speed != SPEEDS[-1 if action is Action.FASTER else 0])
            case Action.PLAY_OR_PAUSE | Action.TAKE_OVER:
                return playback is not None
        return action not in STEPS or self.mode is Mode.PLAYING

    def perform(self, action: Action, *, is_repeat: bool = False) -> None:
        history, by_gestures = self.visible_history, self._preferences.undoes_gestures
        match action:
            case Action.UNDO if self.can_undo_restart:
                if not is_repeat:
                    self.seek(self._restart[1], slide=False)
            case Action.UNDO:
                self.seek(history.scope_start() if by_gestures else self.game.moves - 1)
            case Action.REDO:
                self.seek(history.scope_end() if by_gestures else self.game.moves + 1)
            case Action.UNDO_PUSH:
                self.seek(history.before_last_push())
            case Action.REDO_PUSH:
                self.seek(history.after_next_push())
            case Action.REDO_ALL:
                self.seek(len(history.packed_moves), slide=False)
            case Action.RESTART:
                moves = self.game.moves
                self.seek(0, slide=False)
                if not self.playback:
                    self._restart = history.revision, moves
            case Action.WATCH | Action.WATCH_FEWEST_PUSHES:
                just_won = self.win and (action is Action.WATCH or not self.best)
                best = self.best[:1] if action is Action.WATCH else self.best[-1:]
                self.watch(self.win.score.solution if self.win and just_won else best[0].solution)
            case Action.ZOOM_IN | Action.ZOOM_OUT:
                self.camera.zoom(1 if action is Action.ZOOM_IN else -1)
            case Action.ZOOM_TO_FIT:
                self.camera.fit()
            case Action.CANCEL:
                self.stop_watching()
            case _ if action in STEPS:
                self.mouse.cancel()
                with self.changing():
                    history.step(STEPS[action])
                self.animation.face(STEPS[action])
            case _ if self.playback:
                self._control_playback(self.playback, action)

    def seek(self, moves: int, *, slide: bool = True) -> None:
        self.mouse.cancel()
        if self.playback:
            self.playback.is_playing = False
        with self.changing():
            self.visible_history.seek(moves)
        if not slide:
            self.animation.snap()

    def switch_to(self, branch_id: int) -> None:
        self.history.switch_to(branch_id)
        self._after_another_line()

    def stop_watching(self) -> None:
        self._show(None)

    def take_advice(self, line: PackedMoves, position: int) -> None:
        self.history.replace_line(line, position, is_assisted=True)
        self._after_another_line()

    @property
    def has_own_win(self) -> bool:
        return not self.playback and any(
            not each.is_assisted for each in filter(None, [self.win, *self.best])
        )

    def go_to_own_win(self) -> Score:
        """This one if it is clean, or else the player's best. The line that is left becomes a branch."""
        if self.win and not self.win.is_assisted:
            return self.win.score
        score = verify(self.level, self.best[0].solution)
        self.history.replace_line(encode(self.level.player, score.records), score.moves, is_assisted=False)
        self._after_another_line()
        return score

    def watch(self, text: str) -> None:
        """Replay a solution, or stand at the mark of a saved game. Raises `PuzzleError` if it is illegal."""
        replay = Replay(self.level, text)
        if not (moves := replay.game.redo_stack[::-1]):
            raise PuzzleError("there are no moves in it")
        codes, watched = encode(self.level.player, moves), History(self.level)
        is_own = self.history.is_own_work(codes) or self._autosave.is_own_work(
            self.level, format_records(moves)
        )
        watched.replace_line(codes, replay.saved_position or 0, is_assisted=not is_own)
        self._show(Playback(watched, is_playing=replay.saved_position is None))
        if replay.saved_position is not None:
            self._notices.say("This is a saved game. Take over to go on from here.")
        elif not replay.solves:
            self._notices.say("These moves are legal, but they do not solve the level.")
        elif replay.extra_moves:
            self._notices.say(f"Left out: {counted(replay.extra_moves, 'move')} after the win.")

    def tick(self, seconds: float) -> None:
        self.animation.tick(seconds)
        if self.playback:
            self.playback.tick(seconds)
            self.animation.catch_up(min(1 / self.playback.speed, 2 * self._preferences.slide_seconds))
        elif self.mouse.is_searching:
            with self.changing():
                self.mouse.tick()

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Around every move along the line, so that a win is stored before the next key can undo it."""
        game = self.game
        moves, pushes, boxes_left = game.moves, game.pushes, game.boxes_left
        with self._notices.showing_errors():
            yield
        self.animation.catch_up(self._preferences.slide_seconds)
        self._notice_win()
        if game.moves < moves:
            self.sound = Sound.UNDO
        elif game.moves > moves:
            pushed = Sound.WIN if game.solved else Sound.GOAL if game.boxes_left < boxes_left else Sound.PUSH
            self.sound = pushed if game.pushes > pushes else Sound.STEP

    def _control_playback(self, playback: Playback, action: Action) -> None:
        match action:
            case Action.PLAY_OR_PAUSE:
                playback.play_or_pause()
                self.animation.snap()
            case Action.FASTER | Action.SLOWER:
                playback.change_speed(1 if action is Action.FASTER else -1)
            case Action.TAKE_OVER:
                watched = playback.history
                self.history.replace_line(
                    watched.packed_moves, watched.game.moves, is_assisted=watched.is_assisted
                )
                self._after_another_line()

    def _after_another_line(self) -> None:
        self.win = None
        self._show(None)
        self._notice_win()

    def _show(self, playback: Playback | None) -> None:
        self.mouse.cancel()
        self.playback = playback
        self.animation = Animation(self.game)

    def _notice_win(self) -> None:
        game = self.history.game
        if not game.solved:
            self.win = None
        elif not self.win:
            score = Score(self.level, tuple(game.undo_stack), game.pushes)
            is_assisted = self.history.is_assisted and not self._autosave.is_own_work(
                self.level, score.solution
            )
            self.win = Win(score, win.verdict(score, self.best), is_assisted)
            self._autosave.add_win(score, is_assisted)
            self.best = self._autosave.best(self.level)
