"""A shared pack, as the commands that only read see it."""

from dataclasses import dataclass

from puzzle.editor.conversion import pack_of
from puzzle.formats.pack import Pack
from puzzle.library.packs import PackSource
from puzzle.protocol.links import SharedLink
from puzzle.together.client.api import fetch


@dataclass(frozen=True, kw_only=True)
class SharedSource(PackSource):
    """A pack that is read from its server as it stands. Its path is only a word for messages."""

    link: SharedLink

    def is_at(self, path: object) -> bool:
        return False

    def read(self) -> Pack:
        return pack_of(fetch(self.link).document)
