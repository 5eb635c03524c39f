"""One sitting: it routes each key to the open dialog or the open level, and moves between levels."""

from collections.abc import Callable, Hashable
from functools import partial

from puzzle.app.dialogs.account import account_form
from puzzle.app.dialogs.dialog import MOVING_KEYS, PAD_AS_KEYS, Dialog, Help
from puzzle.app.dialogs.form import Form
from puzzle.app.dialogs.settings import SettingsMenu
from puzzle.app.online.submitter import TOP_ENTRIES
from puzzle.app.play import navigation, win
from puzzle.app.play.actions import REPEATING, Action, Mode
from puzzle.app.play.autosave import Autosave
from puzzle.app.play.branch_list import BranchList, name_form
from puzzle.app.play.level_browser import LevelBrowser
from puzzle.app.play.navigation import PackLevel
from puzzle.app.play.open_level import OpenLevel
from puzzle.app.play.solver_help import QUESTIONS, SolverHelp
from puzzle.app.services import Services
from puzzle.engine.solutions.lurd import format_saved_game
from puzzle.engine.surroundings import bare_moves
from puzzle.engine.wording import counted
from puzzle.formats.pack import Pack
from puzzle.library.packs import PackSource, find_pack

_OPENS = {
    Action.HELP: Help,
    Action.BROWSE: LevelBrowser,
    Action.BRANCHES: BranchList,
    Action.SETTINGS: SettingsMenu,
}
_RANK_KEYS = [str(rank) for rank in range(1, TOP_ENTRIES + 1)]


