"""Choosing a file to open, or a name to save under."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from puzzle.app.dialogs import disk
from puzzle.app.dialogs.dialog import Dialog
from puzzle.app.dialogs.disk import Item
from puzzle.app.input.list_cursor import ListCursor
from puzzle.app.input.text_box import TextBox
from puzzle.engine.errors import UserError
from puzzle.engine.wording import printable, sentence
from puzzle.formats.reading import PACK_ENDINGS

_LONGEST_PATH = 4096
_ENDINGS = (*PACK_ENDINGS, ".gz")


class ItemList:
    """Files and folders, and a place among them."""

    def __init__(self, items: list[Item]) -> None:
        self.items, self.cursor = items, ListCursor(len(items))


class FileChooser(Dialog):
    """A folder's contents, shortcuts to recent files and usual folders, and a box for a name or a path.

    `accept` gets the path, and if it raises, the chooser shows why. Given a `name` to suggest, it is for
    saving. It lists files with these `endings`, and any other once a part of its name is typed.
    """

    has_text_box = True

    def __init__(
        self,
        title: str,
        note: str,
        folder: Path,
        recent: list[Item],
        accept: Callable[[Path], object],
        *,
        name: str = "",
        verb: str = "Open",
        endings: tuple[str, ...] = _ENDINGS,
    ) -> None:
        self.title, self.note, self.folder, self.recent = title, note, folder, recent
        self.is_saving, self.verb = bool(name), "Save" if name else verb
        self.takes_folders = not self.is_saving and endings == _ENDINGS  # only level files make up a pack
        self.box = TextBox(name, longest=_LONGEST_PATH)
        self.box.is_all_selected = self.is_saving
        self.shortcuts, self.listing = ItemList([*recent, *disk.places()]), ItemList([])
        self.active: ItemList | None = None
        """The list with the chosen row. With none, Enter takes what is typed."""
        self.problem = ""
        self._accept, self._endings = accept, endings
        self._contents: list[Item] = []
        with self._showing_errors():
            self._enter(next((each for each in (folder, *folder.parents) if os.path.isdir(each)), folder))

    @property
    def chosen(self) -> Item | None:
        return self.active.items[self.active.cursor.index] if self.active else None

    def key(self, chord: str) -> None:
        if chord == "Enter":
            self.confirm()
        elif chord == "Ctrl+Enter" and self.takes_folders:
            self.accept_folder()
        elif chord in ("Alt+Up", "Ctrl+Up"):
            self.go_up()
        elif chord in ("Tab", "Shift+Tab"):
            stops = [None, *(each for each in (self.shortcuts, self.listing) if each.items)]
            self.active = stops[(stops.index(self.active) + (1 if chord == "Tab" else -1)) % len(stops)]
        elif self.active and chord in ("Up", "Down", "PgUp", "PgDn", "Home", "End"):
            self.active.cursor.key(chord)
        elif chord in ("Up", "Down", "PgUp", "PgDn"):
            self.active = self.listing if self.listing.items else None
        else:
            with self._typing():
                self.box.key(chord)
            super().key(chord)

    def type(self, text: str) -> None:
        with self._typing():
            self.box.type(text)

    def focus_box(self, caret: int) -> None:
        self.active = None
        self.box.put_caret(caret)

    def click(self, where: ItemList, index: int) -> None:
        """Chooses a row, or uses the chosen one, so that a double click does both."""
        is_place = where is self.shortcuts and index >= len(self.recent)
        was_chosen = self.active is where and where.cursor.index == index
        self.active = where
        where.cursor.go_to(index)
        if was_chosen or is_place:
            self.confirm()

    def confirm(self) -> None:
        """Enters the chosen or typed folder, or accepts the file."""
        item = self.chosen
        path = item.path if item else disk.typed_path(self.folder, self.box.text)
        with self._showing_errors():
            if not (item or self.box.text.strip()):
                raise UserError("type a name" if self.is_saving else "choose a file, or type its name")
            if os.path.isdir(path):
                self._enter(path, keeps_name=bool(item))
            elif not item and self.box.text.rstrip().endswith(("/", os.sep)):
                raise UserError(f"there is no folder {path}")
            elif not os.path.isdir(path.parent):
                raise UserError(f"there is no folder {path.parent}")
            else:
                self._finish(self._only_match(path))

    def accept_folder(self) -> None:
        """Accepts the chosen or typed folder, or else the one that is shown."""
        item = self.chosen
        with self._showing_errors():
            if item or not self.box.text.strip():
                self._finish(item.path if item and item.is_folder else self.folder)
            elif os.path.isdir(typed := disk.typed_path(self.folder, self.box.text)):
                self._finish(typed)
            else:
                raise UserError(f"there is no folder {typed}")

    def go_up(self) -> None:
        with self._showing_errors():
            self._enter(self.folder.parent)

    def _only_match(self, path: Path) -> Path:
        """Returns the one file that a part of a name has left in the list, or else the path."""
        items = self.listing.items
        is_short = not (self.is_saving or self.chosen or os.path.lexists(path)) and len(items) == 1
        return items[0].path if is_short and not items[0].is_folder else path

    def _finish(self, path: Path) -> None:
        self._accept(path)
        self.close()

    def _enter(self, folder: Path, *, keeps_name: bool = True) -> None:
        self._contents, self.folder = disk.contents(folder), folder
        if not (self.is_saving and keeps_name):
            self.box = TextBox(longest=_LONGEST_PATH)
        self._list()

    def _list(self) -> None:
        wanted = "" if self.is_saving else self.box.text.strip().casefold()
        if wanted:
            items = [each for each in self._contents if wanted in each.label.casefold()]
        else:
            items = [
                each
                for each in self._contents
                if not each.is_hidden and (each.is_folder or each.label.lower().endswith(self._endings))
            ]
        self.listing, self.active, self.problem = ItemList(items), None, ""

    @contextmanager
    def _typing(self) -> Iterator[None]:
        before = self.box.text
        yield
        if self.box.text != before:
            self._list()

    @contextmanager
    def _showing_errors(self) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            self.problem = sentence(printable(str(error)))
