"""Bringing in each button, and each tip, when it first becomes useful. Every key works regardless."""

from collections.abc import Callable

from puzzle.app.play.level.open_level import OpenLevel
from puzzle.app.preferences import INTRODUCED, Preferences

TIP_SECONDS, _SECONDS_TO_READ = 12.0, 4.0
_LEVELS_BEFORE_ALL_BUTTONS = 5
_BRANCHES_BEFORE_BOOKMARK_TIP = 3
_LONG_LINE, _MANY_PUSHES = 60, 8


class Introductions:
    """What the player has been shown so far. Buttons go by the names of their actions, which are stored."""

    def __init__(self, preferences: Preferences, key_for: Callable[[str], str], *, shows_all: bool) -> None:
        self._preferences, self._key_for, self._shows_all = preferences, key_for, shows_all
        self._introduced = preferences.string_map(INTRODUCED)
        self.tip = ""
        self._seconds_left = 0.0

    def has(self, name: str) -> bool:
        return self._shows_all or name in self._introduced

    def bring_in_buttons(
        self, open_level: OpenLevel, solved: int, *, is_first_level: bool, is_bundled: bool, is_lost: bool
    ) -> None:
        history = open_level.history
        is_stuck = is_lost or len(history.branches.restarts) > 1 or len(history.packed_moves) >= _LONG_LINE
        is_useful = {
            "BROWSE": solved or not is_first_level,
            "UNDO_TO_SAFETY": is_lost,
            "HINT": is_stuck or history.is_assisted,
            "SHOW_SOLUTION": history.is_assisted,
            "SWITCH_DIRECTION": not is_bundled or open_level.ends.backward.packed_moves,
            "BRANCHES": history.branches.by_id,
            **dict.fromkeys(["ONLINE", "LIST_SOLUTIONS", "EDIT"], not is_bundled),
        }
        self._introduce(
            [name for name, is_due in is_useful.items() if is_due or solved >= _LEVELS_BEFORE_ALL_BUTTONS]
        )

    def show_tips(self, open_level: OpenLevel, seconds: float, *, is_seen: bool) -> bool:
        """Lets time pass, and returns whether the tip has changed. It waits for its turn to be seen.

        A tip outlasts key presses, since it is shown only once and the player may be in full stride.
        """
        before, history, key_for = self.tip, open_level.history, self._key_for
        if not is_seen:
            if self._seconds_left < TIP_SECONDS - _SECONDS_TO_READ:
                self.drop_tip()
            return False
        self._seconds_left -= seconds
        if self._seconds_left > 0:
            return False
        names = [branch.name for branch in history.branches.by_id.values()]
        name, self.tip = "", ""
        if not self.has("Branch tip") and open_level.forks:
            name = "Branch tip"
            self.tip = (
                f"The line that you left is kept as a branch. To return, press {key_for('LATEST_LINE')} "
                "or click its arrow under the timeline."
            )
        elif not self.has("Bookmark tip") and len(names) >= _BRANCHES_BEFORE_BOOKMARK_TIP and not any(names):
            name = "Bookmark tip"
            self.tip = (
                f"Trying several ways from one place? {key_for('BOOKMARK')} bookmarks it on the timeline."
            )
        elif not self.has("Timeline tip") and len(history.packed_moves) >= _LONG_LINE:
            name = "Timeline tip"
            self.tip = (
                "Drag the timeline, or turn the wheel, to go to any move. "
                f"{key_for('UNDO_PUSH')} undoes back to your last push."
            )
        elif not self.has("Mouse tip") and open_level.game.pushes >= _MANY_PUSHES:
            name = "Mouse tip"
            self.tip = (
                "With the mouse, you can click a cell to walk there, or drag a box to where it should go."
            )
        if name:
            self._seconds_left = TIP_SECONDS
            self._introduce([name])
        return self.tip != before

    def drop_tip(self) -> None:
        self.tip, self._seconds_left = "", 0.0

    def _introduce(self, names: list[str]) -> None:
        if not all(map(self.has, names)):
            self._introduced = self._introduced | dict.fromkeys(names, "yes")
            self._preferences.set(INTRODUCED, self._introduced)