class PlayScreen(Services):
    def __init__(
        self, source: PackSource | None = None, pack: Pack | None = None, number: int | None = None
    ) -> None:
        """With no pack, it resumes. With no number, it picks the level."""
        super().__init__()
        self.autosave = Autosave(self.notices)
        self.on_edit: Callable[[], None] | None = None
        if not (source and pack):
            source, pack = navigation.last_pack(self.preferences.string_map("Place"))
        self.open(
            self._start_of(source, pack)
            if number is None
            else PackLevel(source, pack, pack.entries[number - 1])
        )

    @property
    def needs_ticks(self) -> bool:
        """Whether something is due within a frame. Otherwise a tick a second is enough."""
        return (
            self.open_level.is_moving
            or bool(self.key_repeat.held)
            or self.autosave.is_about_to_save
            or self.submitter.is_busy
            or self.background.is_busy
        )

    def tick(self, seconds: float) -> bool:
        """Returns whether the screen may have changed."""
        was_moving, notice = self.open_level.is_moving, self.notices.shown
        self.open_level.tick(seconds)
        has_news = self.tick_services(seconds)
        self.autosave.tick(seconds)
        return self.solver_help.tick() or has_news or was_moving or notice != self.notices.shown

    def close(self) -> None:
        self.autosave.save()
        self.preferences.save()
        self.background.close()

    def open(self, place: PackLevel, test_keeper: Autosave | None = None) -> None:
        self.open_level = OpenLevel(place.level, test_keeper or self.autosave, self.preferences, self.notices)
        known = [recording.text for recording in place.entry.recordings]
        self.solver_help = SolverHelp(self.open_level, known, self.background, self.preferences, self.notices)
        self.place, self.is_test_play = place, test_keeper is not None
        if not self.is_test_play:
            self.preferences.set(
                "Recent", navigation.with_recent(self.preferences.string_map("Recent"), place.source)
            )
            self.preferences.set("Place", place.as_stored())

    def open_file(self, path: str) -> None:
        self.notices.clear()
        self.dialogs.close_all()
        with self.notices.showing_errors("Cannot play that"):
            source = find_pack(path)
            self._open_pack(source, source.read_with_solutions())

    def key_down(self, source: Hashable, chord: str) -> None:
        """`source` is the key or button, by which `key_repeat.release` later ends the repeat."""
        action = self.preferences.keymap.action_for(chord, self.open_level.mode)
        if dialog := self.dialog:
            self._key_for_overlay(dialog, source, chord, action)
        elif action:
            self.press(source, action)
        elif (digit := chord.removeprefix("Shift+")) in _RANK_KEYS and self.open_level.mode is Mode.WON:
            self.watch_ranked(_RANK_KEYS.index(digit))
        elif chord == "T" and self.is_test_play:  # the key that began it
            self.press(source, Action.EDIT)

    def press(self, source: Hashable, action: Action) -> None:
        if action in REPEATING:
            self.key_repeat.hold(source, partial(self.perform, action, is_repeat=True))
        else:
            self.key_repeat.release_all()
        self.notices.clear(lasting_too=action is Action.CANCEL)
        self.perform(action)

    def can(self, action: Action) -> bool:
        open_level = self.open_level
        match action:
            case Action.PREVIOUS_LEVEL | Action.NEXT_LEVEL:
                return self.place.neighbour(1 if action is Action.NEXT_LEVEL else -1) is not None
            case Action.COPY:
                return bool(open_level.visible_history.packed_moves)
            case Action.BOOKMARK:
                return bool(open_level.history.packed_moves) and not open_level.playback
            case Action.SAVE_FILE:
                return open_level.mode is Mode.WON
            case Action.SUBMIT | Action.CHANGE_ACCOUNT:
                return open_level.has_own_win and not self.is_test_play
            case Action.BROWSE:
                return not self.is_test_play
            case _ if action in QUESTIONS:
                return self.solver_help.can(action)
        return open_level.can(action)

    def perform(self, action: Action, *, is_repeat: bool = False) -> None:
        if self.can(action):
            with self.notices.showing_errors():
                self._perform(action, is_repeat)
            self.solver_help.drop_stale_advice()

    def watch_ranked(self, index: int) -> None:
        open_level = self.open_level
        report = self.submitter.status_of(open_level.win.score) if open_level.win else None
        if report and report.ranking and index < len(report.ranking.entries):
            entry = report.ranking.entries[index]

            def watch(text: str) -> None:
                if open_level is self.open_level and open_level.mode is Mode.WON:
                    self.notices.say(f"Rank {entry.rank}, by {entry.player}.")
                    open_level.watch(text)

            self.submitter.fetch(entry.solution_id, watch)

    def _perform(self, action: Action, is_repeat: bool) -> None:
        open_level, game = self.open_level, self.open_level.game
        match action:
            case Action.PREVIOUS_LEVEL | Action.NEXT_LEVEL:
                place = self.place.neighbour(1 if action is Action.NEXT_LEVEL else -1) or self.place
                if place.source != self.place.source:
                    self.notices.say(f"Now in the pack {place.pack.title}.")
                elif skipped := abs(place.entry.number - self.place.entry.number) - 1:
                    self.notices.say(f"Skipped {counted(skipped, 'level')} that cannot be played.")
                self.open(place)
            case Action.COPY if self.clipboard:
                self.clipboard.set_clipboard_text(game.solution() if game.solved else format_saved_game(game))
                self.notices.say(
                    "Copied the solution string." if game.solved else "Copied these moves as a saved game."
                )
            case Action.PASTE if self.clipboard:
                with self.notices.showing_errors("Cannot use the clipboard"):
                    self._paste(self.clipboard.get_clipboard_text())
            case Action.SAVE_FILE:
                stem = f"{self.place.source.name}-level-{self.place.entry.number}"
                self.notices.say(f"Saved as {win.save_as_file(stem, game.solution())}")
            case Action.SUBMIT | Action.CHANGE_ACCOUNT:
                score = open_level.go_to_own_win()
                if action is Action.SUBMIT and (account := self.submitter.account()):
                    self.submitter.submit(account, score)
                else:
                    note = "Your name and this solution will be public, with any that still wait to be sent."
                    self.dialogs.open(
                        account_form(
                            self.submitter, "Submit", note, partial(self.submitter.submit, score=score)
                        )
                    )
            case Action.BOOKMARK:
                self.dialogs.open(name_form(open_level.history, None))
            case Action.BRANCHES:
                open_level.stop_watching()
                self.dialogs.open(BranchList(open_level, self.dialogs.open))
            case Action.BROWSE:
                self.dialogs.open(
                    LevelBrowser(
                        self.place,
                        self.autosave.best_counts(),
                        self.preferences.string_map("Recent"),
                        self.open,
                    )
                )
            case Action.SETTINGS:
                self.dialogs.open(SettingsMenu(self.preferences))
            case Action.HELP:
                self.dialogs.open(Help())
            case Action.FULL_SCREEN:
                self.preferences.change("Full screen")
            case Action.CANCEL if self.solver_help.is_asking:
                self.solver_help.cancel()
            case Action.EDIT if self.on_edit:
                self.on_edit()
            case Action.CANCEL if self.on_edit and self.is_test_play and not open_level.playback:
                self.on_edit()
            case _ if action in QUESTIONS:
                self.solver_help.ask(action)
            case _:
                open_level.perform(action, is_repeat=is_repeat)

    def _key_for_overlay(self, dialog: Dialog, source: Hashable, chord: str, action: Action | None) -> None:
        self.key_repeat.release_all()
        if chord == "Ctrl+V" and isinstance(dialog, Form):
            self.paste_into(dialog.type)
        elif dialog.wants_raw_keys and not isinstance(dialog, Form):
            dialog.key(chord)
        elif not dialog.wants_raw_keys and action is Action.FULL_SCREEN:
            self.perform(action)
        elif (
            action in _OPENS
            and isinstance(dialog, _OPENS[action])
            and chord not in {*MOVING_KEYS, "Enter", "Tab"}
        ):
            dialog.close()
        else:
            if chord in MOVING_KEYS:
                self.key_repeat.hold(source, partial(dialog.key, chord))
            dialog.key(PAD_AS_KEYS.get(chord, chord))

    def _paste(self, text: str) -> None:
        if "#" in bare_moves(text) and not self.is_test_play:
            self._open_pack(*navigation.pasted_pack(text, self.notices))
        else:
            self.open_level.watch(text)

    def _open_pack(self, source: PackSource, pack: Pack) -> None:
        self.open(self._start_of(source, pack))
        if pack.warnings:
            self.notices.say(f"Warning: {pack.warnings[0]}", is_problem=True)

    def _start_of(self, source: PackSource, pack: Pack) -> PackLevel:
        return navigation.start_of(
            source, pack, self.preferences.string_map("Place"), self.autosave.best_counts()
        )
