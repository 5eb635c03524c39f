"""The editor's screen."""

from collections.abc import Callable, Hashable
from functools import partial
from pathlib import Path
from typing import Any

from puzzle.app.dialogs.dialog import MOVING_KEYS
from puzzle.app.dialogs.menu import Choice
from puzzle.app.editor.duplicates import Duplicates
from puzzle.app.editor.files import Files
from puzzle.app.editor.level_selection import LevelSelection
from puzzle.app.editor.live_checks import LiveChecks
from puzzle.app.editor.mouse import EditorMouse
from puzzle.app.editor.open_document import TAKE_CHANGES, OpenDocument
from puzzle.app.editor.property_field import PropertyField
from puzzle.app.editor.publishing import Publishing
from puzzle.app.editor.report import Report
from puzzle.app.editor.shared_session import Author
from puzzle.app.editor.sharing import Sharing
from puzzle.app.input.actions import Action, ActionTable
from puzzle.app.input.list_cursor import ListCursor
from puzzle.app.input.text_box import TextScroll, is_shortcut
from puzzle.app.preferences import MARKS
from puzzle.app.screen import Host, Screen, Wheel
from puzzle.app.services import Services
from puzzle.app.viewport import Point, Viewport
from puzzle.editor import commands, painting
from puzzle.editor.delta import level_of
from puzzle.editor.document import LevelDraft, PackDraft, Property, properties_of
from puzzle.editor.pack_file import PackFile
from puzzle.editor.rotation import turned
from puzzle.editor.undo import Command, EditHistory
from puzzle.engine.level import Level
from puzzle.engine.move import Cell
from puzzle.engine.solutions.replay import Replay, verify


