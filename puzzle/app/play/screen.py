"""The play screen."""

from typing import Any

from puzzle.app.dialogs.recent_files import remember_pack
from puzzle.app.input.actions import Action, ActionTable
from puzzle.app.play import navigation
from puzzle.app.play.autosave import Progress
from puzzle.app.play.branch_list import BranchList, name_form
from puzzle.app.play.level_browser import LevelBrowser
from puzzle.app.play.navigation import PackLevel
from puzzle.app.play.online import OnlinePlay
from puzzle.app.play.open_level import Mode, OpenLevel
from puzzle.app.play.solver_help import SolverHelp
from puzzle.app.play.win import save_as_file
from puzzle.app.preferences import PLACE, RECENT
from puzzle.app.screen import Host, Screen, Wheel
from puzzle.app.services import Services
from puzzle.app.sound import Sound
from puzzle.app.viewport import Point, Viewport
from puzzle.engine.move import Cell
from puzzle.engine.solutions.lurd import format_saved_game
from puzzle.engine.surroundings import bare_moves
from puzzle.engine.symbols import WALL
from puzzle.engine.wording import counted
from puzzle.formats.pack import Pack
from puzzle.leaderboard.links import is_link
from puzzle.library.packs import PackSource, find_pack


class PlayScreen(Screen):
    """The game: one open level, and the ways to another. `actions.py` lists what it can be asked."""

    def __init__(
        self,
        services: Services,
        host: Host,
        actions: type[ActionTable],
        progress: Progress,
        place: PackLevel,
        *,
        is_test_play: bool = False,
    ) -> None:
        super().__init__(services, host, actions)
        self.is_test_play, self._progress = is_test_play, progress
        self._pointer: Point | None = None
        self.online = OnlinePlay(self, services)
        self.open(place)

    def open(self, place: PackLevel) -> None:
        preferences = self.services.preferences
        self.open_level = OpenLevel(place.level, self._progress, preferences, self.notices)
        self.place = place  # only now, since an unplayable level raises
        known = [recording.text for recording in place.entry.recordings]
        self.solver_help = SolverHelp(self.open_level, known, self.services, self._key_for)
        if not self.is_test_play:
            remember_pack(preferences, place.source)
            preferences.set(PLACE, place.as_stored())

    def open_file(self, path: str) -> None:
        self.notices.clear()
        with self.notices.showing_errors("Cannot play that"):
            source = find_pack(path)
            self.open_pack(source, source.read_with_solutions())

    def go_to_neighbour(self, step: int) -> None:
        place = self.place.neighbour(step) or self.place
        if place.source != self.place.source:
            self.notices.say(f"Now in the pack {place.pack.title}.")
        elif skipped := abs(place.entry.number - self.place.entry.number) - 1:
            self.notices.say(f"Skipped {counted(skipped, 'level')} that cannot be played.")
        self.open(place)

    def open_pack(self, source: PackSource, pack: Pack) -> None:
        left_off = self.services.preferences.string_map(PLACE)
        self.open(navigation.start_of(source, pack, left_off, self._progress.best_counts()))
        if pack.warnings:
            self.notices.say(f"Warning: {pack.warnings[0]}", is_problem=True)

    @property
    def is_active(self) -> bool:
        return self.host.screen is self

    @property
    def mode(self) -> Mode:
        return self.open_level.mode

    @property
    def viewport(self) -> Viewport:
        return self.open_level.camera

    @property
    def wants_digits(self) -> bool:
        return self.mode is Mode.WON  # they choose a rank to watch

    @property
    def is_moving(self) -> bool:
        return self.open_level.is_moving

    def tick(self, seconds: float) -> bool:
        was_moving = self.is_moving
        self.open_level.tick(seconds)
        return self.solver_help.tick() or was_moving

    def take_sound(self) -> Sound | None:
        sound, self.open_level.sound = self.open_level.sound, None
        return sound

    def perform(self, action: Action[Any]) -> None:
        super().perform(action)
        self.solver_help.drop_stale_advice()

    def _key_for(self, name: str) -> str:
        action = getattr(self.actions, name)
        return self.keymap.label(action) or str(action.label)

    def go_back(self) -> None:
        """Leaves whatever is innermost: a search, a replay, or a test-play."""
        self.notices.clear(lasting_too=True)
        if self.solver_help.is_asking:
            self.solver_help.cancel()
        elif self.is_test_play and not self.open_level.playback:
            self.host.show_editor()
        else:
            self.open_level.stop_watching()

    def copy(self) -> None:
        game = self.open_level.game
        self.services.clipboard.set_clipboard_text(
            game.solution() if game.solved else format_saved_game(game)
        )
        self.notices.say(
            "Copied the solution string." if game.solved else "Copied these moves as a saved game."
        )

    def paste(self) -> None:
        with self.notices.showing_errors("Cannot use the clipboard"):
            text = self.services.clipboard.get_clipboard_text()
            if is_link(text) and not self.is_test_play:
                self.online.open_link(text)
            elif WALL in bare_moves(text) and not self.is_test_play:
                self.open_pack(*navigation.pasted_pack(text, self.notices))
            else:
                self.open_level.watch(text)

    def save_solution(self) -> None:
        stem = f"{self.place.source.name}-level-{self.place.entry.number}"
        self.notices.say(f"Saved as {save_as_file(stem, self.open_level.game.solution())}")

    def ask_for_bookmark(self) -> None:
        self.services.dialogs.open(name_form(self.open_level.history, None))

    def open_branches(self) -> None:
        self.open_level.stop_watching()
        self.services.dialogs.open(BranchList(self.open_level, self.services.dialogs.open))

    def open_browser(self) -> None:
        recent = self.services.preferences.string_map(RECENT)
        self.services.dialogs.open(LevelBrowser(self.place, self._progress.best_counts(), recent, self.open))

    def mouse_down(self, point: Point | None, *, is_right: bool = False) -> None:
        if is_right:
            self.open_level.mouse.cancel()
        elif (cell := self.cell_at(point)) and not self.open_level.playback:
            self.notices.clear()
            self.open_level.mouse.press(cell)

    def mouse_move(self, point: Point | None) -> None:
        self._pointer = point

    def mouse_up(self, point: Point | None) -> None:
        self.open_level.mouse.release(self.cell_at(point))

    @property
    def pointed_cell(self) -> Cell | None:
        """The cell under the pointer, if the held box can go there."""
        routes, cell = self.open_level.mouse.routes, self.cell_at(self._pointer)
        return cell if routes and cell in routes.reached and cell != routes.box else None

    def wheel(self, wheel: Wheel) -> bool:
        open_level = self.open_level
        if wheel.is_ctrl_down:
            self.viewport.zoom(-wheel.steps, wheel.point)
        elif not wheel.is_shift_down:
            open_level.seek(open_level.game.moves + wheel.steps)
        elif wheel.steps > 0:
            open_level.redo_push()
        else:
            open_level.undo_push()
        return True
