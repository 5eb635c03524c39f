"""puzzle edit"""

import os
from pathlib import Path
from typing import Annotated

import typer

from puzzle.app.application import App
from puzzle.cli.arguments import Encoding, LevelNumber, entry_at, pack_output_path, read_and_warn
from puzzle.cli.output import fail, say
from puzzle.cli.play import open_window
from puzzle.editor.conversion import document_of
from puzzle.editor.document import PackDraft
from puzzle.editor.pack_file import PackFile
from puzzle.library.packs import find_pack
from puzzle.protocol.links import read_shared_link


def edit(
    name: Annotated[
        str | None,
        typer.Argument(
            metavar="FILE",
            help="It need not exist yet. A pack's name opens a copy, and a shared pack's link joins it.",
        ),
    ] = None,
    level: LevelNumber = None,
    encoding: Encoding = None,
    share: Annotated[
        str | None,
        typer.Option(metavar="SERVER", help="Edit it together with others, and print the link for them."),
    ] = None,
    author: Annotated[
        str | None,
        typer.Option("--name", metavar="NAME", help="What the others see you as. It is remembered."),
    ] = None,
) -> None:
    """Open the level editor, alone or with others."""
    link = read_shared_link(name or "")
    if link and share is not None:
        fail("that pack is shared already, so leave out --share")
    if author is not None and not link and share is None:
        fail("--name goes with --share or with a shared pack's link")
    app = App()
    editor = app.edit(*_document(None if link else name, level, encoding), (level or 1) - 1)
    if link or share is not None:
        author = (editor.sharing.usual_name or "Guest") if author is None else author
        if link:
            editor.sharing.join_now(link, author)
            editor.go_to((level or 1) - 1)
        else:
            say(str(editor.sharing.share_now(share or "", author)))
    else:
        editor.sharing.offer_to_rejoin()
    open_window(app)


def _document(name: str | None, level: int | None, encoding: str | None) -> tuple[PackDraft, PackFile | None]:
    file, document = None, PackDraft()
    if name and not os.path.exists(name) and Path(name).suffix:
        file = PackFile(pack_output_path(Path(name), force=False))
    elif name:
        source = find_pack(name, encoding)
        pack = read_and_warn(source)
        entry_at(pack, 1 if level is None else level)
        file = PackFile(source.path, encoding=encoding) if source.is_users_file else None
        document = file.read() if file else document_of(pack)
    return document, file
