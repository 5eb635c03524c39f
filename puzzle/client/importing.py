"""Adding a link's pack to the library, for the game and the commands."""

from pathlib import Path, PurePosixPath
from urllib.parse import unquote, urlsplit

from puzzle.engine.errors import PuzzleError
from puzzle.formats.reading import bare_name
from puzzle.library.importing import Imported, add_download
from puzzle.library.origins import origin_of
from puzzle.library.packs import PackSource
from puzzle.player.outbox import Outbox
from puzzle.protocol.links import LevelLink, PackLink, read_link, read_shared_link


def import_link(
    typed: str, name: str | None = None, force: bool = False, encoding: str | None = None
) -> list[Imported]:
    """Downloads a level, a pack or a zip of packs, and adds or updates each. It blocks on the network."""
    from puzzle.client.download import download  # httpx is slow to import

    if read_shared_link(typed):
        raise PuzzleError("that link is for editing together, so give it to `puzzle edit`")
    address, data, charset = download(typed)
    link = _link_of(address)
    if isinstance(link, PackLink):
        usual_name = link.name
    elif isinstance(link, LevelLink):
        usual_name = ""
    else:
        usual_name = bare_name(Path(unquote(PurePosixPath(urlsplit(address).path).name) or "pack"))
    imported = add_download(data, address, usual_name, name, force, encoding or charset)
    outbox = Outbox()
    if link and not outbox.server():
        outbox.choose_server(link.server)
    return imported


def link_of(source: PackSource) -> PackLink | LevelLink | None:
    """Returns the place on a leaderboard that a pack was downloaded from."""
    return _link_of(origin_of(source) or "")


def _link_of(address: str) -> PackLink | LevelLink | None:
    link = read_link(address)
    return link if link and link.file == address else None
