"""The play screen."""

from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path
from typing import Any

from puzzle.app.dialogs.recent_files import remember_pack
from puzzle.app.input.actions import Action, ActionTable
from puzzle.app.play.introductions import Introductions
from puzzle.app.play.level.branch_list import BranchList, name_form
from puzzle.app.play.level.open_level import Mode, OpenLevel
from puzzle.app.play.level.replays import Replays
from puzzle.app.play.online.online_play import OnlinePlay
from puzzle.app.play.packs import navigation
from puzzle.app.play.packs.journey_map import NOT_OPEN, JourneyMap, JourneyProgress
from puzzle.app.play.packs.level_browser import LevelBrowser
from puzzle.app.play.packs.library import PlayerLibrary
from puzzle.app.play.packs.navigation import PackLevel
from puzzle.app.play.progress.autosave import Autosave, NoAutosave, Progress
from puzzle.app.play.progress.win import Win, save_as_file
from puzzle.app.play.solver.solver_help import SolverHelp
from puzzle.app.play.solver.win_review import WinReview
from puzzle.app.preferences import GHOSTS, PLACE, RECENT
from puzzle.app.screen import Host, Screen, Wheel
from puzzle.app.services import Services
from puzzle.app.sound import Sound
from puzzle.app.viewport import Point
from puzzle.client.importing import link_of
from puzzle.engine.board_text import board_id
from puzzle.engine.move import Cell
from puzzle.engine.solutions.score import Score
from puzzle.engine.wording import counted
from puzzle.formats.pack import Pack
from puzzle.history.history import History
from puzzle.library import journey
from puzzle.library.file_summaries import note_summary
from puzzle.library.packs import PackSource, find_pack
from puzzle.player.solution_store import BestCounts
from puzzle.render.palette import Palette, played_backwards, tinted, with_look


