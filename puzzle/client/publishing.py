"""The player's published packs: which one a file is, and publishing and withdrawing it. It blocks."""

import hashlib
import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Self

from puzzle.client.accounts import find_token
from puzzle.client.api import Client
from puzzle.client.importing import link_of
from puzzle.engine.solutions.export import Notation, export
from puzzle.engine.solutions.score import Score
from puzzle.engine.wording import counted, excerpt
from puzzle.formats.pack import Entry, Pack
from puzzle.formats.reading import bare_name
from puzzle.library.packs import PackSource
from puzzle.player.outbox import Account, Outbox
from puzzle.protocol.errors import RefusedError, not_found, suppress_status
from puzzle.protocol.links import PackLink
from puzzle.protocol.shapes import NewPack, NewPackLevel, PackFeedback, Publication

_MOST_TITLES = 5
KEPT_BEHIND = "A solution that is left behind is kept, unranked, and returns if its board does."


class PackIdentity(NamedTuple):
    """How a server knows a pack again. `source` tells apart files of one name, and does not reveal a path."""

    key: str
    source: str

    @classmethod
    def of_file(cls, path: Path) -> Self:
        place = os.fsencode(os.path.normcase(path.resolve()))
        return cls(bare_name(path), hashlib.sha256(place).hexdigest())

    @classmethod
    def of_source(cls, source: PackSource) -> Self:
        identity = cls.of_file(source.path)
        return identity._replace(key=source.name) if source.is_imported or source.bundled_name else identity

    @classmethod
    def of_title(cls, title: str) -> Self:
        """Returns one for a pack with no file. Only its boards can show that it was published before."""
        return cls(title.replace("/", " "), os.urandom(16).hex())


def publish_pack(
    client: Client,
    identity: PackIdentity,
    pack: Pack,
    proved: Sequence[tuple[Entry, Score]],
    replaces: bool,
    leaves_behind: bool = False,
) -> Publication:
    """Publishes the proved levels. Unless it `replaces`, an update never loses a level for want of proof."""
    numbers = {entry.number for entry, _ in proved}
    left_out = [str(entry.number) for entry in pack.entries if entry.number not in numbers]
    if left_out and not replaces:
        published = _level_ids(client, client.own_pack(identity.key).name)
        if published - {proof.level.id for _, proof in proved}:
            cause = f"level {_listed(left_out)} cannot be proved, and the published pack would lose a level"
            raise RefusedError(409, "unproved", cause)
    levels = []
    for entry, proof in proved:
        board, moves = list(proof.level.rows), export(proof, Notation.LURD)
        levels.append(NewPackLevel(board, moves, entry.title, entry.author, entry.tip, entry.number))
    about = pack.title, pack.author, pack.notes
    return client.publish_pack(
        NewPack(identity.key, levels, *about, identity.source, replaces, leaves_behind)
    )


def changes_in(publication: Publication) -> str:
    """Says what an update adds, edits and removes. Of a new pack it says nothing."""
    if publication.is_new:
        return ""
    kinds = {"adds": publication.added, "edits": publication.edited, "removes": publication.removed}
    changes = [
        f"{verb} {counted(len(titles), 'level')} ({_listed(titles)})"
        for verb, titles in kinds.items()
        if titles
    ]
    said = f"This update {' and '.join(changes) or 'adds and removes no level'}."
    if publication.carried or publication.left_behind:
        left = f", and {publication.left_behind:,} did not" if publication.left_behind else ""
        said += f" {counted(publication.carried, 'solution')} carried over{left}."
    return said


def fetch_feedback(outbox: Outbox, account: Account, key: str) -> PackFeedback:
    with Client(account.server) as client:
        if find_token(client, outbox, account) and (pack := client.own_pack(key)).name:
            return pack
    raise RefusedError(404, "not_found", f"you have not published {key} as {account.name} there")


def withdraw_pack(outbox: Outbox, account: Account, key: str) -> PackLink:
    with Client(account.server) as client:
        if not find_token(client, outbox, account):
            raise RefusedError(404, "not_found", f"you have published nothing as {account.name} from here")
        return client.withdraw_pack(key)


def name_on_server(client: Client, outbox: Outbox, source: PackSource, pack: Pack) -> str:
    """Returns the name there of a pack that was published from here, downloaded from there, or is served."""
    link, account = link_of(source), outbox.account_on(client.server)
    if isinstance(link, PackLink) and link.server == client.server:
        return link.name
    own = ""
    if account and account.token and find_token(client, outbox, account):
        own = client.own_pack(PackIdentity.of_source(source).key).name
    boards = {entry.level.id for entry in pack.entries if entry.level}
    for name in (source.name, own) if source.bundled_name else (own, source.name):
        if boards & _level_ids(client, name):  # a name alone could be another pack's
            return name
    raise not_found("pack")


def _level_ids(client: Client, name: str) -> set[str]:
    with suppress_status(404):
        return set(client.level_ids(name).values()) if name else set()
    return set()


def _listed(titles: Sequence[str]) -> str:
    more = f" and {len(titles) - _MOST_TITLES:,} more" if len(titles) > _MOST_TITLES else ""
    return ", ".join(map(excerpt, titles[:_MOST_TITLES])) + more
