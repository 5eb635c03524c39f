"""The solver in the game: warnings, hints, undo to safety and shorter solutions for the open level."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import Any

from puzzle.app.play.level.open_level import OpenLevel
from puzzle.app.play.solver import solver_jobs
from puzzle.app.preferences import WARNINGS
from puzzle.app.services import Services
from puzzle.engine.move import Cell, Move
from puzzle.engine.routes.walk import shortest_walk
from puzzle.engine.rules import may_be_one_way
from puzzle.engine.solutions.score import Metric, Score
from puzzle.engine.wording import counted
from puzzle.history import packed_moves
from puzzle.solver.advice import WinnableRange
from puzzle.solver.budget import Exhausted
from puzzle.solver.diagnosis import Deadlock, dead_squares
from puzzle.solver.solve import Answer, Status

FIRST_SECONDS = 10
_LONGER = 6
_COST = "With this help, a win earns no medal or rank. You can restart, and earn them unaided."


class SolverHelp:
    """Asks the solver about the open level, and keeps the answers that still hold."""

    def __init__(
        self,
        open_level: OpenLevel,
        known: list[str],
        services: Services,
        key_for: Callable[[str], str],
        *,
        has_cost: bool,
        idea: str,
    ) -> None:
        """`known` are solutions that the level came with, and `key_for` gives the key of a named action.

        Hints and solutions have no cost in a test-play.
        """
        self._has_cost, self._idea = has_cost, idea
        self.told_idea = ""
        """The level's idea, once a hint has been asked for."""
        self._cost_said_for = ("", -1)  # the action, and the history's revision
        self._open_level, self._history, self._board = (
            open_level,
            open_level.ends.forward,
            str(open_level.level),
        )
        self._known, self._key_for = known, key_for
        self._background, self._preferences = services.background, services.preferences
        self._notices = services.notices
        self.hint: Move | None = None
        self.deadlock: Deadlock | None = None
        self.is_asking = False
        self._seconds = FIRST_SECONDS  # grows each time that it is too short for this position
        self._looked, self._looks_until = 0.0, 0  # in seconds, over all the searches that kept going
        self._revision, self._hinted_at = -1, 0
        self._pushed = b""  # the line up to its latest push
        self._committed = b""  # the line up to the last move that may not be walked back
        self._diagnosed = b""  # the line that the solver last looked for a deadlock in
        self._fatal = b""  # the line up to the move that lost the level
        self._background.cancel()

    @cached_property
    def dead_squares(self) -> frozenset[Cell]:
        return frozenset(dead_squares(self._open_level.level))

    @property
    def fatal_move(self) -> int | None:
        """The number of the move that lost the level, while it is on the line."""
        return len(self._fatal) if self._fatal and self._line(len(self._fatal)) == self._fatal else None

    def ask_for_hint(self) -> None:
        if self._accepts_cost("HINT"):
            self._ask(partial(self._use_solution, is_hint=True), solver_jobs.solve_from, self._solutions())

    def ask_for_solution(self) -> None:
        if self._accepts_cost("SHOW_SOLUTION"):
            self._ask(partial(self._use_solution, is_hint=False), solver_jobs.solve_from, self._solutions())

    def ask_for_safety(self) -> None:
        self._ask(self._use_safety, solver_jobs.find_fatal_move, self._solutions())

    def ask_for_shorter(self, metric: Metric) -> None:
        self._ask(partial(self._use_shorter, metric), solver_jobs.shorter, metric)

    def ask_to_shorten(self, score: Score, use: Callable[[tuple[bytes | None, bool]], None]) -> None:
        """Looks for fewer moves than a stored solution has, and leaves the game alone."""
        self._ask(
            use, solver_jobs.shorter, Metric.MOVES, packed_moves.encode(score.level.player, score.records)
        )

    def _accepts_cost(self, action: str) -> bool:
        """Says what help costs on a clean line, after any idea. Asking again at once accepts that."""
        request = action, self._history.revision
        if not self._has_cost or self._history.goes_on_assisted or request == self._cost_said_for:
            return True
        self._cost_said_for = request
        key = self._key_for(action)
        if action == "HINT" and self._idea and not self.told_idea:
            self.told_idea = self._idea
            more = f"That was free. Press {key} again to see the next push, which costs this try its medal."
            self._notices.say(f"{self._idea} {more}", action=action)
        else:
            self._notices.say(f"{_COST} Press {key} again to go on.", is_problem=True, action=action)
        return False

    def _ask(
        self, use: Callable[[Any], None], job: Callable[..., object], argument: object, line: bytes = b""
    ) -> None:
        self.drop_stale_advice()
        line = line or self._line(self._history.game.moves)
        self._background.start(use, job, self._board, line, argument, self._seconds)
        self.is_asking = True
        self._looked = self._looked if self._seconds > FIRST_SECONDS else 0
        self._looks_until = round(self._looked) + self._seconds
        if not self.deadlock:
            self._diagnosed = b""  # starting this job has cancelled any search for one

    @property
    def time_allowed(self) -> str:
        return counted(self._seconds // 60, "minute") if self._seconds >= 60 else f"{self._seconds} seconds"

    @property
    def search_note(self) -> str:
        """What to show while a search that was asked for is running, and otherwise nothing."""
        if not self.is_asking:
            return ""
        looked, limit = _clock(min(int(self._looked), self._looks_until)), _clock(self._looks_until)
        return f"The solver is looking: {looked} of {limit}. Esc stops it."

    def _offer_more_time(self, action: str) -> str:
        """Lengthens the next search, and returns the sentence that offers it."""
        self._seconds *= _LONGER
        return f"Press {self._key_for(action)} to keep going, for up to {self.time_allowed}."

    def _solutions(self) -> list[str]:
        return [*self._known, *(best.solution for best in self._open_level.best)]

    def cancel(self) -> None:
        if self.is_asking:
            self._background.cancel()
            self.is_asking = False

    def drop_stale_advice(self) -> None:
        """Drops whatever no longer holds for the position."""
        history, game = self._history, self._history.game
        if self._open_level.playback:
            self.cancel()
        if self._revision == history.revision:
            return
        self.cancel()
        last_push = packed_moves.last_push(history.packed_moves, game.moves)
        pushed = b"" if last_push is None else self._line(last_push + 1)
        walks = range(game.moves, len(pushed), -1) if game.level.tiles else ()
        one_way = next((end for end in walks if may_be_one_way(game.level, game.undo_stack[end - 1])), 0)
        if (committed := self._line(one_way) or pushed) != self._committed:
            self._background.cancel()
            self.deadlock = self.deadlock if committed.startswith(self._committed) else None
            self._committed, self._diagnosed, self._seconds = committed, b"", FIRST_SECONDS
            self.hint = self.hint if pushed == self._pushed and self._can_reach_hint() else None
        self.hint = self.hint if game.moves >= self._hinted_at and history.goes_on_assisted else None
        self._pushed, self._revision = pushed, history.revision

    def _can_reach_hint(self) -> bool:
        if not self.hint:
            return False
        x, y, dx, dy = self.hint
        return shortest_walk(self._history.game, (x - dx, y - dy))[0] is not None

    def tick(self, seconds: float) -> bool:
        """Takes any answer, looks for a deadlock if one may be new, and returns whether there is news."""
        self.drop_stale_advice()
        note = self.search_note
        self._looked += seconds if self.is_asking else 0
        with self._notices.showing_errors():
            if has_news := self._background.tick():
                self.is_asking = False
                self.drop_stale_advice()
            if not self._preferences.is_on(WARNINGS):
                self.deadlock = None
                self._diagnosed = b""
            elif self._committed != self._diagnosed and not (
                self._background.is_busy or self._open_level.win
            ):
                self._diagnosed = self._committed
                self._background.start(self._use_deadlock, solver_jobs.deadlock, self._board, self._committed)
            return has_news or note != self.search_note
        self.is_asking = False
        return True

    def _line(self, moves: int) -> bytes:
        return bytes(packed_moves.without_scopes(self._history.packed_moves[:moves]))

    def _use_deadlock(self, deadlock: Deadlock | None) -> None:
        self.deadlock = deadlock or self.deadlock

    def _use_solution(self, answer: tuple[Answer, bytes], *, is_hint: bool) -> None:
        (status, _, ran_out_of), line = answer
        history, game = self._history, self._history.game
        if ran_out_of == Exhausted.MEMORY:
            self._notices.warn("The solver ran out of memory. There may still be a way on.")
            return
        if ran_out_of:
            problem = f"The solver ran out of time after {self.time_allowed}."
            offer = self._offer_more_time("HINT" if is_hint else "SHOW_SOLUTION")
            self._notices.warn(f"{problem} {offer}")
            return
        if status is Status.UNSOLVABLE:
            way_back = f" {self._key_for('UNDO_TO_SAFETY')} goes back to safety." if game.moves else ""
            self._notices.warn(f"The level cannot be won from here.{way_back}")
        elif is_hint:
            rest = line[game.moves :]
            *_, self.hint = packed_moves.decode(
                game.player, rest[: (packed_moves.next_push(rest, 0, len(rest)) or 0) + 1]
            )
            self._hinted_at = game.moves
            self._notices.say("Hint: make the marked push next.")
        else:
            self._open_level.take_advice(history.packed_moves[: game.moves] + line[game.moves :], game.moves)
            self._notices.say(f"The rest of a solution is ready. {self._key_for('REDO')} steps through it.")
        if game.moves or line:
            history.mark_assisted(next_move_too=self.hint is not None)

    def _use_safety(self, safety: WinnableRange) -> None:
        winnable, lost = safety
        if lost and (winnable is None or winnable + 1 < lost):
            text = f"The level is lost by move {lost:,}, and the solver could not tell how much earlier."
        elif lost:
            kind = "push" if packed_moves.count_pushes(self._line(lost)[-1:]) else "step"
            text = (
                f"Back to safety. Move {lost:,}, marked on the timeline, is the {kind} that lost the level."
            )
        elif lost == 0:
            text = "This level cannot be won even from its start."
        elif winnable == self._history.game.moves:
            text = "The level can still be won from here."
        else:
            text = "The solver could not tell whether the later moves lose the level."
        if lost and winnable is None:
            text += " You are now just before that move."
        elif winnable is not None and winnable + 1 < (lost or self._history.game.moves):
            text = f"Back to move {winnable:,}, from which it can be won. {text}"
        elif winnable is None and lost is None:
            text += f" {self._offer_more_time('UNDO_TO_SAFETY')}"
        self._notices.say(text)
        safe = (lost or 0) - 1 if winnable is None else winnable
        if 0 <= safe < self._history.game.moves:
            self._fatal = self._line(lost or 0)
            self._open_level.seek(safe)

    def _use_shorter(self, metric: Metric, answer: tuple[bytes | None, bool]) -> None:
        line, is_optimal = answer
        before = self._open_level.win
        proof = f"No solution has fewer {metric}."
        if line and before:
            self._open_level.take_advice(line, len(line))
            self._notices.say(f"Shortened from {before.score.counts}. {proof if is_optimal else ''}")
        elif is_optimal:
            self._notices.say(proof)
        else:
            offer = self._offer_more_time(f"FEWER_{metric.name}")
            self._notices.say(f"The solver found no way with fewer {metric}. {offer}")


def _clock(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"
