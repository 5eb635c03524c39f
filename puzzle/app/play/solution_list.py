"""The solutions to the open level: the player's own, and then the pack's."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from puzzle.app.dialogs.dialog import Dialog
from puzzle.app.input.list_cursor import ListCursor
from puzzle.app.play import clipboard
from puzzle.app.play.screen import PlayScreen
from puzzle.engine.game import Game
from puzzle.engine.solutions.replay import verify
from puzzle.engine.solutions.score import Score
from puzzle.history.packed_moves import score_of
from puzzle.player.solution_store import StoredSolution
from puzzle.verifying.verdicts import judge_stored


class Row(NamedTuple):
    """A solution. `pack_title` is its title in the pack, and None for one of the player's."""

    stored: StoredSolution
    pack_title: str | None = None


class SolutionList(Dialog):
    """Solutions to watch, copy, shorten or delete. Only watching leaves the list."""

    closes_by_its_key = True

    def __init__(self, play: PlayScreen) -> None:
        self.play, self._store, self._level = play, play.autosave.solutions, play.place.level
        self._from_pack = [
            Row(StoredSolution(score.moves, score.pushes, score.solution, is_assisted=False), title)
            for title, score in judge_stored(play.place.entry, None).successes
        ]
        self.cursor = ListCursor(0)
        self._list()

    def key(self, chord: str) -> None:
        on_row: dict[str, Callable[[int], None]] = {
            "Enter": self.watch,
            "Ctrl+C": self.copy,
            "Ctrl+Shift+C": partial(self.copy, how=clipboard.open_copy_menu),
            "I": self.shorten,
            "Delete": self.ask_to_delete,
            "Backspace": self.ask_to_delete,
        }
        if chord == "Ctrl+Delete":
            self.ask_to_clear()
        elif chord in on_row and self.rows:
            on_row[chord](self.cursor.index)
        elif chord == "Esc" and self.play.solver_help.is_asking:
            self.play.solver_help.cancel()
        else:
            self.cursor.key(chord)
            super().key(chord)

    def watch(self, index: int) -> None:
        self.close()
        self.play.notices.clear()
        with self.play.notices.showing_errors():
            self.play.open_level.watch(self.rows[index].stored.solution)

    def copy(self, index: int, how: Callable[[PlayScreen, Game], None] = clipboard.copy) -> None:
        self.cursor.go_to(index)
        with self.play.notices.showing_errors():
            how(
                self.play,
                Game.after(self._level, verify(self._level, self.rows[index].stored.solution).records),
            )

    def shorten(self, index: int) -> None:
        """Asks the solver for fewer moves. The result is stored, so the pack's are left alone."""
        self.cursor.go_to(index)
        self.play.notices.clear()
        if (row := self.rows[index]).pack_title is not None:
            self.play.notices.warn("That solution is the pack's. Only your own can be shortened.")
        else:
            with self.play.notices.showing_errors():
                score = verify(self._level, row.stored.solution)
                self.play.solver_help.ask_to_shorten(score, partial(self._keep_shorter, score))

    def _keep_shorter(self, before: Score, answer: tuple[bytes | None, bool]) -> None:
        line, is_optimal = answer
        news = "" if line or is_optimal else "The solver found no way with fewer moves."
        if line:
            after = score_of(self._level, line)
            self.play.autosave.add_win(after, is_assisted=True)
            self._list()
            news = f"Shortened from {before.counts} to {after.counts}, and kept as assisted."
        self.play.notices.say(f"{news} No solution has fewer moves.".strip() if is_optimal else news)

    def ask_to_delete(self, index: int) -> None:
        row = self.rows[index]

        def delete() -> None:
            self.play.delete_solutions([(self._level.id, row.stored.solution)])
            self._list()

        self.cursor.go_to(index)
        if row.pack_title is not None:
            self.play.notices.warn("That solution is the pack's. Only your own can be deleted.")
        else:
            text = f"It has {row.stored.counts}. This cannot be undone."
            self.play.services.confirm("Delete this solution?", text, ("Delete it", delete))

    def ask_to_clear(self) -> None:
        self.play.library.ask_to_clear("this level", [self._level.id], self._list)

    def _list(self) -> None:
        self.play.read_solutions_again()
        own = self._store.all(self._level.id)
        known = {stored.solution for stored in own}
        self.rows = [*map(Row, own), *(row for row in self._from_pack if row.stored.solution not in known)]
        self.cursor.resize(len(self.rows))


def open_solutions(play: PlayScreen) -> None:
    play.open_level.stop_watching()
    play.services.dialogs.open(SolutionList(play))
