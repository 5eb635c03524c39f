"""The review of a win: where its line could save moves, kept in step with the player's tries."""

from collections.abc import Callable
from typing import NamedTuple

from puzzle.app.play.level.open_level import OpenLevel
from puzzle.app.play.solver import solver_jobs
from puzzle.app.services import Services
from puzzle.engine.game import Game
from puzzle.engine.move import Move
from puzzle.engine.solutions.score import Score
from puzzle.engine.wording import counted
from puzzle.history.packed_moves import common_length, encode, without_scopes
from puzzle.solver.review import Findings, Saving


class _Winning(NamedTuple):
    """A line that ends in a win."""

    codes: bytes
    records: list[Move]
    is_assisted: bool


class WinReview:
    """Reviews the latest line that ends in a win, from the first win on. It stays while others are tried."""

    def __init__(
        self, open_level: OpenLevel, par: Score | None, services: Services, key_for: Callable[[str], str]
    ) -> None:
        self._open_level, self._history, self._key_for = open_level, open_level.ends.forward, key_for
        self._par, self._par_moves = par, par.moves if par else 0
        self._job, self._notices = services.reviewing, services.notices
        self._reviewed: _Winning | None = None
        self._findings = Findings([], is_optimal=False)
        self._is_due = False
        self._seen, self._revision = (b"", False), -1  # the player's line as it last was, and if assisted
        self._shared = 0  # how many moves that starts with of the reviewed one
        self._job.cancel()

    @property
    def savings(self) -> list[Saving]:
        """The stretches to mark, by the moves of the reviewed line."""
        return self._findings.savings if self._open_level.shows_forward_line else []

    @property
    def length(self) -> int:
        """The moves that the timeline must span, to have room for the marks."""
        return len(self._reviewed.codes) if self._reviewed and self.savings else 0

    def tick(self) -> bool:
        """Starts a review if one is due, and returns whether it was."""
        self.follow_line()
        if not (self._is_due and self._reviewed):
            return False
        self._is_due, level = False, self._open_level.level
        par = encode(level.player, self._par.records) if self._par else b""
        with self._notices.showing_errors("Cannot review this win"):
            self._job.start(self._use, solver_jobs.find_savings, str(level), self._reviewed.codes, par)
        return True

    def _use(self, findings: Findings) -> None:
        """Adds what is new to the marks that were kept, so that none changes under the player's eyes."""
        kept = self._findings.savings
        new = [
            each
            for each in findings.savings
            if all(each.end <= other.start or other.end <= each.start for other in kept)
        ]
        self._findings = Findings(sorted(kept + new), findings.is_optimal)

    def follow_line(self) -> None:
        """Takes the player's line for review if it is a new one that ends in a win."""
        history, game = self._history, self._history.game
        if self._revision == history.revision or not (self._reviewed or game.solved):
            return
        self._revision, line = history.revision, bytes(history.packed_moves)
        if (line, history.is_assisted) == self._seen:
            return
        self._seen = line, history.is_assisted
        codes, _, was_assisted = self._reviewed or (b"", [], False)
        self._shared = common_length(without_scopes(line), without_scopes(codes))
        is_new = self._shared < len(line) or (was_assisted and not history.is_assisted)
        if is_new and (game.solved or game.redo_stack):
            records = [*game.undo_stack, *game.redo_stack[::-1]]
            if game.solved or Game.after(game.level, records).solved:
                self._take(_Winning(line, records, history.is_assisted))

    def _take(self, new: _Winning) -> None:
        """Has a line reviewed if it is over par. Meanwhile it keeps the marks that it has in common."""
        old = self._reviewed.records if self._reviewed else []
        self._job.cancel()
        self._is_due = len(new.codes) > self._par_moves
        # Lines that win by the same last records pass the same positions on the way.
        pairs = zip(reversed(old), reversed(new.records), strict=False)
        ending = next((count for count, (a, b) in enumerate(pairs) if a != b), min(len(old), len(new.codes)))
        savings, shift = self._findings.savings if self._is_due else [], len(new.codes) - len(old)
        kept = [each for each in savings if each.end <= self._shared] + [
            Saving(start + shift, end + shift, moves)
            for start, end, moves in savings
            if start >= max(len(old) - ending, self._shared, self._shared - shift)
        ]
        self._reviewed, self._findings, self._shared = new, Findings(kept, is_optimal=False), len(new.codes)

    def go_to(self, saving: Saving) -> None:
        """Goes to the start of a stretch, on the reviewed line. A try that this leaves becomes a branch."""
        if self._reviewed and self._shared < len(self._reviewed.codes):
            codes, _, is_assisted = self._reviewed
            self._history.replace_line(codes, saving.start, is_assisted=is_assisted)
        self._open_level.seek(saving.start, slide=False)
        self._open_level.is_afresh = False
        self._notices.clear()
        self.follow_line()

    def go_to_next(self) -> None:
        self.go_to(next((each for each in self.savings if each.start > self._place), self.savings[0]))

    def go_to_previous(self) -> None:
        """Goes back to the nearest start, which during a try is that of its own stretch."""
        is_trying = self._history.game.moves > self._shared
        earlier = [each for each in self.savings if each.start < self._place + is_trying]
        self.go_to((earlier or self.savings)[-1])

    @property
    def _place(self) -> int:
        """The move of the reviewed line at which the player stands, or left it."""
        return min(self._history.game.moves, self._shared)

    @property
    def note(self) -> str:
        """What to tell the player about the review where they stand, if anything."""
        if not (self._reviewed and self._open_level.shows_forward_line) or self._open_level.is_afresh:
            return ""
        if self._history.game.solved:
            return self.summary if len(self._reviewed.codes) > self._par_moves else ""
        if self.savings and self._history.can_rejoin and (rest := self._history.rest) and rest.wins:
            saved = len(self._reviewed.codes) - self._history.game.moves - len(rest.codes)
            if saved > 0 and not rest.line.is_assisted:
                return f"That saves {counted(saved, 'move')}. {self._key_for('REDO')} rejoins your line."
        for each in self.savings:
            if each.start <= self._place and self._history.game.moves < each.end:
                return f"{describe(each)} Find a shorter way, and {self._key_for('REDO')} rejoins your line."
        moves, best = len(self._reviewed.codes), self._open_level.best
        if self._shared == moves and best and moves < best[0].moves and not self._history.is_assisted:
            return f"This line wins in {moves:,}, your best yet. {self._key_for('REDO_ALL')} finishes it."
        return ""

    @property
    def summary(self) -> str:
        """What the review has found, or why there is nothing."""
        if not self._reviewed:
            return "A win over par is reviewed, to mark where moves can be saved. There is none yet."
        if len(self._reviewed.codes) <= self._par_moves:
            return "This line is not over par, so it is not reviewed."
        if savings := self._findings.savings:
            return (
                f"You can save {counted(sum(each.moves for each in savings), 'move')} where the timeline is "
                f"marked. Click a mark, or press {self._key_for('NEXT_SAVING')}, to try. It costs no medal."
            )
        if self._is_due or self._job.is_busy:
            return "Looking for moves that you could save…"
        if self._findings.is_optimal:
            return "No solution has fewer moves."
        return "The review found no moves to save, though there may be some."


def describe(saving: Saving) -> str:
    return f"Between moves {saving.start:,} and {saving.end:,} you can save {counted(saving.moves, 'move')}."
