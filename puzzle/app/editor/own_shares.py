"""What the sharer of a pack keeps, so that they are still its sharer when they join it again."""

from pathlib import Path
from typing import NamedTuple, Self

import msgspec

from puzzle.app.preferences import Preferences
from puzzle.editor.document import PackDraft
from puzzle.editor.pack_file import PackFile
from puzzle.leaderboard.links import SharedLink, read_shared_link


class OwnShare(NamedTuple):
    """A pack that was shared from here, the secret that ends that, and its file as it was last saved."""

    link: SharedLink
    name: str
    sharers_secret: str
    file: PackFile | None

    @classmethod
    def find(cls, preferences: Preferences, link: SharedLink, name: str) -> Self | None:
        """Returns the share if this is its sharer. Another name on the same computer is another author."""
        stored = preferences.string_map(_setting(link))
        file = None
        if "path" in stored:
            saved = msgspec.json.decode(stored.get("saved", "null"), type=PackDraft | None)
            file = PackFile(Path(stored["path"]), stored.get("digest", ""), stored.get("encoding"), saved)
        return cls(link, name, stored.get("secret", ""), file) if stored.get("name") == name else None

    @classmethod
    def of_file(cls, preferences: Preferences, path: Path) -> Self | None:
        """Returns the share that was last made of this file, unless it has been ended."""
        for setting in reversed(preferences.names()):
            stored = preferences.string_map(setting)
            link = read_shared_link(stored.get("link", ""))
            if link and "path" in stored and Path(stored["path"]).resolve() == path.resolve():
                return cls.find(preferences, link, stored.get("name", ""))
        return None

    def store(self, preferences: Preferences) -> None:
        stored: dict[str, str | None] = {
            "link": str(self.link),
            "name": self.name,
            "secret": self.sharers_secret,
        }
        if file := self.file:
            stored |= {"path": str(file.path), "digest": file.digest, "encoding": file.encoding}
            # Without it, a later merge could not tell which side had changed a level.
            stored["saved"] = msgspec.json.encode(file.saved).decode()
        preferences.set(_setting(self.link), stored)

    def forget(self, preferences: Preferences) -> None:
        preferences.set(_setting(self.link), {})


def _setting(link: SharedLink) -> str:
    """Each has a row of its own, so that two editors do not overwrite each other's."""
    return f"Shared {link.secret}"