class PlayScreen(Screen):
    """The game: one open level, and the ways to another. `actions.py` lists what it can be asked."""

    def __init__(
        self,
        services: Services,
        host: Host,
        actions: type[ActionTable],
        autosave: Autosave,
        place: PackLevel,
        *,
        is_resumed: bool = False,
        on_test_win: Callable[[Score], None] | None = None,
    ) -> None:
        """With `on_test_win` it is a test-play, whose wins go there and not to the player's file."""
        super().__init__(services, host, actions)
        self.autosave, self.is_test_play = autosave, bool(on_test_win)
        self._progress: Progress = NoAutosave(on_test_win) if on_test_win else autosave
        self.solved: dict[str, BestCounts] = {}
        self.has_finished_group = False
        """Whether the win on the board was the last that its chapter or its pack lacked."""
        self._counted_win: Win | None = None
        self._noted_pack: Pack | None = None
        self.introductions = Introductions(services.preferences, self.key_for, is_silent=self.is_test_play)
        self.library = PlayerLibrary(self, services, autosave)
        self._pointer: Point | None = None
        self.online = OnlinePlay(self, self.library, services)
        self.open(place, is_resumed=is_resumed)

    def open(self, place: PackLevel, *, is_resumed: bool = False) -> None:
        preferences = self.services.preferences
        self.open_level = OpenLevel(
            place.level, self._progress, preferences, self.notices, is_resumed=is_resumed
        )
        self.viewport = self.open_level.camera
        self.place = place  # only now, since an unplayable level raises
        self.is_downloaded = place.source.is_imported and bool(
            self.notices.attempt("Your progress cannot be read", partial(link_of, place.source))
        )
        self.replays = Replays(self.open_level, self._progress, self.notices)
        known = [recording.text for recording in place.entry.recordings]
        self.solver_help = SolverHelp(
            self.open_level,
            known,
            self.services,
            self.key_for,
            has_cost=not self.is_test_play,
            idea=place.entry.idea,
        )
        self.review = WinReview(self.open_level, place.entry.par, self.services, self.key_for)
        if not self.is_test_play:
            self.solved = self.autosave.best_counts()
            remember_pack(preferences, place.source)
            recent = list(map(Path, preferences.string_map(RECENT)))
            if place.pack is not self._noted_pack and place.source.path.absolute() in recent:
                self._noted_pack = place.pack
                note_summary(place.source.path, place.pack, recent)
            preferences.set(PLACE, place.as_stored())
        self.introductions.drop_tip()
        self._follow_progress()

    def read_solutions_again(self) -> None:
        """Takes in solutions that were added or deleted other than by winning."""
        self.solved = self.autosave.best_counts()
        self.open_level.read_solutions()

    def delete_solutions(self, solutions: Collection[tuple[str, str]]) -> None:
        self.autosave.solutions.delete(solutions)
        win = self.open_level.win
        if win and (win.score.level.id, win.score.solution) in solutions:
            self.open_level.stop_watching()
            self.open_level.seek(0, slide=False)  # left on the board, it would be stored again
        self.read_solutions_again()

    def _follow_progress(self) -> None:
        """Counts a new win."""
        if self.is_test_play:
            return
        win = self.open_level.win
        if win is not self._counted_win:
            self._counted_win, self.solved = win, self.autosave.best_counts() if win else self.solved
            self.has_finished_group = bool(win and win.is_first) and all(
                board_id(each.board) in self.solved or not each.level for each in self.place.group
            )

    def open_file(self, path: str) -> None:
        self.notices.clear()
        with self.notices.showing_errors("Cannot play that"):
            self.library.open(find_pack(path))

    def is_open(self, place: PackLevel) -> bool:
        return not place.stop or place.stop in JourneyProgress(self.solved).open

    def place_after_win(self) -> PackLevel | None:
        """Returns the level that a win leads straight to. None at a chapter's end, or if that is not open."""
        following = None if self.place.ends_chapter else self.place.neighbour(1)
        return following if following and self.is_open(following) else None

    def go_on(self) -> None:
        """Goes to the next level. After a win on the journey, the map shows any chapter's end first."""
        stop = self.place.stop
        if not (stop and self.mode is Mode.WON):
            self.go_to_neighbour(1)
        elif self.has_finished_group:
            self.has_finished_group = False
            self.open_level.celebrate(Sound.FANFARE)
            self.services.dialogs.open(JourneyMap(self, self.services, journey.chapter_of(stop)))
        elif following := self.place_after_win():
            self.open(following)
        else:
            self.open_map()

    def go_to_neighbour(self, step: int) -> None:
        place = self.place.neighbour(step) or self.place
        if not self.is_open(place):
            self.notices.warn(NOT_OPEN)
            return
        if not place.stop and place.source != self.place.source:
            self.notices.say(f"Now in the pack {place.pack.title}.")
        elif not place.stop and (skipped := abs(place.entry.number - self.place.entry.number) - 1):
            self.notices.say(f"Skipped {counted(skipped, 'level')} that cannot be played.")
        self.open(place)

    def open_pack(self, source: PackSource, pack: Pack) -> None:
        left_off = self.services.preferences.string_map(PLACE)
        self.open(navigation.start_of(source, pack, left_off, self.autosave.best_counts()))
        if pack.warnings:
            more = f" (`puzzle check` lists all {len(pack.warnings):,})" if pack.warnings[1:] else ""
            self.notices.warn(f"Warning: {pack.warnings[0]}{more}")

    @property
    def is_active(self) -> bool:
        return self.host.screen is self

    @property
    def mode(self) -> Mode:
        return self.open_level.mode

    @property
    def palette(self) -> Palette:
        if self.open_level.game.is_backward:
            return played_backwards(super().palette)
        return tinted(super().palette, self.place.look)

    @property
    def board_palette(self) -> Palette:
        if self.open_level.game.is_backward:
            return played_backwards(with_look(super().palette, self.place.look))
        return with_look(self.palette, self.place.look)

    @property
    def wants_digits(self) -> bool:
        return self.mode is Mode.WON  # they choose a rank to watch

    @property
    def is_moving(self) -> bool:
        return self.open_level.is_moving

    def tick(self, seconds: float) -> bool:
        was_moving = self.is_moving
        has_news = self.open_level.tick(seconds) | self.solver_help.tick(seconds) | self.review.tick()
        if not self.services.dialogs.top and self.open_level.take_found_join():  # a dialog may list the lines
            self.review.follow_line()
            has_news = True
        self._follow_progress()
        is_tip_hidden = self.notices.shown or self.services.dialogs.top or self.solver_help.deadlock
        is_seen = self.mode is Mode.PLAYING and not is_tip_hidden
        has_news |= self.introductions.show_tips(self.open_level, seconds, is_seen=is_seen)
        return has_news or was_moving

    def take_sound(self) -> Sound | None:
        sound, self.open_level.sound = self.open_level.sound, None
        return sound

    def perform(self, action: Action[Any]) -> None:
        super().perform(action)
        self.solver_help.drop_stale_advice()
        self.review.follow_line()
        self._follow_progress()

    def key_for(self, name: str) -> str:
        action = getattr(self.actions, name)
        return self.keymap.label(action) or str(action.label)

    @property
    def can_go_back(self) -> bool:
        level = self.open_level
        is_inside = self.solver_help.is_asking or level.playback or level.mouse.routes or self.is_test_play
        return bool(is_inside or self.notices.shown)

    @property
    def goes_back_to_editor(self) -> bool:
        """Whether this is a test-play in which no replay covers a game."""
        level = self.open_level
        return self.is_test_play and not (level.playback and level.history.packed_moves)

    def go_back(self) -> None:
        """Leaves whatever is innermost: a lasting notice, a search, a held box, a replay, or a test-play."""
        self.notices.clear(lasting_too=True)
        if self.solver_help.is_asking:
            self.solver_help.cancel()
        elif self.goes_back_to_editor:
            self.host.show_editor()
        else:
            self.open_level.stop_watching()

    def switch_direction(self) -> None:
        self.solver_help.cancel()
        self.open_level.switch_direction()

    def switch_ghosts(self) -> None:
        self.services.preferences.change(GHOSTS)
        are = "shown, as ghosts" if self.services.preferences.is_on(GHOSTS) else "hidden"
        self.notices.say(f"The other direction's boxes are {are}.")

    def save_solution(self) -> None:
        stem = f"{self.place.source.name}-level-{self.place.entry.number}"
        self.notices.say(f"Saved as {save_as_file(stem, self.open_level.game.solution())}")

    def ask_for_bookmark(self) -> None:
        self.services.dialogs.open(name_form(self.open_level.history, None))

    def open_branches(self) -> None:
        self.open_level.stop_watching()
        self.services.dialogs.open(BranchList(self.open_level, self.services, self.board_palette))

    def open_browser(self) -> None:
        self.read_solutions_again()  # another window or a command may have added some
        self.services.dialogs.open(LevelBrowser(self, self.library, self.services))

    def open_map(self) -> None:
        self.read_solutions_again()
        self.services.dialogs.open(JourneyMap(self, self.services))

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
            open_level.redo_push(is_held=True)
        else:
            open_level.travel(History.undo_push)
        return True