class EditorScreen(Screen):
    """The editor: a pack, and the level of it that is open. `actions.py` lists what it can be asked."""

    uses_right_drag = True

    def __init__(
        self,
        services: Services,
        host: Host,
        actions: type[ActionTable],
        document: PackDraft,
        file: PackFile | None,
    ) -> None:
        super().__init__(services, host, actions)
        self.document = OpenDocument(services, self, document, file)
        self.files = Files(services, self.document, lambda: self.sharing.offer_to_rejoin())
        self.sharing: Sharing = Sharing(services, self.document, self.files)
        self.checks = LiveChecks(services.background)
        self.duplicates = Duplicates()
        self.mouse = EditorMouse()
        self.level_selection = LevelSelection()
        self.notes_scroll = TextScroll()
        self.list_cursor = ListCursor(0)
        self.levels_in_view: list[LevelDraft] = []
        """Those that the list last had room for."""
        self.field: PropertyField | None = None
        self.shows_pack = False
        self._key, self._last_index = document.levels[0].key, 0
        self._shown_turn = 0
        self.viewport = Viewport(lambda: painting.bounds(self.draft))

    @property
    def history(self) -> EditHistory:
        return self.document.history

    @property
    def index(self) -> int:
        """The open level's place. It is held by its key, and if it is removed, its successor stands in."""
        document = self.history.document
        return document.indexes.get(self._key, min(self._last_index, len(document.levels) - 1))

    @property
    def draft(self) -> LevelDraft:
        return self.history.document.levels[self.index]

    @property
    def selected_indexes(self) -> list[int]:
        return self.level_selection.indexes_in(self.history.document)

    @property
    def is_moving(self) -> bool:
        return self.duplicates.is_busy or self.checks.is_listing

    @property
    def report(self) -> Report:
        return self.checks.report_on(self.draft)

    @property
    def shows_marks(self) -> bool:
        return self.services.preferences.is_on(MARKS)

    def tick(self, seconds: float) -> bool:
        with self.notices.showing_errors():
            has_news = self.checks.tick(self.draft, self.levels_in_view)
            return self.duplicates.tick(self.history.ledger) or has_news
        return True

    def close(self) -> None:
        self.document.close()
        self.duplicates.close()
        self.checks.close()

    def open_file(self, path: str) -> None:
        with self.notices.showing_errors("Cannot open that"):
            self.files.open(Path(path))

    def execute(self, command: Command | None) -> None:
        if command:
            with self.notices.showing_errors():
                self.history.execute(command)

    def go_to(self, index: int | None) -> None:
        """Opens a level, or with no index shows the pack's properties."""
        self.focus(None)
        self.shows_pack, self.notes_scroll = index is None, TextScroll()
        if index is not None:
            levels = self.history.document.levels
            self._last_index = max(0, min(index, len(levels) - 1))
            self._key = levels[self._last_index].key
            self.mouse.selection = None
            self._fit()
            self.checks.forget()
            self.list_cursor.reveal(self.index + 1, len(self.draft.attachments) + 1)

    def go_to_key(self, key: str | None) -> None:
        """Opens the level with this key if it is in the pack, or with no key the pack's properties."""
        indexes = self.history.document.indexes
        if key is None or key in indexes:
            self.go_to(indexes[key] if key else None)

    def follow_outside_edits(self) -> None:
        """Stays with the open level, after other authors or the file have changed the pack."""
        document = self.history.document
        if self._key in document.indexes:
            self.list_cursor.index += self.index - self._last_index
            self._last_index = self.index
            self._follow_turn()
            return
        if (removed := document.find(self._key)) and (stroke := self.mouse.release(0, removed)):
            self.execute(commands.by_key(self._key, stroke))
        if self.shows_pack:
            self._key = self.draft.key
            return
        key, was_typing = self._key, self.field is not None
        self.go_to(self.index)
        if was_typing:  # a dialog, or else the next letters would be taken for shortcuts
            text = "The level that you were typing in has been removed. What you typed is kept with it."
            choices: list[Choice] = [("Bring it back", partial(self._restore, key))]
            self.services.ask("Level removed", text, choices)
        else:
            self.notices.warn("The level that you had open has been removed.")

    def _restore(self, key: str) -> None:
        self.execute(commands.restore_level(self.index, key))
        self.go_to_key(key)

    def _follow_turn(self) -> None:
        """Finds the board again if it has turned, which moves its cells. A stroke under way ends as it is."""
        if self.draft.turn != self._shown_turn:
            if stroke := self.mouse.release(0, turned(self.draft, self._shown_turn)):
                self.execute(commands.by_key(self._key, commands.as_turned(self._shown_turn, stroke)))
            self.mouse.cancel()
            self.mouse.at = None
            self._fit()

    def _fit(self) -> None:
        self._shown_turn = self.draft.turn
        self.viewport.fit()

    def pointer(self) -> tuple[str | None, Cell | None]:
        """Returns the level and the cell that other authors see this one at."""
        cell = self.mouse.at if self.host.screen is self else None
        return (None, None) if self.shows_pack else (self._key, cell)

    def authors_at(self, key: str | None) -> list[Author]:
        session = self.document.session
        return [each for each in session.others if each.level == key] if session else []

    def show_new_document(self) -> None:
        self.field = None  # what was typed belonged to the old one
        self.level_selection.clear()
        self.go_to(0)

    def seek(self, position: int) -> None:
        """Undoes or redoes to this place in the history, and shows the level that changed."""
        self.mouse.cancel()
        before, undone = self.index, self.history.edits[max(0, position) : self.history.position]
        played, has_left_some = self.history.seek(position)
        key, document = level_of(played), self.history.document
        changed = document.indexes.get(key or "", self.index)
        if changed != before or document.levels[changed].key != self._key:
            self.go_to(changed)
        if played:
            self.shows_pack = key is None
        if has_left_some:
            self.notices.say("What someone else has changed since is left as it is.")
        if any(edit.label == TAKE_CHANGES for edit in undone):
            warning = "That undid what had changed on disk. Redo it, or saving will drop it from the file."
            self.notices.warn(warning)
        self._follow_turn()

    def select_all(self) -> None:
        self.mouse.choose(None)
        self.level_selection.clear()
        self.mouse.selection = painting.content_bounds(self.draft)

    def cancel(self) -> None:
        self.notices.clear(lasting_too=True)
        self.level_selection.clear()
        self.mouse.cancel()

    def change_whole_board(self, command: Callable[[int], Command]) -> None:
        self.mouse.cancel()
        self.execute(command(self.index))
        self._follow_turn()
        self._fit()

    def test_play(self) -> None:
        Level(self.draft.rows)  # its error names the problems
        self.host.test_play()

    def watch(self, moves: str, start: int = 0, caption: str = "") -> None:
        with self.notices.showing_errors("Cannot replay that"):
            Replay(Level(self.draft.rows), moves)
            self.host.test_play(moves, start)
            if caption:
                self.notices.say(caption)

    @property
    def has_solution_to_attach(self) -> bool:
        return bool(set(self.report.solutions).difference(each.text for each in self.draft.attachments))

    def attach_solvers_solution(self) -> None:
        level = Level(self.draft.rows)
        self.execute(commands.attach(self.index, *(verify(level, each) for each in self.report.solutions)))

    @property
    def publishing(self) -> Publishing:
        """The pack as it stands, ready to be sent."""
        pack, file = self.history.document, self.document.file
        solution = next(iter(self.report.solutions), "")
        return Publishing(self.services, pack, file, self.index, solution, self.go_to)

    def focus(self, which: Property | None, caret: int | None = None) -> None:
        """Starts typing in a property's field. What was typed in the field that is left becomes an edit."""
        if not (self.field and self.field.property == which):
            self.execute(self.typed())
            index = None if self.shows_pack else self.index
            self.field = PropertyField(self.history.document, index, which) if which else None
        if self.field and caret is not None:
            self.field.box.put_caret(caret)

    def type_title(self) -> None:
        self.focus(properties_of(PackDraft if self.shows_pack else LevelDraft)[0])
        if self.field:
            self.field.box.key("Ctrl+A")

    @property
    def typed_into(self) -> Callable[[str], None] | None:
        return self.field.box.type if self.field else None

    def leave_text_box(self) -> None:
        self.focus(None)

    def typed(self) -> Command | None:
        """Returns the edit that the text field will make when it is left."""
        return self.field.command() if self.field else None

    def press(self, source: Hashable, action: Action[Any]) -> None:
        self.focus(None)
        super().press(source, action)

    def key_down(self, source: Hashable, chord: str) -> None:
        self.services.key_repeat.release_all()
        field, action = self.field, self.action_for(chord)
        if not field or (action and action.works_while_typing and is_shortcut(chord)):
            super().key_down(source, chord)
        elif chord in ("Tab", "Shift+Tab"):
            self.focus(field.neighbour(1 if chord == "Tab" else -1))
        elif chord in ("Esc", "Ctrl+Enter") or (chord == "Enter" and not field.box.has_lines):
            self.focus(None)
        elif chord == "Ctrl+V":
            self.services.paste_into(field.box.type)
        else:
            field.box.key(chord)
            if chord in MOVING_KEYS:
                self.services.key_repeat.hold(source, partial(field.box.key, chord))

    def mouse_down(self, point: Point | None, *, is_right: bool = False) -> None:
        if cell := self.cell_at(point):
            self.focus(None)
            self.level_selection.clear()
            if not is_right:
                self.notices.clear()
            self.mouse.press(self.draft, cell, erases=is_right)

    def mouse_move(self, point: Point | None) -> None:
        self.mouse.move(self.cell_at(point))

    def mouse_up(self, point: Point | None) -> None:
        self.mouse_move(point)
        self.execute(self.mouse.release(self.index, self.draft))

    @property
    def pointed_cell(self) -> Cell | None:
        return self.mouse.at

    def wheel(self, wheel: Wheel) -> bool:
        if wheel.is_over_board:
            self.viewport.zoom(-wheel.steps, wheel.point)
        return wheel.is_over_board
