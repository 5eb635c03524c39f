"""Starting, reading and ending a shared pack. Every request blocks until it is answered."""

from typing import Any

import msgspec

from puzzle.client.api import Client, checked_token, server_address
from puzzle.editor.delta import check_document
from puzzle.editor.document import PackDraft
from puzzle.engine.errors import UserError
from puzzle.protocol.links import SharedLink
from puzzle.together.messages import Opened, Snapshot
from puzzle.together.ordering import require_shareable

_PATH = "/shared"


def share(server: str, document: PackDraft) -> tuple[SharedLink, str]:
    """Puts a pack on a server. Returns its link, and the secret that ends the sharing."""

    def read(answer: Any) -> tuple[SharedLink, str]:
        opened = msgspec.convert(answer, Opened)
        return SharedLink(client.server, checked_token(opened.secret)), checked_token(opened.sharers_secret)

    require_shareable(document)  # a server may hang up on a large body before it can say why
    with Client(server_address(server)) as client:
        return client.ask(_PATH, read, send=document)


def fetch(link: SharedLink) -> Snapshot:
    """Returns a shared pack as it stands."""

    def read(answer: Any) -> Snapshot:
        snapshot = msgspec.convert(answer, Snapshot)
        check_document(snapshot.document)
        return snapshot

    if not link.secret:
        raise UserError("the link has lost its secret, which follows a #: copy all of it")
    with Client(server_address(link.server), link.secret) as client:
        return client.ask(_PATH, read, sends_token=True)


def end(server: str, sharers_secret: str) -> None:
    with Client(server_address(server), sharers_secret) as client:
        client.ask(f"{_PATH}/end", lambda _: None, send={})
