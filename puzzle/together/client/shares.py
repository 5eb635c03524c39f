"""What an author keeps of each shared pack between visits, in `shared/` in the data folder."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from msgspec import Struct, field, json, structs

from puzzle import folders
from puzzle.editor.conversion import pack_of
from puzzle.editor.document import PackDraft
from puzzle.editor.ledger import Visit
from puzzle.editor.pack_file import PackFile
from puzzle.engine.errors import UserError
from puzzle.formats.files import errors_naming_file, write_atomically, write_under_free_name
from puzzle.formats.writing import pack_bytes
from puzzle.library.packs import safe_name
from puzzle.player.settings import SettingStore
from puzzle.protocol.links import SharedLink, read_shared_link


class _File(Struct):
    """A `PackFile` as it was last read or written. A path need not be text."""

    path: bytes
    digest: str
    encoding: str | None = None
    saved: PackDraft | None = None

    def opened(self) -> PackFile:
        return PackFile(Path(os.fsdecode(self.path)), self.digest, self.encoding, self.saved)


class Share(Struct):
    """One author's link, their file or else their copy, and the pack as the server last confirmed it.

    Only the sharer has `sharers_secret`. Another name on the same computer is another author.
    """

    link: SharedLink
    name: str
    sharers_secret: str = ""
    file: _File | None = None
    copy: _File | None = None
    pack: PackDraft | None = None
    visit: Visit = field(default_factory=Visit)

    @classmethod
    def of_link(cls, link: SharedLink, name: str) -> "Share":
        _move_out_of_settings()
        share = _read(cls(link, name)._path) or cls(link, name)
        share.link = link  # a server may have more than one address
        return share

    @classmethod
    def of_file(cls, path: Path) -> "Share | None":
        """Returns the share that was last used with this file."""
        _move_out_of_settings()
        latest_first = sorted(_folder().glob("*.json"), key=os.path.getmtime, reverse=True)
        shares = filter(None, map(_read, latest_first))
        return next((share for share in shares if path.resolve() in share._paths()), None)

    def use_file(self, file: PackFile) -> None:
        self.file = _File(os.fsencode(file.path), file.digest, file.encoding, file.saved)

    def write_copy(self, document: PackDraft) -> Path:
        """Writes the pack as a level file, over the last copy unless that has been changed."""
        path = _made_folder() / f"{safe_name(document.title or 'shared')}.sok"
        data, _ = pack_bytes(pack_of(document), path)
        if self.copy and (last := self.copy.opened()).digest_on_disk() == last.digest:
            write_atomically(path := last.path, data, overwrite=True)
        else:
            path = write_under_free_name(path.with_stem(f"{path.stem}-{self._path.stem[:4]}"), data)
        self.copy = _File(os.fsencode(path), PackFile(path).digest_on_disk())
        return path

    def start_afresh(self) -> None:
        """Has the next visit start from the server's pack, and leave the copy as it is."""
        self.pack = None
        if self.copy:
            self.copy.digest = "kept"
        self.store()

    def store(self) -> None:
        _made_folder()
        write_atomically(self._path, json.encode(self), overwrite=True, is_private=True)  # it holds the link

    def forget(self) -> None:
        with errors_naming_file(self._path):
            self._path.unlink(missing_ok=True)

    @property
    def _path(self) -> Path:
        digest = hashlib.sha256(json.encode([self.link.secret, self.name])).hexdigest()
        return _folder() / f"{digest[:16]}.json"

    def _paths(self) -> Iterator[Path]:
        if self.file:
            yield self.file.opened().path.resolve()
        if self.copy and not (copy := self.copy.opened()).has_changed:
            yield copy.path.resolve()


def portable_shares() -> list[Share]:
    """Returns every share, without its paths on this computer."""
    return list(map(_without_paths, filter(None, map(_read, sorted(_folder().glob("*.json"))))))


def adopt(share: Share) -> bool:
    """Stores a share from a backup unless this author has it here, and returns whether it did."""
    if is_new := not _read(share._path):
        _without_paths(share).store()
    return is_new


def copies() -> list[Path]:
    return sorted(_folder().glob("*.sok"))


def adopt_copy(stem: str, data: bytes) -> bool:
    """Stores a shared pack's level file from a backup unless one is the same, and returns whether it did."""
    with errors_naming_file(_folder()):
        is_new = all(copy.read_bytes() != data for copy in copies())
    if is_new:
        write_under_free_name(_made_folder() / f"{stem}.sok", data)
    return is_new


def _without_paths(share: Share) -> Share:
    return structs.replace(share, file=None, copy=None)


def _read(path: Path) -> Share | None:
    with suppress(OSError, ValueError):
        return json.decode(path.read_bytes(), type=Share)
    return None


def _folder() -> Path:
    return folders.home() / "shared"


def _made_folder() -> Path:
    with errors_naming_file(_folder()):
        _folder().mkdir(0o700, parents=True, exist_ok=True)
    return _folder()


def _move_out_of_settings() -> None:
    """Takes over the shares that version 0.2.0 kept as settings. One that fails is tried again next time."""
    with suppress(UserError):
        for setting, old in (store := SettingStore()).read().items():
            with suppress(ValueError, LookupError, TypeError):
                if setting.startswith("Shared ") and (link := read_shared_link(old["link"])):
                    share = Share(link, old["name"], old["secret"])
                    if "path" in old:
                        saved = json.decode(old["saved"], type=PackDraft | None)
                        share.file = _File(os.fsencode(old["path"]), old["digest"], old["encoding"], saved)
                    share.store()
                    store.write(setting, {})
