"""The editor: each request becomes a command on the open level, or goes to the part that it is for."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial

from puzzle.app.dialogs.dialog import MOVING_KEYS, Help, ListCursor
from puzzle.app.dialogs.menu import Choice, Menu
from puzzle.app.editor import clipboard
from puzzle.app.editor.actions import BY_KEY, REPEATING, Request
from puzzle.app.editor.live_checks import LiveChecks
from puzzle.app.editor.mouse import EditorMouse, Shape
from puzzle.app.editor.open_document import OpenDocument
from puzzle.app.editor.property_field import PropertyField
from puzzle.app.editor.publishing import publish
from puzzle.app.services import Services
from puzzle.app.viewport import Viewport
from puzzle.editor import commands, painting
from puzzle.editor.document import LevelDraft, OneLineText, PackDraft, Property, properties_of
from puzzle.editor.pack_file import PackFile
from puzzle.editor.painting import Brush
from puzzle.editor.undo import Command, EditHistory
from puzzle.engine.level import Level
from puzzle.engine.move import Direction
from puzzle.engine.solutions.replay import Replay, verify

_ON_THE_BOARD = {
    Request.ROTATE: commands.rotate,
    Request.MIRROR: commands.mirror,
    Request.CROP: commands.crop,
    Request.WALL_IN: commands.wall_in,
}
_THROUGH_A_FIELD = {Request.SAVE, Request.SAVE_AS, Request.UNDO, Request.REDO}
_EDGES = {"Left": (1, 0, 0, 0), "Up": (0, 1, 0, 0), "Right": (0, 0, 1, 0), "Down": (0, 0, 0, 1)}


class EditorScreen:
    def __init__(
        self,
        services: Services,
        document: PackDraft,
        file: PackFile | None,
        test_play: Callable[[str], None],
        close: Callable[[], None],
    ) -> None:
        """`test_play` gets the moves to watch, if any."""
        self._services, self._notices = services, services.notices
        self._test_play, self._close = test_play, close
        self.document = OpenDocument(services, document, file, self._typed)
        self.checks = LiveChecks(services.background)
        self.mouse, self.viewport, self.list_cursor = EditorMouse(), Viewport(), ListCursor(0)
        self.field: PropertyField | None = None
        self.shows_pack = False
        self._index, self._history_seen = 0, self.history

    @property
    def history(self) -> EditHistory:
        return self.document.history

    @property
    def index(self) -> int:
        return min(self._index, len(self.history.document.levels) - 1)

    @property
    def draft(self) -> LevelDraft:
        return self.history.document.levels[self.index]

    def tick(self, seconds: float) -> bool:
        """Returns whether the screen may have changed."""
        if self.history is not self._history_seen:  # another file was opened
            self._history_seen, self.field = self.history, None
            self.go_to(0)
        self.document.tick(seconds)
        with self._notices.showing_errors():
            return self.checks.tick(self.draft)
        return True

    def execute(self, command: Command | None) -> None:
        if command:
            with self._notices.showing_errors():
                self.history.execute(command)

    def go_to(self, index: int | None) -> None:
        """With no index, the panel shows the pack's properties."""
        self.focus(None)
        self.shows_pack = index is None
        if index is not None:
            self._index = max(0, index)
            self.mouse.selection = None
            self.viewport.fit()
            self.checks.forget()
            self.list_cursor.index = self.index + 1

    def seek(self, position: int) -> None:
        """The level that changed comes into view."""
        self.mouse.cancel()
        before, size = self.index, (self.draft.width, self.draft.height)
        for path, *change in self.history.seek(position)[:1]:
            self.shows_pack = path[0] != "levels"
            if not self.shows_pack and (len(path) == 1 or path[1] != before):
                self.go_to(change[0] if len(path) == 1 else path[1])
        if size == (self.draft.height, self.draft.width) != size[::-1]:
            self.viewport.fit()

    def focus(self, which: Property | None, caret: int | None = None) -> None:
        """Leaving a field keeps what was typed in it."""
        if not (self.field and self.field.property == which):
            self.execute(self._typed())
            self.field = which and PropertyField(
                self.history.document, None if self.shows_pack else self.index, which
            )
        if self.field and caret is not None:
            self.field.box.put_caret(caret)

    def _typed(self) -> Command | None:
        return self.field.command() if self.field else None

    def watch(self, moves: str) -> None:
        with self._notices.showing_errors("Cannot replay that"):
            Replay(Level(self.draft.rows), moves)
            self._test_play(moves)

    def inherit_everywhere(self, which: Property) -> None:
        with self.history.scope(f"Reset {which.name} of every level"):
            for index in range(len(self.history.document.levels)):
                self.execute(commands.set_property(index, which, ""))

    def key_down(self, source: Hashable, chord: str) -> None:
        self._services.key_repeat.release_all()
        request, arrow = (
            BY_KEY.get(chord) or BY_KEY.get(chord.removeprefix("Shift+")),
            chord.rpartition("+")[2],
        )
        if self.field and not (request in _THROUGH_A_FIELD and chord.startswith("Ctrl+")):
            self._key_in_field(self.field, source, chord)
        elif request:
            self.press(source, request)
        elif chord in _EDGES:
            (nudge := partial(self.viewport.nudge, *Direction[chord.upper()].value))()
            self._services.key_repeat.hold(source, nudge)
        elif arrow in _EDGES:
            left, top, right, bottom = (edge * (-1 if "Ctrl" in chord else 1) for edge in _EDGES[arrow])
            self.execute(commands.resize(self.index, (left, top, right, bottom)))

    def press(self, source: Hashable, request: Request) -> None:
        self.focus(None)
        self._notices.clear(lasting_too=request is Request.CANCEL)
        if request in REPEATING:
            self._services.key_repeat.hold(source, partial(self.perform, request))
        self.perform(request)

    def can(self, request: Request) -> bool:
        history, last = self.history, len(self.history.document.levels) - 1
        return {
            Request.UNDO: history.position > 0,
            Request.REDO: history.position < len(history.edits),
            Request.PREVIOUS: self.index > 0,
            Request.MOVE_UP: self.index > 0,
            Request.NEXT: self.index < last,
            Request.MOVE_DOWN: self.index < last,
            Request.REMOVE: last > 0,
            Request.KEEP_SOLUTION: bool(self.checks.solution)
            and all(each.text != self.checks.solution for each in self.draft.attachments),
        }.get(request, True)

    def perform(self, request: Request) -> None:
        if self.can(request):
            with self._notices.showing_errors():
                self._use_tool(request)
                self._edit_pack(request)
                self._use_file(request)

    def _use_tool(self, request: Request) -> None:
        pen, draft = self.mouse, self.draft
        match request:
            case _ if request.name in Brush.__members__ or request is Request.SELECT:
                pen.choose(Brush.__members__.get(request.name))
            case _ if request.name in Shape.__members__:
                pen.choose(pen.brush or Brush.WALL)
                pen.shape = Shape[request.name]
            case Request.SELECT_ALL:
                pen.choose(None)
                pen.selection = painting.content_bounds(draft)
            case Request.COPY | Request.CUT | Request.CLEAR:
                if request is not Request.CLEAR:
                    clipboard.copy(self._services, draft, pen.selection)
                if request is not Request.COPY and pen.selection:
                    self.execute(commands.clear(self.index, pen.selection))
            case Request.PASTE:
                pen.carry(clipboard.paste(self._services))
                self._notices.say("Click to put it down. F rotates it, and Esc lets go.")
            case Request.TURN | Request.FLIP:
                pen.turn(draft, mirrors=request is Request.FLIP)
            case Request.CANCEL:
                pen.cancel()
            case Request.ZOOM_IN | Request.ZOOM_OUT:
                self.viewport.zoom(1 if request is Request.ZOOM_IN else -1)
            case Request.ZOOM_TO_FIT:
                self.viewport.fit()

    def _edit_pack(self, request: Request) -> None:
        index, history = self.index, self.history
        match request:
            case Request.UNDO | Request.REDO:
                self.seek(history.position + (1 if request is Request.REDO else -1))
            case Request.HISTORY:
                labels = enumerate(["The start", *(edit.label for edit in history.edits)])
                choices: list[Choice] = [(f"{n}. {label}", partial(self.seek, n)) for n, label in labels]
                self._services.dialogs.open(Menu("History", "", choices, self._notices, history.position))
            case _ if request in _ON_THE_BOARD:
                self.mouse.cancel()
                self.execute(_ON_THE_BOARD[request](index))
                self.viewport.fit()
            case Request.PREVIOUS | Request.NEXT:
                self.go_to(index + (1 if request is Request.NEXT else -1))
            case Request.ADD | Request.DUPLICATE:
                copy = replace(
                    self.draft, title=OneLineText(self.draft.title and f"{self.draft.title} (copy)")
                )
                self.execute(commands.add_level(index + 1, LevelDraft() if request is Request.ADD else copy))
                self.go_to(index + 1)
            case Request.REMOVE:
                self.execute(commands.remove_level(index))
                self.go_to(self.index)
            case Request.MOVE_UP | Request.MOVE_DOWN:
                self.execute(
                    commands.move_level(index, to := index + (1 if request is Request.MOVE_DOWN else -1))
                )
                self.go_to(to)
            case Request.RENAME:
                self.focus(properties_of(PackDraft if self.shows_pack else LevelDraft)[0])
                if self.field:
                    self.field.box.key("Ctrl+A")
            case Request.KEEP_SOLUTION:
                self.execute(commands.attach(index, verify(Level(self.draft.rows), self.checks.solution)))

    def _use_file(self, request: Request) -> None:
        match request:
            case Request.TEST:
                Level(self.draft.rows)  # its error names the problems
                self._test_play("")
            case Request.OPEN:
                self.document.ask_to_open()
            case Request.SAVE:
                self.document.save()
            case Request.SAVE_AS:
                self.document.save_as()
            case Request.PUBLISH:
                publish(self._services, self.draft, self.checks.solution)
            case Request.HELP:
                self._services.dialogs.open(Help())
            case Request.LEAVE:
                self.document.leave(self._close)

    def _key_in_field(self, typing: PropertyField, source: Hashable, chord: str) -> None:
        if chord in ("Tab", "Shift+Tab"):
            self.focus(typing.neighbour(1 if chord == "Tab" else -1))
        elif chord in ("Esc", "Ctrl+Enter") or (chord == "Enter" and not typing.box.has_lines):
            self.focus(None)
        elif chord == "Ctrl+V":
            self._services.paste_into(typing.box.type)
        else:
            typing.box.key(chord)
            if chord in MOVING_KEYS:
                self._services.key_repeat.hold(source, partial(typing.box.key, chord))
